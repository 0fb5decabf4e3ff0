"""The Inbetween dialog, worked with keys and clicks."""
import os

import numpy

from gui import (Case, Window, opened_by, plug_in_runs, screen, selected_text, wait_for,
                 wait_for_plug_in, xdotool)
from stages import kill
from states import state
from support import (Gimp, blank_image, find_plug_in, level, names, pixels, put_layer, put_path,
                     stack, stored, with_document)

SKY, SUN, INK, RED = (200, 230, 255), (255, 200, 0), (0, 0, 0), (255, 0, 0)

# Pixels of the dialog that the list takes, whose thumbnails have the preview's colours.
LIST_WIDTH = 370


def scene():
    """A line that falls from 40 to 160, against a sky with a sun."""
    image = blank_image()
    put_layer(image, "sky", SKY + (255,))
    for name, y in ("high", 40), ("low", 160):
        put_layer(image, name)
        put_path(image, name, level(y))
    put_layer(image, "sun", SUN + (255,), (170, 10, 20, 20))
    return image


def keep_screen(name):
    if folder := os.environ.get("INBETWEEN_SCREENS"):
        screen().save(f"{folder}/{name}.png")


class Dialog(Window):
    def preview(self):
        """What shows of the canvas, if its sky does."""
        picture = self.picture()[:, LIST_WIDTH:]
        ys, xs = numpy.nonzero((picture == SKY).all(2))
        return picture[ys.min():ys.max() + 1, xs.min():xs.max() + 1] if len(ys) else picture[:0]

    def shows(self, color):
        return (self.preview() == color).all(2).any()

    def line_height(self):
        """In the image's pixels, to the nearest ten; None if no line shows."""
        picture = self.preview()
        ys, _ = numpy.nonzero((picture == INK).all(2))
        return round(ys.mean() * 200 / len(picture), -1) if len(ys) else None

    def wait_for_heights(self, wanted):
        """Until the preview has played through just those."""
        seen = set()

        def has_played():
            height = self.line_height()
            seen.add(height) if height in wanted else seen.clear()
            return seen == wanted

        wait_for(f"the line to play through {wanted}", has_played)

    def set_timing(self, inbetweens, rate=25):
        self.press("alt+i")
        xdotool("type", f"{inbetweens}\t{rate}\t")

    def correct(self, row, choice):
        """Picks from the menu of a row of the list, both counted from 0."""
        menu = opened_by(lambda: self.press("alt+a", *row * ["Down"], "space"))
        xdotool("key", "Home", *choice * ["Down"], "Return")
        menu.wait_until_closed()

    def put_frames_in_this_image(self):
        self.press("alt+u", "End")

    def wait_for_first_frame(self):
        """While the window is being drawn, its black can pass for a line."""
        wait_for("the first frame", lambda: self.shows(SKY) and self.line_height() is not None)
        return self

    def go_on_without_the_document(self, cause, first_setting):
        def message():
            self.press(first_setting, "shift+Tab", "shift+Tab", "ctrl+a")
            return selected_text()

        wait_for("the refusal", lambda: cause in message())
        keep_screen("refused")
        self.press("Tab", "space")
        self.wait_for_first_frame()
        keep_screen("going-on")

    def close(self, key):
        self.press(key)
        self.wait_until_closed()
        wait_for_plug_in()


