"""The small procedures, run from where a user finds them."""
import controls
from gui import Case, Window, opened_by, wait_for, wait_for_plug_in, xdotool
from support import (Gimp, blank_image, frames, level, levels, names, paint, put_layer, put_path,
                     run, stack)


class Menus(Case):
    def test_add_keyframe(self):
        image = self.show(levels(40, names=["walk 1"]))
        self.choose("r", "i", "k")
        wait_for("a second path", lambda: len(image.get_paths()) == 2)
        wait_for_plug_in()
        self.assertEqual(names(stack(image)), ["walk 1", "walk 2"])
        self.assertEqual(names(image.get_paths()), ["walk 2", "walk 1"])
        self.undo("the image to be clean", lambda: not image.is_dirty())

    def test_undo_brings_back_a_deleted_key_with_the_art_that_it_was_copied_from(self):
        def add_key():
            return run("plug-in-inbetween-add-key", image=image, drawables=[rest])[0]

        def record():
            return bytes(rest.get_parasite("inbetween-copies").get_data())

        red, black, white = (255, 0, 0, 255), (0, 0, 0, 255), (255, 255, 255, 255)
        image = blank_image()
        rest = put_layer(image, "bar", red, (20, 80, 160, 40))
        put_path(image, "bar: bones", level(100))
        paint(add_key(), (20, 10, 8, 8), black)
        paint(rest, (120, 10, 8, 8), white)
        self.show(image)
        before = record()
        image.remove_layer(image.get_layer_by_name("bar 2"))
        add_key()
        self.assertNotIn(before, record())
        self.undo("the record to be as it was", lambda: record() == before)
        self.undo("the key to come back", lambda: image.get_layer_by_name("bar 2"))
        last = frames(image, inbetweens=1)[-1]
        self.assertEqual([tuple(last[94, x]) for x in (44, 144)], [black, white])

    def test_slice_sprite_sheet(self):
        image = blank_image(160, 80)
        layer = put_layer(image, "sheet")
        for n in range(8):
            paint(layer, (n % 4 * 40 + 6, n // 4 * 40 + 6, 20 + n, 28), (255, 0, 0, 255))
        self.show(image)
        before = Gimp.get_images()
        self.choose("r", "i", "l")
        dialog = Window.titled("^Slice Sprite Sheet$")
        shown = controls.Controls("Slice Sprite Sheet")
        shown.label("^Cell 8$")
        xdotool("mousemove", "--window", dialog.id, 240, 160)
        shown.label("^Cell 2$")
        dialog.press("alt+w")
        xdotool("type", "80\t")
        shown.label("^Cell 4$")
        dialog.press("alt+o")
        wait_for_plug_in()
        (sliced,) = set(Gimp.get_images()) - set(before)
        self.assertEqual((sliced.get_width(), sliced.get_height(), len(stack(sliced))), (80, 40, 4))

    def test_resample_from_the_paths_dialog(self):
        image = blank_image()
        put_layer(image, "layer")
        for name in "abcdefghijkl":
            put_path(image, name, level(40))
        self.show(image)
        docks = self.gimp.picture()[-200:, -200:]
        self.choose("w", "d", "p", "Return")
        wait_for("the Paths dialog", lambda: (self.gimp.picture()[-200:, -200:] != docks).any())

        opened_by(lambda: self.gimp.click(-60, -80, button=3))
        xdotool("key", "End", "Return")
        dialog = Window.titled("^Resample Evenly$")
        (clicked,) = names(image.get_selected_paths())
        dialog.press("alt+p")
        xdotool("type", "30\t")
        dialog.press("alt+o")
        path = wait_for("the new path", lambda: image.get_path_by_name(clicked + " resampled"))
        _, values, _ = path.stroke_get_points(path.get_strokes()[0])
        self.assertEqual([round(x) for x in values[2::6]], [40, 70, 100, 130, 160])
