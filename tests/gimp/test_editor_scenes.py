"""Whole scenes, made in the Animation Editor with the pointer and the keys alone."""

import json

import numpy
from PIL import Image

import cast
import controls
from cast import find
from editor import DOTS, Case, assert_close, document
from gui import F2, Window, opened_by, wait_for, xdotool
from support import frames, inspect, names, reopened, stack


def tracks(image):
    return {track["name"]: track for track in document(image)["tracks"]}


class Jobs(Case):
    def test_a_walk_under_a_cloud_with_a_title_and_a_camera(self):
        image = cast.street()
        editor = self.edit(image)
        editor.wait_for_track("title")
        editor.snap("street-opened")

        editor.tap((80, 170))
        editor.wait_for_track("man")
        editor.press("b")
        editor.chain((80, 200), (80, 150), (80, 105))
        editor.chain((80, 200), (70, 242), (45, 275))
        editor.chain((80, 200), (104, 236), (106, 280))
        editor.snap("street-rest")
        editor.press("o")
        editor.drag((45, 275), (42, 268))
        editor.go_to(0.4)
        editor.press("k", "m")
        editor.enter("Time (ms)", 400)
        editor.press(F2)
        editor.pick("Repeat", 2)
        editor.snap("street-settings")
        editor.press("Escape", "g")
        editor.go_to(3)
        editor.wait_for_color((80, 170), lambda red, green, blue: red > green + 100)
        editor.drag((80, 160), (400, 163), held="ctrl")
        editor.wait_for_text("Move of frames 1 to 76")

        editor.drag((340, 50), (100, 50))
        editor.wait_for_track("cloud")
        editor.drag_key(0, 1, "title")
        editor.wait_for_time(1)
        editor.enter("Size (%)", 0)
        editor.go_to(1.4)
        editor.enter("Size (%)", 100)
        editor.pick("Easing", 4)
        editor.snap("street-title")

        editor.push("Camera")
        editor.go_to(3)
        editor.wait_for_handle((480, 300))
        editor.drag((480, 300), (432, 270))
        editor.wait_for_value("Size (%)", 80)
        editor.drag((200, 200), (240, 225))
        editor.snap("street-camera")
        editor.save_and_close()

        made = frames(reopened(image, self.folder()))
        self.assertEqual(inspect(image)["warnings"], [])
        self.assertEqual(len(made), 76)
        self.assertEqual([find(made[n], cast.TITLE)[1] > 0 for n in (0, 24, 30)],
                         [False, False, True])
        self.assertGreater(find(made[31], cast.TITLE)[1], 1.05 * find(made[36], cast.TITLE)[1])
        assert_close(find(made[0], cast.SHIRT)[0], (80, 170), 4)
        # The camera's frame is four fifths of the canvas, from (88, 55).
        assert_close(find(made[-1], cast.SHIRT)[0], ((400 - 88) * 1.25, (170 - 55) * 1.25), 6)
        assert_close(find(made[25], cast.CLOUD)[0][0], (283 - 29) * 15 / 14, 8)
        spans = [numpy.ptp(numpy.nonzero(abs(frame[..., :3] - cast.TROUSERS).max(2) < 12)[1])
                 for frame in made[40:51]]
        self.assertLess(min(spans), 0.6 * max(spans), "his legs pass in a later lap too")

    def test_a_cut_out_runs_and_blinks_on_a_sheet(self):
        image, sheet = cast.limbs(), self.folder() / "run.png"
        before = names(stack(image))
        editor = self.edit(image)
        editor.wait_for_track("near arm")
        editor.snap("limbs-opened")
        editor.press("ctrl+g")
        editor.wait_for_track("figure")
        editor.chain((240, 180), (240, 110), (240, 45))
        editor.chain((240, 180), (222, 228), (180, 255))
        editor.chain((240, 180), (275, 218), (272, 270))
        editor.chain((240, 110), (205, 135), (215, 170))
        editor.chain((240, 110), (270, 140), (305, 125))
        editor.push("Rest Pose")
        editor.drag((180, 255), (175, 235))
        editor.drag((272, 270), (285, 258))
        editor.go_to(0.32)
        editor.press("k", "m")
        editor.enter("Time (ms)", 320)
        editor.pick("Loop", 1)
        editor.push("Pieces")

        def top_of(piece):
            return controls.box(editor.controls[f"Show “{piece}”"])[1]

        def is_lit(point):
            x, y = editor.place(point)
            near = editor.picture()[y - 9:y + 9, x - 9:x + 9].astype(int)
            return (abs(near - (255, 128, 13)).max(2) < 4).sum() > 40

        head, body = (242, 78), (242, 145)
        for piece, lit, unlit in ("head", head, body), ("body", body, head):
            row = controls.middle(editor.controls[f"Show “{piece}”"])
            xdotool("mousemove", "--window", editor.id, *row)
            wait_for(f"the bone of {piece} to light up", lambda: is_lit(lit) and not is_lit(unlit))

        for time, old, new in (0.16, "open eye", "lid"), (0.32, "lid", "open eye"):
            editor.go_to(time)
            editor.wait_for_time(time)
            editor.choose(lambda: editor.push(f"Swap “{old}”"), "Home", "Return")
            # The piece that is hidden goes to the end of the list, which moves the next button.
            wait_for("the swap", lambda: top_of(new) < top_of(old))
            editor.snap(f"limbs-swapped-{time}")
        editor.press("Escape", "ctrl+e")
        self.choose_file("Export Animation", sheet)
        Window.titled("^Export Options$").press("Return")
        editor.wait_for_text("Exported")
        editor.save_and_close()

        self.assertEqual(names(stack(image)), before)
        self.assertEqual(inspect(image)["warnings"], [])
        picture = numpy.array(Image.open(sheet).convert("RGBA"))
        listed = json.loads(sheet.with_suffix(".json").read_text())["frames"]
        cells = [picture[cell["y"]:, cell["x"]:][:cell["h"], :cell["w"]]
                 for cell in (entry["frame"] for entry in listed)]
        self.assertEqual([find(cell, cast.EYE)[1] > 100 for cell in cells],
                         4 * [True] + 4 * [False] + 8 * [True])
        near, far = ([find(cells[n], color)[0][0] for n in (0, 8)]
                     for color in ((80, 100, 170), cast.TROUSERS))
        self.assertTrue(near[0] > 240 > near[1] and far[0] < 240 < far[1], "the legs swap")

    def test_two_players_throw_and_catch(self):
        image = cast.players()
        editor = self.edit(image)
        editor.select("man")
        editor.press("b")
        editor.chain((80, 210), (80, 150))
        editor.chain((80, 150), (120, 170), (160, 170))
        editor.press("o")
        editor.go_to(0.6)
        editor.drag((160, 170), (140, 110))
        editor.select("robot")
        editor.press("b")
        editor.chain((410, 250), (410, 170))
        editor.chain((410, 170), (360, 190), (320, 190))
        editor.press("o")
        editor.go_to(1.6)
        editor.press("k")
        editor.go_to(2.2)
        editor.drag((320, 190), (340, 230))

        editor.select("ball")
        editor.press("Home", "j")
        editor.wait_for_color((130, 170), lambda red, green, blue: blue > red)
        editor.tap((140, 170))
        editor.wait_for_text("“ball” rides on “man”")
        editor.go_to(0.6)
        editor.press("shift+j", "g")
        editor.go_to(1.6)
        editor.wait_for_time(1.6)
        thrown = wait_for("the ball to be lifted", lambda: (
            at := editor.find(cast.BALL)) and at[1] < 120 and at)
        editor.drag(thrown, (320, 172))
        editor.wait_for_text("Move of frames 16 to 41")
        middle = numpy.add(thrown, (320, 172)) / 2
        editor.wait_for_color(middle, lambda red, green, blue: red > blue + 120, reach=4)
        editor.drag(middle, middle - (0, 90))
        editor.snap("players-route")
        editor.press("j")
        editor.wait_for_color((350, 190), lambda red, green, blue: blue > red + 60, reach=4)
        editor.tap((340, 190))
        editor.wait_for_text("“ball” rides on “robot”")
        editor.snap("players-caught")
        editor.save_and_close()

        way = numpy.array([find(frame, cast.BALL)[0]
                           for frame in frames(reopened(image, self.folder()))])
        self.assertEqual(inspect(image)["warnings"], [])
        assert_close(way[[0, 15, 40]], [(160, 152), thrown, (320, 172)], 3)
        self.assertLess(way[:, 1].min(), thrown[1] - 30)
        self.assertGreater(way[-1, 1], 200)
        self.assertLess(numpy.linalg.norm(numpy.diff(way, axis=0), axis=1).max(), 14)


