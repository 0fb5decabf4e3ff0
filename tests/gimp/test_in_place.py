"""The in-betweens that plug-in-inbetween puts between the keys of their own image."""
from support import (Case, Gimp, blank_image, centre, inbetween, inspect, level, levels, names,
                     paint, pixels, put_layer, put_path, reopened, run, stack)


def fill_in(image, inbetweens=1, **settings):
    return inbetween(image, destination="this-image", inbetweens=inbetweens, **settings)


def frame(number):
    return f"Frame {number:03} (40ms)(replace)"


def order(image):
    """From the bottom: each key's name, and the height of each in-between's line."""
    return [round(centre(pixels(layer))[1]) if name.startswith("Frame") else name
            for layer, name in zip(stack(image), names(stack(image)))]


def keys(image):
    return [key["name"] for key in inspect(image)["keys"]]


class Order(Case):
    def test_frames_go_between_their_keys(self):
        image = levels(40, 100, 160)
        image.set_selected_layers([stack(image)[1]])
        self.assertEqual(fill_in(image, 2), image)
        self.assertEqual(order(image), ["a", 60, 80, "b", 120, 140, "c"])
        self.assertEqual(names(stack(image))[1:5], [frame(2), frame(3), "b", frame(5)])
        self.assertEqual(names(image.get_selected_layers()), ["b"])
        self.assertEqual(len(Gimp.get_images()), 1)

    def test_loops(self):
        for loop, tail in ("cycle", [100]), ("ping-pong", [130, 100, 70]):
            image = fill_in(levels(40, 100, 160), loop=loop)
            self.assertEqual(order(image), ["a", 70, "b", 130, "c"] + tail)

    def test_paths_alone_give_every_frame(self):
        image = blank_image()
        put_layer(image, "empty")
        put_path(image, "up", level(40))
        put_path(image, "down", level(160))
        for _ in range(2):
            self.assertEqual(order(fill_in(image)), ["empty", 40, 100, 160])

    def test_it_warns_when_gimp_would_export_something_else(self):
        warnings = run("plug-in-inbetween", image=levels(40, 160), destination="this-image",
                       inbetweens=1)[1]
        self.assertRegex(warnings, "File > Export.*“a” has no pixels")


class Rerun(Case):
    def test_it_replaces_earlier_frames_and_their_paths(self):
        image = fill_in(levels(40, 160), 3, keep_paths=True)
        self.assertEqual(names(image.get_paths())[:3], ["Frame 004", "Frame 003", "Frame 002"])
        image = fill_in(reopened(image, self.folder), 2, keep_paths=True)
        self.assertEqual(names(stack(image)), ["a", frame(2), frame(3), "b"])
        self.assertEqual(order(fill_in(image.duplicate())), ["a", 100, "b"])
        self.assertEqual(names(fill_in(image).get_paths()), ["b", "a"])

    def test_grey_indexed_and_deep_images(self):
        grey, indexed, deep = (levels(40, 160) for _ in range(3))
        grey.convert_grayscale()
        indexed.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.WEB, 0,
                                False, False, "")
        deep.convert_precision(Gimp.Precision.FLOAT_LINEAR)
        for image in grey, indexed, deep:
            image = reopened(fill_in(image, 2, stroke_color="#b04020"), self.folder)
            self.assertEqual(order(fill_in(image)), ["a", 100, "b"])
            self.assertEqual(tuple(pixels(stack(image)[1])[100, 100]), (0, 0, 0, 255))

    def test_hiding_or_locking_a_frame_does_not_make_it_a_key(self):
        image = fill_in(levels(40, 160), 2)
        stack(image)[1].set_visible(False)
        stack(image)[2].set_lock_content(True)
        self.assertEqual(order(fill_in(image)), ["a", 100, "b"])

    def test_a_changed_frame_stays_and_is_a_key(self):
        changes = {
            "renamed": lambda layer: layer.set_name("breakdown"),
            "painted": lambda layer: paint(layer, (5, 5, 1, 1), (255, 0, 0, 255)),
            "moved": lambda layer: layer.set_offsets(0, 7),
        }
        for name, change in changes.items():
            with self.subTest(name):
                image = fill_in(levels(40, 160), 3)
                mine = stack(image)[2]
                change(mine)
                called, before = mine.get_name(), pixels(mine).copy()
                for _ in range(2):
                    fill_in(image)
                    self.assertEqual(stack(image)[2], mine)
                    self.assertEqual(keys(image), ["a", called, "b"])
                    self.assertEqual(len(stack(image)), 5)
                self.assert_close(pixels(mine), before, 0)

    def test_a_changed_path_keeps_its_frame(self):
        image = fill_in(levels(40, 160), 3, keep_paths=True)
        mine, path = stack(image)[2], image.get_path_by_name("Frame 003")
        path.stroke_translate(path.get_strokes()[0], 0, 30)
        for _ in range(3):
            fill_in(image, 3, keep_paths=True)
            self.assertEqual((stack(image)[2], len(stack(image))), (mine, 5))
            self.assertEqual([key["paths"] for key in inspect(image)["keys"]],
                             [["a"], ["Frame 003"], ["b"]])

    def test_a_renamed_frame_keeps_its_path(self):
        image = fill_in(levels(40, 160), 1, keep_paths=True)
        stack(image)[1].set_name("breakdown")
        image.get_path_by_name("Frame 002").set_name("breakdown")
        self.assertEqual(order(fill_in(image)), ["a", 70, "breakdown", 130, "b"])
