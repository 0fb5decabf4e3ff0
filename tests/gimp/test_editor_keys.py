"""Keys and their timing in the Animation Editor."""
import controls
from editor import PAPER, Case, assert_close, ends, lines, times
from gui import Window, wait_for
from support import frames, inspect, names, stack


def height(image, position):
    return ends(image, position)[0][0][1]


class Keys(Case):
    def test_each_gap_has_its_own_timing(self):
        image = lines(50, 150, 250)
        editor = self.edit(image)
        editor.enter("Time (ms)", 400)
        editor.enter("In-betweens", 3)
        editor.pick("Easing", 1)
        editor.push("b")
        editor.wait_for_text("Gap after “b”")
        editor.enter("Turns", 1)
        editor.enter("Time (ms)", 600)
        editor.push("a")
        editor.wait_for_text("Gap after “a”")
        editor.enter("Time (ms)", 800)
        editor.press("ctrl+z")  # One field, in two gaps, is two steps.
        editor.snap("panel")
        editor.save_and_close()

        self.assertEqual(times(image), [0, 0.4, 1])
        self.assertEqual(len(frames(image)), 1 + 4 + 15)
        self.assertLess(height(image, 0.25), 70)
        assert_close(ends(image, 1.25), [[(240, 35), (240, 315)]])

    def test_the_dialogs_start_as_the_editor_played(self):
        image = lines(50, 250)
        editor = self.edit(image)
        editor.enter("Frame rate", 10)
        editor.pick("Loop", 2)
        editor.wait_for_text("^Frame 1 of 20$")
        editor.save_and_close()
        self.assertEqual(len(frames(image)), 26)

        self.choose("r", "i", "i")
        Window.titled("^Inbetween$")
        dialog = controls.Controls("Inbetween")
        self.assertIn("10.00", list(map(controls.text, dialog.of_role("SPIN_BUTTON"))))
        dialog.label(r"\b20\b")

    def test_update_load_and_add_between(self):
        image = lines(50, 250)
        editor = self.edit(image)
        editor.push("b")
        editor.go_to(0.4)
        editor.press("equal")
        editor.wait_for_time(1)
        editor.go_to(0.4)
        editor.press("u")
        editor.wait_for_time(1)
        editor.wait_for_ink((240, 130))
        editor.go_to(0.6)
        editor.press("k", "Home", "shift+i")
        editor.save_and_close()
        self.assertEqual(times(image), [1, 1.6, 2])
        assert_close([height(image, key) for key in range(3)], [50, 98, 130])

    def test_several_keys_move_past_another_and_go(self):
        image = lines(50, 100, 150, 200)
        editor = self.edit(image)
        editor.push("b")
        editor.push("c", held="shift")
        editor.drag_key(1, 2.6)
        editor.wait_for_time(2.6)
        editor.press("ctrl+s")
        wait_for("the new order", lambda: [name[0] for name in names(stack(image))] == [*"Babdc"])
        editor.wait_for_text("are saved")
        self.assertEqual(times(image), [0, 2.6, 3, 3.6])
        editor.choose(lambda: editor.push("a", button=3), "d")
        editor.save_and_close()
        assert_close([height(image, key) for key in range(3)], [100, 200, 150])
        self.assertEqual(inspect(image)["warnings"], [])

    def test_the_strip_scrolls_to_a_new_key_and_shows_it(self):
        editor = self.edit(lines(50, 250))
        editor.press("Page_Down", *12 * "k")
        newest = editor.controls["b 13"]

        def shows_paper():
            x, y = controls.middle(newest)
            return 0 < x < editor.box()[2] and tuple(editor.picture()[y - 10, x]) == PAPER

        wait_for("the new thumbnail", shows_paper)
