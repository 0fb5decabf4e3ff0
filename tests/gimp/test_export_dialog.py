"""The Export Inbetweened Animation dialog, worked with keys."""
import os
import tempfile
from pathlib import Path

from controls import Controls, box, middle
from exports import play, squares
from gui import Case, Window, opened_by, selected_text, wait_for, wait_for_plug_in, xdotool
from support import Gio, stored, with_document
from test_dialog import SUN, Dialog, keep_screen, scene

TITLE = "^Export Inbetweened Animation$"


def text_of(message):
    """The first paragraph of a message dialog."""
    message.press("Tab", "ctrl+a")
    return selected_text()


class ExportDialog(Case):
    def setUp(self):
        super().setUp()
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def open(self, image):
        """For an image that belongs in keys.xcf."""
        self.show(image).set_file(Gio.File.new_for_path(str(self.folder / "keys.xcf")))
        self.choose("r", "i", "x")
        return Dialog.titled(TITLE)

    def open_playing(self, image):
        return self.open(image).wait_for_first_frame()

    def finish(self, press_export):
        """Returns what the message at the end says."""
        message = opened_by(press_export)
        text = text_of(message)
        message.press("Escape")
        wait_for_plug_in()
        return text

    def test_it_suggests_a_file_tells_its_size_and_repeats(self):
        image = scene()
        dialog = self.open_playing(image)
        dialog.set_timing(3)
        _, _, width, height = dialog.box()
        self.assertLessEqual(width, 1366)
        self.assertLessEqual(height, 768 - 80)
        dialog.wait_for_heights({40, 70, 100, 130, 160})
        foreseen = Controls(TITLE.strip("^$")).label(r"^File size: \d").get_name()
        said, file = self.finish(lambda: dialog.press("alt+o")), self.folder / "keys.gif"
        self.assertEqual(len(play(file)), 5)
        self.assertRegex(said, rf"“keys.gif”: {file.stat().st_size / 1000:.1f}\skB")
        self.assertEqual(foreseen.split(": ")[1], said.split(": ")[1].strip())

        file.unlink()
        self.gimp.press("ctrl+f")
        wait_for("the file again", file.exists)
        wait_for_plug_in()

        self.show(image.duplicate())
        self.gimp.press("ctrl+f")
        self.assertTrue(Window.titled(TITLE), "even a duplicate asks for a file of its own")

    def test_the_format_changes_the_name_and_replacing_is_asked_about(self):
        index = self.folder / "walk.json"
        index.write_text("old")
        dialog = self.open_playing(scene())
        dialog.focus()
        xdotool("type", "walk")
        dialog.press("Tab", "Tab", "Down", "Down")
        dialog.set_timing(1, rate=4)
        dialog.wait_for_heights({40, 100, 160})

        refusal = opened_by(lambda: dialog.press("alt+o"))
        self.assertIn("Cannot export", text_of(refusal))
        refusal.press("Escape")
        refusal.wait_until_closed()
        self.assertEqual(index.read_text(), "old")

        index.write_text('{"frames": [], "meta": {"image": "walk.png"}}')
        question = opened_by(lambda: dialog.press("alt+o"))
        question.press("Escape")
        question.wait_until_closed()
        self.assertCountEqual(os.listdir(self.folder), ["walk.json"])

        question = opened_by(lambda: dialog.press("alt+o"))
        self.assertIn("walk.png", self.finish(lambda: question.press("alt+r")))
        self.assertIn('"duration"', index.read_text())

    def test_the_preview_has_the_frames_of_the_format(self):
        dialog = self.open_playing(scene())
        shown = Controls(TITLE.strip("^$"))
        dialog.set_timing(59, rate=60)
        shown.label("^51 frames, 1.02 seconds")
        dialog.press("alt+u", "ctrl+a")
        xdotool("type", "a.webp")
        shown.label("^61 frames, 1.02 seconds")

    def test_the_preview_can_show_the_gifs_colors(self):
        dialog, shown = self.open_playing(scene()), Controls(TITLE.strip("^$"))
        x, y, _, height = box(shown.number(256))
        dialog.click(x + 12, y + height // 2)
        dialog.press("ctrl+a", "2", "Tab")
        self.assertTrue(dialog.shows(SUN))
        dialog.click(*middle(shown["Show the GIF's colors"]))
        wait_for("the sun to lose its color", lambda: not dialog.shows(SUN))
        shown.label(r"^File size: \d")
        keep_screen("export-colors")

    def test_svg_of_pixels_is_refused_before_export(self):
        dialog = self.open(squares((20, 20), (20, 20)))
        dialog.press("alt+u", "ctrl+a")
        xdotool("type", "a.svg")

        def notice():
            dialog.press("alt+u", "shift+Tab", "ctrl+a")
            return selected_text()

        wait_for("the refusal", lambda: "in-betweens of pixels" in notice())

    def test_it_offers_to_go_on_without_a_newer_document(self):
        image = with_document(scene(), b'{"version": 2}')
        dialog = self.open(image)
        dialog.go_on_without_the_document("newer", "alt+u")
        dialog.set_timing(1, rate=4)
        dialog.press("alt+m")
        dialog.wait_for_heights({40, 100, 160})
        keep_screen("export")
        self.finish(lambda: dialog.press("alt+o"))
        self.assertEqual(len(play(self.folder / "keys.gif")), 3)
        self.assertEqual(stored(image), b'{"version": 2}')
