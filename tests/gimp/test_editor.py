"""The Animation Editor's stories, each ending in the frames that the filter then writes."""
import json
import math
import tempfile
from pathlib import Path

import numpy
from PIL import Image

from editor import Case, ink_near, paper
from gui import Window, opened_by, wait_for, wait_for_plug_in, xdotool
from support import (Gimp, delays, frames, inbetween, inspect, names, pixels, put_layer, put_path,
                     reopened, run, stack)

HIPS, NECK, CROWN = (240, 180), (240, 100), (240, 50)
ARMS = [[NECK, (200, 120), (160, 140)], [NECK, (280, 120), (320, 140)]]
LEGS = [[HIPS, (220, 225), (210, 275)], [HIPS, (260, 225), (270, 275)]]


def ring(x, y, radius):
    return [(x + radius * math.sin(i * math.tau / 12), y + radius * math.cos(i * math.tau / 12))
            for i in range(13)]


def lines(*heights):
    image = paper()
    for name, y in zip("abc", heights):
        put_layer(image, name)
        put_path(image, name, [(100, y), (380, y)])
    return image


def document(image):
    return json.loads(run("plug-in-inbetween-get-document", image=image)[0])


def times(image):
    return [round(key["time"], 3) for key in inspect(image)["keys"]]


def ends(image, position):
    return [[stroke["points"][0], stroke["points"][-1]]
            for stroke in inspect(image, position)["strokes"]]


def assert_close(got, wanted, within=2):
    numpy.testing.assert_allclose(numpy.asarray(got, float), wanted, rtol=0, atol=within)