class InbetweenDialog(Case):
    def open(self, image):
        self.show(image)
        self.images = set(Gimp.get_images())
        self.choose("r", "i", "i")
        return Dialog.titled("^Inbetween$")

    def open_playing(self, image):
        return self.open(image).wait_for_first_frame()

    def new_image(self):
        (image,) = wait_for("a new image", lambda: set(Gimp.get_images()) - self.images)
        wait_for_plug_in()
        self.images.add(image)
        return image

    def test_preview_plays_follows_settings_and_scrubs(self):
        dialog = self.open_playing(scene())
        wait_for("a frame near the first key", lambda: dialog.line_height() in (50, 60, 70))
        dialog.set_timing(2, rate=4)
        dialog.wait_for_heights({40, 80, 120, 160})
        dialog.set_timing(1, rate=4)
        dialog.wait_for_heights({40, 100, 160})

        dialog.press("alt+i", "shift+Tab")
        for key, height in ("End", 160), ("Left", 100), ("Left", 40), ("Right", 100):
            dialog.press(key)
            wait_for(f"the line at {height}", lambda: dialog.line_height() == height)

    def test_it_fits_a_small_screen(self):
        image = scene()
        for number in range(30):
            put_layer(image, f"<b>{number} & a very long name, " * 8)
            put_path(image, f"stray_{number} <" + 200 * "x", level(number))
        dialog = self.open_playing(image)
        for fold in "myv":
            before = dialog.picture()[:, -300:]
            dialog.press("alt+" + fold)
            wait_for("it to unfold", lambda: (dialog.picture()[:, -300:] != before).any())
            _, _, width, height = dialog.box()
            self.assertLessEqual(width, 1366)
            self.assertLessEqual(height, 768 - 80, "a title bar and a panel need room")

    def test_ok_gives_the_frames_and_repeat_gives_them_again(self):
        dialog = self.open_playing(scene())
        dialog.set_timing(3)
        dialog.close("alt+o")
        frames = stack(self.new_image())
        self.assertEqual(len(frames), 5)
        self.assertEqual(tuple(pixels(frames[2])[100, 100]), INK + (255,))

        other = self.show(scene())
        self.images.add(other)
        self.gimp.press("ctrl+f")
        self.assertEqual(names(stack(self.new_image())), names(frames))

    def test_corrections_preview_at_once_and_undo_as_one(self):
        image = scene()
        put_path(image, "stray: arm", level(100))
        dialog = self.open_playing(image)
        wait_for("the sun to show", lambda: dialog.shows(SUN))
        dialog.correct(row=0, choice=2)
        wait_for("the sun to go", lambda: dialog.line_height() and not dialog.shows(SUN))
        dialog.correct(row=4, choice=2)
        self.assertFalse(image.is_dirty())

        dialog.close("alt+o")
        self.assertEqual(tuple(pixels(stack(self.new_image())[0])[20, 180]), SKY + (255,))
        self.assertEqual(names(stack(image)), ["sky", "high", "low", "sun (ignore)"])
        self.assertEqual(names(image.get_paths()), ["low: arm", "low", "high"])

        self.present(image)
        self.undo("the image to be clean", lambda: not image.is_dirty())
        self.assertEqual(stack(image)[3].get_name(), "sun")
        self.assertEqual(image.get_paths()[0].get_name(), "stray: arm")

    def test_corrections_and_frames_in_this_image_undo_as_one(self):
        image = scene()
        dialog = self.open_playing(image)
        dialog.set_timing(1)
        dialog.put_frames_in_this_image()
        dialog.correct(row=0, choice=2)
        wait_for("the sun to go", lambda: dialog.line_height() and not dialog.shows(SUN))
        dialog.close("alt+o")
        self.assertEqual(names(stack(image))[2:],
                         ["Frame 002 (40ms)(replace)", "low", "sun (ignore)"])

        self.present(image)
        self.undo("the image to be clean", lambda: not image.is_dirty())
        self.assertEqual(names(stack(image)), ["sky", "high", "low", "sun"])

    def test_cancel_changes_nothing(self):
        image = scene()
        dialog = self.open_playing(image)
        dialog.put_frames_in_this_image()
        dialog.correct(row=0, choice=2)
        wait_for("the sun to go", lambda: dialog.line_height() and not dialog.shows(SUN))
        dialog.close("alt+c")
        self.assertEqual(names(stack(image)), ["sky", "high", "low", "sun"])
        self.assertFalse(image.is_dirty())
        self.assertEqual(set(Gimp.get_images()), self.images)

    def test_a_picked_color_is_used_and_remembered(self):
        image = scene()
        for name in "high", "low":
            put_path(image, name + ": box", [(5, 5), (25, 5), (25, 25), (5, 25)], closed=True)
        dialog = self.open_playing(image)
        dialog.press("alt+y")
        dialog.press("alt+d", "Tab", "Tab", "Tab", "space")
        picker = Window.titled("^Fill$")
        picker.press("alt+n")
        xdotool("type", "ff0000\t")
        picker.press("alt+o")
        picker.wait_until_closed()
        wait_for("a red fill", lambda: dialog.shows(RED))
        dialog.close("alt+o")
        self.assertEqual(tuple(pixels(stack(self.new_image())[3])[15, 15]), RED + (255,))

        dialog = self.open_playing(image.duplicate())
        wait_for("the fill again", lambda: dialog.shows(RED))
        dialog.press("alt+y")
        dialog.press("alt+d", "Tab", "Tab", "space")
        wait_for("no fill", lambda: dialog.line_height() and not dialog.shows(RED))

    def test_with_no_keys_it_says_how_to_make_them(self):
        image = blank_image()
        put_layer(image, "Background", (255, 255, 255, 255))
        dialog = self.open(image)

        def message():
            dialog.press("alt+i", "shift+Tab")
            return selected_text().strip()

        wait_for("the advice", lambda: "Add Keyframe" in message())
        dialog.press("alt+o", "alt+i")
        xdotool("type", "77")
        dialog.press("ctrl+a")
        wait_for("the dialog to carry on after OK", lambda: selected_text().strip() == "77")

    def test_frames_go_into_the_image_as_it_is_by_then(self):
        image = scene()
        dialog = self.open_playing(image)
        dialog.set_timing(1)
        dialog.put_frames_in_this_image()
        image.remove_layer(image.get_layer_by_name("sun"))
        dialog.close("alt+o")
        self.assertEqual(names(stack(image)), ["sky", "high", "Frame 002 (40ms)(replace)", "low"])
        self.assertEqual(tuple(pixels(stack(image)[2])[20, 180]), SKY + (255,))

    def test_cancelling_the_progress_bar_leaves_the_image_as_it_was(self):
        image = scene()
        image.resize(3000, 3000, 0, 0)
        dialog = self.open(image)
        wait_for("the preview", lambda: dialog.shows(SUN))
        dialog.set_timing(999)
        dialog.put_frames_in_this_image()
        dialog.correct(row=0, choice=2)
        latest = put_layer(blank_image(), "to learn the next id").get_id()
        dialog.press("alt+o")
        wait_for("some frames to be drawn", lambda: Gimp.Item.id_is_valid(latest + 10))

        self.cancel_progress()
        wait_for("the progress bar's Cancel to work", lambda: not plug_in_runs())
        self.assertEqual(names(stack(image)), ["sky", "high", "low", "sun"])
        self.assertFalse(image.is_dirty())

    def test_one_undo_takes_back_a_run_that_was_killed_as_it_changed_the_image(self):
        image = scene()
        dialog = self.open_playing(image)
        before = state(image)
        dialog.set_timing(400)
        dialog.put_frames_in_this_image()
        dialog.press("alt+o")
        wait_for("the first frames to go in", lambda: len(image.get_layers()) > 4)
        process = find_plug_in("inbetween")
        self.assertTrue(kill("inbetween"))
        wait_for("GIMP to clear up after it", lambda: not os.path.exists(f"/proc/{process}"))
        self.assertLess(len(image.get_layers()), 404)

        # It would be part of the same step, were that still open.
        stack(image)[0].set_name("later")
        self.present(image)
        self.undo("the later step", lambda: stack(image)[0].get_name() == "sky")
        self.assertGreater(len(image.get_layers()), 4)
        self.undo("the image to be clean", lambda: not image.is_dirty())
        self.assertEqual(state(image), before)

    def test_it_offers_to_go_on_without_a_damaged_document(self):
        text = b'{"version": 1, "keys": ['
        image = with_document(scene(), text)
        dialog = self.open(image)
        dialog.go_on_without_the_document("damaged", "alt+i")
        dialog.set_timing(1)
        dialog.put_frames_in_this_image()
        dialog.close("alt+o")
        self.assertEqual(names(stack(image))[2], "Frame 002 (40ms)(replace)")
        self.assertEqual(stored(image), text)
