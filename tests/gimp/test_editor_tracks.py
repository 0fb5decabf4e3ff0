"""Taking hold of the editor's tracks, and raising, lowering and deleting them."""
import cast
from cast import find
from editor import Case, assert_close, document
from gui import opened_by, wait_for, xdotool
from support import frames, inspect, names, put_layer, stack
from test_editor_saving import decorate, facts

MOON, FISH, WATER, WING = (250, 200, 60), (240, 110, 20), (30, 70, 140), (90, 60, 160)


def pond():
    """A moon, a bird, a flap of cloth, and a fish that the water covers."""
    image = cast.paper()
    cast.add(image, "moon", (MOON, 60, (380, 140)))
    cast.add(image, "bird", (WING, 12, (20, 60), (50, 60)), (WING, 8, (35, 60), (28, 35)))
    cast.add(image, "flap", ((40, 170, 70), 30, (150, 40), (150, 110)))
    cast.add(image, "fish", (FISH, 20, (80, 260), (120, 260)))
    put_layer(image, "water", WATER + (255,), (10, 220, 460, 70))
    return image


class Tracks(Case):
    def choose_in_track_menu(self, editor, key):
        menu = opened_by(lambda: editor.press("alt+t"))
        xdotool("key", key)
        menu.wait_until_closed()

    def test_a_thing_is_moved_by_its_middle_and_from_under_another(self):
        image = pond()
        editor = self.edit(image)
        editor.go_to(1)
        editor.select("moon")
        editor.wait_for_handle((410, 170))
        editor.drag((380, 140), (380, 60))
        editor.wait_for_text("Move of frames 1 to 26")
        editor.select("fish")
        editor.wait_for_handle((130, 274))
        editor.drag((100, 260), (200, 160))
        editor.wait_for_color((200, 160), lambda red, green, blue: red > blue + 150, reach=9)
        editor.go_to(0)
        editor.wait_for_handle((70, 274))
        editor.tap((100, 260))
        editor.wait_for_track("water")
        editor.save_and_close()
        last = frames(image)[-1]
        assert_close([find(last, color)[0] for color in (MOON, FISH, WATER)],
                     [(380, 60), (200, 160), (240, 255)], 3)

    def test_a_scene_of_paint_opens_again_with_the_move_tool(self):
        editor = self.edit(pond())
        editor.select("bird")
        editor.push("Track “flap”", held="ctrl")
        self.choose_in_track_menu(editor, "j")
        editor.wait_for_text("of 26")
        editor.save_and_close()
        self.open_editor().wait_for_text("drag the thing")

    def test_the_camera_tool_does_not_time_another_track(self):
        editor = self.edit(cast.street())
        editor.go_to(1)
        editor.enter("X", 50)
        editor.wait_for_text("Move of frames 1 to 26")
        editor.push("Camera")
        editor.wait_for_text("No move here")

    def test_raising_and_lowering(self):
        image = pond()
        editor, layers = self.edit(image), set(image.get_layers())
        editor.select("fish")
        editor.go_to(1)
        editor.enter("X", 200)
        editor.press("ctrl+shift+Prior")
        wait_for("the fish to show", lambda: editor.find(FISH))
        editor.press("ctrl+s")
        editor.wait_for_text("keys are saved")
        self.assertEqual(names(stack(image))[-2:], ["water", "fish"])
        self.assertTrue(all(find(frame, FISH)[1] for frame in frames(image)))
        editor.press("ctrl+z", "ctrl+shift+Next")
        editor.save_and_close()
        self.assertEqual(names(stack(image))[-3:], ["fish", "flap", "water"])
        self.assertEqual(set(image.get_layers()), layers)

    def test_a_deleted_track_comes_back_as_it_was(self):
        image = cast.street()
        decorate(image.get_layer_by_name("cloud"))
        editor = self.edit(image)
        before = facts(image.get_layer_by_name("cloud"))
        editor.go_to(1)
        editor.enter("X", 50)
        editor.select("cloud")
        self.choose_in_track_menu(editor, "d")
        editor.wait_for_text("“cloud” is deleted, and Save will remove its layers")
        editor.press("ctrl+s")
        editor.wait_for_text("keys are saved")
        self.assertEqual(names(stack(image)), ["Background", "man", "title"])
        self.assertEqual(inspect(image)["warnings"], [])
        editor.press("ctrl+z")
        editor.save_and_close()
        self.assertEqual(facts(stack(image)[1]), before)

    def test_what_is_out_of_shot_can_be_brought_in(self):
        image = cast.players()
        image.get_layer_by_name("ball").set_offsets(-200, 140)
        editor = self.edit(image)
        editor.wait_for_text("reaches outside the picture")
        editor.press("shift+f")
        wait_for("the view to draw back", lambda: editor.paper_box()[0] > editor.left + 50)
        editor.locate()
        editor.wait_for_color((-182, 158), lambda red, green, blue: green > blue + 30)
        editor.snap("out-of-shot")
        editor.select("man")
        editor.go_to(1)
        editor.drag((-188, 152), (240, 60))
        editor.push("Turn With Route")
        editor.save_and_close()
        assert_close(find(frames(image)[-1], cast.BALL)[0], (240, 60), 3)
        self.assertTrue(document(image)["tracks"][0]["transforms"][0]["orient"])