class Stories(Case):
    def folder(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        return Path(scratch.name)

    def test_draw_a_line_and_redraw_it_later(self):
        image = paper()
        editor = self.edit(image)
        editor.snap("blank")
        editor.drag((100, 60), (380, 60))
        editor.drag((40, 40), (40, 260))
        editor.go_to(1)
        editor.press("e")
        editor.tap((240, 60))
        editor.drag((100, 220), (380, 220))
        editor.go_to(0.52)
        editor.wait_for_ink((240, 143), (110, 143))
        editor.snap("redraw")
        editor.press("p")
        editor.wait_for_ink((240, 220))
        editor.wait_for_ink((240, 60))
        before = set(Gimp.get_images())
        editor.press("ctrl+m")
        editor.save_and_close()

        made, = set(Gimp.get_images()) - before
        self.assertEqual(len(stack(made)), 26)
        for number, layer in enumerate(stack(made)):
            self.assertTrue(ink_near(pixels(layer), 240, round(60 + 160 * number / 25)), number)
            self.assertTrue(ink_near(pixels(layer), 40, 150), number)
        self.assertFalse(ink_near(pixels(stack(made)[13]), 240, 60))
        self.assertEqual(names(image.get_paths()[::-1]),
                         ["key 1: stroke 1", "key 1: stroke 2", "key 2: stroke 1"])
        self.assertEqual(inspect(image)["warnings"], [])

    def test_rig_pose_and_key_a_figure(self):
        image = paper()
        editor = self.edit(image)
        for stroke in [ring(240, 75, 25), [NECK, HIPS]] + ARMS + LEGS:
            editor.drag(*stroke)
        editor.press("b")
        for chain in [[HIPS, NECK, CROWN]] + ARMS + LEGS:
            editor.tap(*chain, chain[-1])
        editor.snap("bones")
        editor.press("o")
        editor.drag((320, 140), (310, 60))  # A hand reaches, in a new key.
        editor.press("k")
        editor.drag((220, 110), (220, 90))  # An upper arm turns, and its forearm follows.
        editor.tap(LEGS[0][2])
        editor.press("n")
        editor.drag(HIPS, (240, 200))
        editor.tap((310, 80))
        editor.press("t")
        editor.snap("pose")
        editor.press("r", "ctrl+z", "w")
        editor.drag((230, 140), (250, 140))
        editor.snap("weights")
        editor.press("ctrl+z")
        editor.save_and_close()

        self.assertEqual(times(image), [0, 1, 2])
        tails = [[bone["tail"] for bone in inspect(image, key)["bones"]] for key in range(3)]
        assert_close([tails[0][5], tails[1][5], tails[2][5]], [(320, 140), (310, 60), (310, 80)])
        assert_close(tails[2][3], (160, 80), 4)
        assert_close(tails[2][7], LEGS[0][2])
        self.assertEqual(len(document(image)["pins"]), 1)
        pictures = frames(image)
        self.assertTrue(ink_near(pictures[0], 319, 140) and ink_near(pictures[25], 310, 61))
        self.assertFalse(ink_near(pictures[25], 319, 140))
        self.undo("one undo step", lambda: names(image.get_layers()) == ["Background"])
        self.assertEqual(image.get_paths(), [])

    def test_retime_save_and_reopen(self):
        image = lines(50, 150, 250)
        points = [path.stroke_get_points(path.get_strokes()[0]) for path in image.get_paths()]
        paths = image.get_paths()
        editor = self.edit(image)
        editor.drag_key(1, 0.4)
        editor.drag_key(2, 0.2)  # It passes the second key.
        editor.go_to(0)
        editor.press("i", "i")
        editor.slide([editor.mark(0.28)])
        editor.slide([editor.mark(0.48)], held="ctrl")
        editor.drag_key(0.28, 0.68)
        editor.snap("retime")
        editor.save_and_close()

        self.assertEqual(names(stack(image)), ["Background", "a (600ms)", "c (200ms)", "b"])
        self.assertEqual(image.get_paths(), paths)
        self.assertEqual([p.stroke_get_points(p.get_strokes()[0]) for p in paths], points)
        again = reopened(image, self.folder())
        result = inbetween(again)
        self.assertEqual(delays(result), [120] + 20 * [40])
        for number, y in (0, 50), (15, 250), (20, 150):
            self.assertTrue(ink_near(pixels(stack(result)[number]), 240, y))

        editor = self.edit(again)
        editor.go_to(0.68)
        editor.wait_for_ink((240, 250))
        editor.press("Delete", "ctrl+s")
        wait_for("the first save", lambda: len(again.get_layers()) == 3)
        editor.press("ctrl+z")
        editor.save_and_close()
        self.assertEqual(names(stack(again)), names(stack(image)))

    def test_select_transform_paste_and_mend_a_pair(self):
        image = paper()
        for name, y in ("a", 60), ("b", 200):
            put_layer(image, name)
            put_path(image, name, [(60, y), (180, y)], [(300, y), (420, y)])
        editor = self.edit(image)
        editor.press("a")
        editor.tap((120, 60), (360, 200))
        editor.tap((360, 60), (120, 200))
        editor.snap("pair")
        editor.press("Page_Down", "s")
        editor.drag((30, 170), (210, 170), (210, 230), (30, 230))
        editor.drag((120, 200), (120, 240))
        menu = opened_by(lambda: editor.tap((120, 240), button=3))
        editor.snap("select")
        xdotool("key", "c")
        menu.wait_until_closed()
        editor.press("ctrl+v")
        editor.drag((120, 240), (120, 280))
        editor.save_and_close()

        self.assertEqual([(pair["from"]["stroke"], pair["to"]["stroke"], pair.get("direction"))
                          for pair in document(image)["pairs"]], [(0, 1, None), (1, 0, "reversed")])
        assert_close(sorted(start[1] for start, _ in ends(image, 1)), [200, 240, 280])

    def test_an_animation_travels_as_text_and_exports(self):
        folder, image = self.folder(), lines(50, 250)
        editor = self.edit(image)
        editor.press("ctrl+shift+c", "Delete", "ctrl+shift+v", "ctrl+shift+s")
        self.choose_file("Save Animation to File", folder / "lines.json")
        editor.press("F1")
        shortcuts = Window.titled("^Keyboard Shortcuts$")
        editor.snap("shortcuts")
        shortcuts.press("Escape")
        shortcuts.wait_until_closed()

        editor.press("ctrl+shift+a", "Delete", "ctrl+v")
        editor.wait_for_bar()
        editor.snap("error")
        editor.press("ctrl+o")
        self.choose_file("Load Animation from File")
        editor.press("ctrl+e")
        self.choose_file("Export Animation", folder / "lines.gif")
        editor.save_and_close()
        self.assertEqual(ends(image, 0.5), [[[100, 150], [380, 150]]])
        self.assertEqual(Image.open(folder / "lines.gif").n_frames, 26)

    def choose_file(self, title, path=None):
        """With no path, it takes the file that is offered."""
        chooser = Window.titled(f"^{title}$")
        wait_for("the chooser to be drawn", lambda: chooser.picture().std() > 5)
        if path:
            chooser.press("ctrl+a")
            xdotool("type", str(path))
            xdotool("key", "Return")
        # Open does nothing until the folder has been listed.
        wait_for("a choice", lambda: not chooser.is_open() or not path and chooser.press("alt+o"))

    def test_neither_side_loses_work(self):
        image = lines(50, 250)
        editor = self.edit(image)
        put_path(image, "a: extra", [(40, 100), (40, 200)])
        editor.wait_for_ink((40, 150))

        editor.drag((440, 100), (440, 200))
        editor.wait_for_ink((440, 150))
        editor.press("ctrl+w")
        question = Window.titled("^Unsaved Animation$")
        question.press("Escape")
        question.wait_until_closed()
        before = set(Gimp.get_images())
        put_layer(image, "sun", (255, 200, 0, 255), (10, 10, 20, 20))
        editor.wait_for_bar()
        editor.snap("conflict")
        editor.press("alt+d")
        theirs, = wait_for("GIMP's version", lambda: set(Gimp.get_images()) - before)
        wait_for("the editor's version", image.get_parasite_list)
        self.assertIn("sun", names(theirs.get_layers()))
        self.assertIn("a: stroke 1", names(image.get_paths()))

        editor.drag((200, 120), (280, 120))
        editor.wait_for_ink((240, 120))
        editor.press("ctrl+s")
        wait_for("the second stroke", lambda: len(image.get_paths()) == 5)
        editor.drag((200, 180), (280, 180))
        editor.wait_for_ink((240, 180))
        self.display.delete()
        editor.wait_for_bar()
        editor.press("ctrl+w")
        Window.titled("^Unsaved Animation$").press("Return")
        wait_for_plug_in()
        rescued, = set(Gimp.get_images()) - before - {theirs}
        self.assertEqual(len(ends(rescued, 0)), 5)

    def test_a_painted_figure(self):
        image = paper()
        arm = put_layer(image, "arm", (0, 0, 90, 255), (100, 130, 280, 40))
        editor = self.edit(image)
        editor.press("b")
        editor.drag((100, 150), (240, 150))
        editor.drag((240, 150), (380, 150))
        editor.press("o")
        editor.drag((310, 150), (240, 80))
        editor.wait_for_ink((255, 40))
        editor.press("w")
        editor.drag((250, 135), (270, 135))
        editor.snap("painted-weights")
        editor.press("o", "Page_Down")
        editor.wait_for_ink((255, 40))

        before = set(Gimp.get_images())
        arm.set_opacity(50)
        editor.wait_for_bar()
        editor.press("alt+m")
        wait_for("the editor's version", lambda: set(Gimp.get_images()) - before)
        editor.press("k", "k", "Page_Up", "Page_Up", "Delete", "ctrl+s")
        wait_for("the layer to go", lambda: "arm" not in names(image.get_layers()))
        editor.press("ctrl+z")
        editor.save_and_close()

        ours, = set(Gimp.get_images()) - before
        self.assertTrue(ink_near(frames(ours)[-1], 255, 40))
        self.assertGreater(len(document(ours)["weights"]), 1)
        self.assertEqual(names(stack(image)), ["Background", "arm", "arm 2", "arm 3"])
        restored = stack(image)[1]
        self.assertEqual((restored.get_width(), restored.get_opacity()), (280, 50))
        self.assertEqual(tuple(pixels(stack(image)[3])[150, 240]), (0, 0, 90, 128))
