"""The Animation Editor while GIMP makes its frames, which a gate holds up."""
import contextlib

import controls
from editor import Case, ends, ink_near, lines, new_image
from gui import Window, wait_for, wait_for_plug_in
from stages import Gate
from support import Gimp, pixels, stack


@contextlib.contextmanager
def held_after(stage):
    """Gives a function that lets a run go just past that stage. It goes on when the block ends."""
    def has_passed():
        gate.collect()
        return stage in gate.passed or gate.let_one_pass()

    with Gate() as gate:
        try:
            yield lambda: wait_for(f"the stage {stage}", has_passed)
        finally:
            gate.open_wide()


class Making(Case):
    def test_work_goes_on_and_saving_and_closing_wait(self):
        image = lines(50, 250)
        editor, before = self.edit(image), set(Gimp.get_images())
        with held_after("start") as reach:
            editor.press("ctrl+m")
            reach()
            editor.wait_for_text("go on editing")
            self.assertFalse(controls.has(editor.controls["Export…"], "SENSITIVE"))
            editor.drag((440, 100), (440, 200))
            editor.wait_for_ink((440, 150))
            editor.controls["Making frames…"]
            editor.press("ctrl+s")
            editor.wait_for_text("will be saved when")
            editor.press("ctrl+w")
            editor.wait_for_text("will close when")
            self.assertEqual(len(image.get_paths()), 2)
        frames = stack(new_image(before))
        wait_for_plug_in()
        self.assertEqual(len(frames), 26)
        self.assertTrue(ink_near(pixels(frames[0]), 240, 50))
        self.assertFalse(ink_near(pixels(frames[0]), 440, 150))
        self.assertEqual(len(ends(image, 0)), 2)

    def test_gimp_s_cancel_stops_the_frames_and_not_the_editor(self):
        editor = self.edit(lines(50, 250))
        before = set(Gimp.get_images())
        with held_after("prepare") as reach:
            editor.press("ctrl+m")
            reach()
            editor.press("ctrl+w")
            editor.wait_for_text("will close when")
            self.cancel_progress()
            editor.wait_for_text("was canceled")
        editor.press("ctrl+m")
        made = new_image(before)
        editor.wait_for_text("are open in GIMP")
        self.assertEqual(len(stack(made)), 26)
        wait_for("no other image to be left", lambda: set(Gimp.get_images()) - before == {made})

    def test_the_editor_s_own_cancel(self):
        folder = self.folder()
        editor, before = self.edit(lines(50, 250)), set(Gimp.get_images())
        for exports in False, True:
            with held_after("prepare") as reach:
                editor.press("ctrl+e" if exports else "ctrl+m")
                if exports:
                    self.choose_file("Export Animation", folder / "lines.gif")
                    Window.titled("^Export Options$").press("alt+o")
                reach()
                editor.push("Cancel")
                editor.go_to(1 + exports)
                editor.wait_for_time(1 + exports)
            editor.wait_for_text("was canceled")
        self.assertEqual((set(Gimp.get_images()), list(folder.iterdir())), (before, []))

    def test_a_cancelled_save_leaves_the_image_as_it_was(self):
        image = lines(50, 250)
        editor = self.edit(image)
        editor.press("k")
        for cancel in lambda: editor.push("Cancel"), lambda: editor.press("Escape"):
            with Gate() as gate:
                editor.press("ctrl+s")
                button = editor.controls["Cancel"]
                cancel()
                wait_for("the cancel", lambda: not controls.has(button, "SENSITIVE"))
                gate.open_wide()
                editor.wait_for_text("Saving was canceled")
            self.assertFalse(image.is_dirty())
        editor.save_and_close()
        self.assertEqual(len(image.get_paths()), 3)

    def test_layers_that_are_too_short_for_a_gif_are_warned_of(self):
        editor = self.edit(lines(50, 250))
        editor.enter("Frame rate", 60)
        editor.press("ctrl+m")
        editor.wait_for_text("(?s)are open in GIMP.*under 20 ms")

    def test_an_edit_calls_off_closing(self):
        image = lines(50, 250)
        editor = self.edit(image)
        with held_after("start") as reach:
            editor.press("ctrl+m")
            reach()
            editor.press("ctrl+w", "k", "ctrl+s")
            editor.wait_for_text("will be saved when")
        editor.wait_for_text("keys are saved")
        editor.press("k", "ctrl+s")
        wait_for("both keys to be saved", lambda: len(image.get_paths()) == 4)

    def test_a_small_change_in_gimp_is_read_afterwards(self):
        image = lines(50, 250)
        editor = self.edit(image)
        editor.go_to(0.4)
        with held_after("prepare") as reach:
            editor.press("ctrl+m")
            reach()
            self.gimp.focus()
            path = image.get_path_by_name("a")
            path.stroke_translate(path.get_strokes()[0], 0, 50)
            editor.go_to(0)
            editor.wait_for_time(0)
        editor.wait_for_text("made in GIMP have been read")
        editor.wait_for_ink((240, 100))

    def test_a_failure_keeps_the_editor_open_and_outlasts_an_edit(self):
        folder = self.folder() / "gone"
        folder.mkdir()
        editor = self.edit(lines(50, 250))
        with held_after("start") as reach:
            editor.press("ctrl+e")
            self.choose_file("Export Animation", folder / "lines.svg")
            Window.titled("^Export Options$").press("alt+o")
            reach()
            folder.rmdir()
            editor.press("ctrl+w")
            editor.wait_for_text("will close when")
        editor.wait_for_text("gone")
        editor.snap("failure")
        editor.drag((440, 150), (440, 250))
        editor.wait_for_ink((440, 200))
        editor.wait_for_text("gone")
        editor.push("Dismiss")
        wait_for("the message to go", lambda: not editor.controls.find("Dismiss"))