class Rows(Case):
    def test_handles_and_the_curve(self):
        image = cast.street()
        editor = self.edit(image)
        editor.wait_for_handle((275, 135))
        editor.drag((230, 100), (185, 135), held="shift")
        editor.go_to(1)
        editor.wait_for_color((185, 135), lambda red, green, blue: blue > red + 100, reach=8)
        editor.drag((275, 65), (320, 30), held="ctrl")
        editor.wait_for_value("Size (%)", 150)
        knob = numpy.array((252.5, 30 - 24 / editor.zoom)) - (185, 135)
        editor.wait_for_handle((320, 30))
        editor.drag(knob + (185, 135), (185 - knob[1], 135 + knob[0]), held="ctrl")
        editor.wait_for_value("Angle", 90)
        editor.enter("Opacity (%)", 50)
        editor.push("Edit Curve")
        x, y, _, _ = controls.box(editor.controls["Timing curve"])
        editor.slide([(x + 90, y + 170), (x + 150, y + 200), (x + 184, y + 214)])
        editor.snap("curve")
        editor.press("Escape")
        editor.save_and_close()
        title = tracks(image)["title"]
        assert_close(title["pivot"], (185, 135))
        first, last = title["transforms"]
        assert_close(first["curve"], (0.8, 0, 2 / 3, 2 / 3), 0.02)
        assert_close([last[name] for name in ("time", "scale", "angle", "opacity")],
                     (1000, 1.5, 90, 0.5), 0.02)

    def test_keys_of_several_rows(self):
        image = cast.street()
        editor = self.edit(image)
        editor.go_to(1)
        editor.enter("Y", 40)
        editor.select("cloud")
        editor.enter("X", -60)
        editor.slide([editor.mark(0.6, "title"), editor.mark(1, "man"),
                      editor.mark(1.4, "cloud", DOTS + 4)], held="ctrl")
        editor.drag_key(1, 0.4, "title", DOTS)
        editor.wait_for_time(0.4)
        editor.press("ctrl+c")
        editor.go_to(2)
        editor.press("ctrl+v")
        editor.drag_key(4, 2.4, "cloud")
        editor.drag_key(1.2, 1.6, "title")
        editor.press(F2)
        editor.controls["Name"]
        xdotool("type", "big <b> title")
        xdotool("key", "Return")
        editor.wait_for_track("big <b> title")
        editor.push("Hide “cloud”")
        editor.push("Lock “man”")
        editor.select("man")
        editor.enter("X", 5)
        editor.wait_for_text("“man” is locked")
        editor.snap("rows")
        opened_by(lambda: editor.slide([editor.mark(1, "man")], button=3))
        xdotool("key", "Escape")
        editor.save_and_close()
        made = tracks(image)
        self.assertEqual({name: [key["time"] for key in track["transforms"]]
                          for name, track in made.items()},
                         {"cloud": [0, 400, 2000], "big <b> title": [400, 800, 2400]})
        self.assertEqual((made["cloud"]["end"], made["big <b> title"]["start"]), (2400, 400))
        editor = self.open_editor()
        self.assertLessEqual({"Show “cloud”", "Unlock “man”"}, set(editor.controls.names()))
