"""The frames that plug-in-inbetween writes to a new image."""
import numpy
from PIL import Image, ImageSequence

from support import (Case, Failure, Gegl, Gimp, blank_image, centre, delays, frames, inbetween,
                     inspect, level, levels, names, paint, pixels, put_layer, put_path, run, stack)


def as_gimp_shows(image):
    return pixels(Gimp.Layer.new_from_visible(image, image, "visible"))


class NewImage(Case):
    def test_frames_are_named_and_placed(self):
        image = levels(40, 160)
        image.clean_all()
        result = inbetween(image, inbetweens=2)
        self.assertEqual(names(stack(result)), [f"Frame 00{n} (40ms)(replace)" for n in "1234"])
        self.assert_close([centre(pixels(layer)) for layer in stack(result)],
                          [(100, y) for y in (40, 80, 120, 160)], 0.05)
        self.assertFalse(image.is_dirty())
        self.assertTrue(result.undo_is_enabled())

    def test_gimp_exports_a_correct_gif(self):
        result = inbetween(levels(40, 160, names=["a (250ms)", "b (1 s)"]), frame_rate=12.0,
                           stroke_width=4.0, stroke_color="red")
        file = self.folder / "out.gif"
        run("file-gif-export", image=result, file=file, as_animation=True)
        with Image.open(file) as gif:
            played = [(numpy.array(frame.convert("RGBA")), frame.info["duration"])
                      for frame in ImageSequence.Iterator(gif)]
        self.assertEqual([ms for _, ms in played], [80, 90, 80, 1000])
        self.assertEqual(delays(result), [80, 90, 80, 1000])
        for (picture, _), y in zip(played, (40, 80, 120, 160)):
            self.assert_close(centre(picture), (100, y), 0.1)
            self.assertEqual(tuple(picture[y, 100]), (255, 0, 0, 255))

    def test_colours_and_background(self):
        image = blank_image()
        for name, x in ("a", 20), ("b", 100):
            put_layer(image, name)
            put_path(image, name, [(x, 60), (x + 80, 60), (x + 80, 140), (x, 140)], closed=True)
        middle = frames(image, inbetweens=1, stroke_color="#336699", fill_color="#ffcc00",
                        background_color="#102030", stroke_width=6.0)[1]
        self.assertEqual([tuple(middle[100, x]) for x in (10, 60, 100)],
                         [(16, 32, 48, 255), (51, 102, 153, 255), (255, 204, 0, 255)])

    def test_kept_paths_follow_the_frames(self):
        result = inbetween(levels(40, 160), inbetweens=1, keep_paths=True)
        self.assertEqual(names(result.get_paths()), ["Frame 003", "Frame 002", "Frame 001"])
        path = result.get_paths()[1]
        points = path.stroke_get_points(path.get_strokes()[0])[1]
        self.assert_close(points, 3 * [40, 100] + 3 * [160, 100], 0.01)

    def test_precision_resolution_and_profile_are_kept(self):
        image = levels(40, 160)
        image.set_resolution(300, 150)
        image.convert_precision(Gimp.Precision.U16_NON_LINEAR)
        image.set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
        back = put_layer(image, "back (still)")
        image.lower_item_to_bottom(back)
        buffer = back.get_buffer()
        ramp = numpy.full((200, 200, 4), 65535, numpy.uint16)
        ramp[..., :3] = numpy.arange(30000, 30200)[:, None]
        buffer.set(Gegl.Rectangle.new(0, 0, 200, 200), "R'G'B'A u16", ramp.tobytes())
        buffer.flush()

        result = inbetween(image, inbetweens=1)
        self.assertEqual(result.get_precision(), Gimp.Precision.U16_NON_LINEAR)
        self.assertEqual(tuple(result.get_resolution())[1:], (300, 150))
        self.assertTrue(result.get_color_profile().is_equal(image.get_color_profile()))
        got, wanted = (pixels(layer, "R'G'B'A u16", numpy.uint16)
                       for layer in (stack(result)[1], back))
        # babl's own curves are good to about one part in ten thousand.
        self.assert_close(got[:90], wanted[:90], 4)

    def test_grey_and_indexed_images(self):
        grey, indexed = levels(40, 160), levels(40, 160)
        grey.convert_grayscale()
        indexed.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.WEB, 0,
                                False, False, "")
        for image, kind in (grey, Gimp.ImageBaseType.GRAY), (indexed, Gimp.ImageBaseType.RGB):
            result = inbetween(image, inbetweens=1)
            self.assertEqual(result.get_base_type(), kind)
            self.assertEqual(tuple(pixels(stack(result)[1])[100, 100]), (0, 0, 0, 255))


class Stills(Case):
    def test_every_level_comes_through_unchanged(self):
        noise = numpy.random.default_rng(1).integers(0, 256, (200, 200, 4), numpy.uint8)
        noise[..., 3] |= 1
        image = levels(190, 195)
        image.lower_item_to_bottom(put_layer(image, "noise", noise))
        self.assert_close(frames(image, inbetweens=1)[1][:185], noise[:185], 0)

    def test_layers_count_as_gimp_shows_them(self):
        image = blank_image()
        put_layer(image, "Background", (200, 220, 240, 255))
        put_layer(image, "faint", (255, 0, 0, 200), (-10, 10, 60, 60)).set_opacity(60)
        put_layer(image, "shade", (90, 200, 30, 180), (30, 30, 60, 60)).set_mode(
            Gimp.LayerMode.MULTIPLY)
        masked = put_layer(image, "masked", (0, 0, 255, 255), (100, 20, 60, 60))
        masked.add_mask(masked.create_mask(Gimp.AddMaskType.WHITE))
        paint(masked.get_mask(), (10, 10, 30, 30), (128, 128, 128, 255))
        filtered = put_layer(image, "filtered", (250, 120, 0, 255), (20, 110, 50, 50))
        invert = Gimp.DrawableFilter.new(filtered, "gegl:invert-gamma", "invert")
        filtered.append_filter(invert)
        group = Gimp.GroupLayer.new(image, "group")
        image.insert_layer(group, None, 0)
        put_layer(image, "child", (0, 90, 0, 255), (120, 120, 30, 30), group)
        group.set_opacity(50)
        wanted = as_gimp_shows(image)
        for name in "ab":
            put_layer(image, name)
            put_path(image, name, level(197))

        self.assert_close(frames(image, inbetweens=1)[1][:190], wanted[:190], 1)
        self.assertEqual(len(filtered.get_filters()), 1)
        self.assertEqual(len(Gimp.get_images()), 2)

    def test_selected_layers_are_the_keys(self):
        image = levels(20, 100, 180)
        first, _, last = stack(image)
        found = inspect(image, keys="selected", drawables=[first, last])
        self.assertEqual([key["name"] for key in found["keys"]], ["a", "c"])


class Refusals(Case):
    def test_one_key(self):
        with self.assertRaisesRegex(Failure, "“a” is the only key.*Add Keyframe"):
            inbetween(levels(40))
        self.assertEqual(len(Gimp.get_images()), 1)

    def test_warnings_are_returned_or_refused(self):
        image = levels(40, 160)
        put_path(image, "c: arm", level(10))
        put_path(image, "b: leg")
        image.clean_all()
        lines = run("plug-in-inbetween", image=image, inbetweens=1)[1].splitlines()
        self.assertEqual(len(lines), 2)
        self.assertIn("“b: leg” is empty", lines[0])
        self.assertIn("“c: arm” belongs to no layer", lines[1])
        with self.assertRaisesRegex(Failure, "c: arm"):
            inbetween(image, strict=True, destination="this-image")
        self.assertFalse(image.is_dirty())
