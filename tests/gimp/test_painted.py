"""Keys that are only pixels, made with GIMP's own text and transform tools."""
import math

import numpy

from habits import duplicate, photograph, write
from support import (Case, Gimp, blank_image, centre, frames, inbetween, pixels, put_layer,
                     put_path, run, stack)


def transformed(layer, degrees=0, across=1, down=None, by=(0, 0)):
    """A copy on top, scaled and turned about the middle of the layer, and moved."""
    _, x, y = layer.get_offsets()
    x, y = x + layer.get_width() / 2, y + layer.get_height() / 2
    return duplicate(layer).transform_2d(x, y, across, down or across, math.radians(degrees),
                                         x + by[0], y + by[1])


def premultiplied(picture):
    return numpy.dstack([picture[..., :3] * (picture[..., 3:] / 255), picture[..., 3]])


def shape_of(picture):
    """The length and height of a line of text, as standard deviations, and its angle."""
    y, x = numpy.nonzero(picture[..., 3])
    spread = numpy.cov(x, y, aweights=picture[y, x, 3])
    angle = math.atan2(2 * spread[0, 1], spread[0, 0] - spread[1, 1]) / 2
    return (*numpy.sqrt(numpy.linalg.eigvalsh(spread))[::-1], math.degrees(angle))


def edge_strength(picture):
    return sum((numpy.diff(picture[..., 3] / 255, axis=axis) ** 2).sum() for axis in (0, 1))


def colors(picture):
    return {tuple(color) for color in picture[picture[..., 3] > 0]}


class Text(Case):
    def setUp(self):
        super().setUp()
        self.image = blank_image(640, 400)
        self.text = write(self.image, "Hello, world", 36, 20, 60, "navy")

    def middle(self, **settings):
        return frames(self.image, inbetweens=1, strict=True, **settings)[1]

    def test_a_moved_copy_keeps_every_pixel(self):
        duplicate(self.text, 300, 200)
        self.assert_close(premultiplied(self.middle()),
                          numpy.roll(premultiplied(pixels(self.text)), (100, 150), (0, 1)), 0.01)

    def test_a_turned_copy_turns_and_stays_sharp(self):
        copy = transformed(self.text, 70, by=(380, 160))
        got, key = self.middle(), pixels(self.text)
        self.assert_close(shape_of(got), numpy.add(shape_of(key), (0, 0, 35)), 0.15)
        self.assert_close(centre(got), numpy.add(centre(key), centre(pixels(copy))) / 2, 0.1)
        self.assertGreater(edge_strength(got), 0.95 * edge_strength(pixels(copy)))

    def test_a_squashed_copy_squashes(self):
        transformed(self.text, 0, 1.8, 0.5, by=(200, 200))
        length, height, _ = shape_of(pixels(self.text))
        self.assert_close(shape_of(self.middle())[:2], (1.4 * length, 0.75 * height), 0.2)

    def test_a_flipped_copy_narrows(self):
        duplicate(self.text).transform_flip_simple(Gimp.OrientationType.HORIZONTAL, True, 0)
        got = frames(self.image, inbetweens=3, strict=True)[1]
        self.assert_close(shape_of(got)[0], shape_of(pixels(self.text))[0] / 2, 0.2)

    def test_another_font_size_grows_as_one_word(self):
        copy = duplicate(self.text, 40, 150)
        copy.set_font_size(64, Gimp.Unit.pixel())
        got = self.middle()
        ends = [shape_of(pixels(layer))[0] for layer in (self.text, copy)]
        self.assert_close(shape_of(got)[0], numpy.mean(ends), 0.5)
        self.assertGreater(edge_strength(got), edge_strength(pixels(self.text)))

    def test_words_that_change_places_stay_whole(self):
        self.text.set_text("Hello\nworld")
        duplicate(self.text, 300, 0).set_text("world\nHello")
        start, early = frames(self.image, inbetweens=9, keys="all", strict=True)[:2]
        columns = [picture[..., 3].sum(0) / 255 for picture in (start, early)]
        self.assert_close(columns[1], numpy.roll(columns[0], 30), 1)


class Photos(Case):
    def setUp(self):
        super().setUp()
        self.image = blank_image(400, 200)
        self.photo = put_layer(self.image, "photo.jpg", photograph((400, 200)))

    def expected(self, degrees, zoom):
        halfway = transformed(self.photo, degrees / 2, math.sqrt(zoom))
        picture = pixels(halfway)
        self.image.remove_layer(halfway)
        return picture

    def test_zoomed_and_turned_whether_clipped_or_not(self):
        for resize in Gimp.TransformResize.ADJUST, Gimp.TransformResize.CLIP:
            for degrees, zoom in (12, 1.8), (-40, 0.7):
                with self.subTest(resize=resize, zoom=zoom):
                    Gimp.context_set_transform_resize(resize)
                    wanted = self.expected(degrees, zoom)
                    copy = transformed(self.photo, degrees, zoom)
                    got = frames(self.image, inbetweens=1, strict=True)[1]
                    self.image.remove_layer(copy)
                    self.assertLess(abs(premultiplied(got) - premultiplied(wanted)).mean(), 3)

    def test_two_rectangles_are_a_camera(self):
        wanted = self.expected(0, 4)
        for name, box in ("camera", (0, 0, 400, 200)), ("camera 2", (150, 75, 100, 50)):
            x, y, width, height = box
            put_path(self.image, name, [(x, y), (x + width, y), (x + width, y + height),
                                        (x, y + height)], closed=True)
        first, middle, _ = frames(self.image, inbetweens=1, strict=True)
        self.assert_close(first, pixels(self.photo), 0)
        self.assertLess(abs(premultiplied(middle) - wanted).mean(), 3)


class Camera(Case):
    def test_kept_paths_lie_on_the_frames(self):
        image = blank_image()
        for name, side in ("a", 200), ("b", 100):
            put_layer(image, name)
            put_path(image, name, [(20, 40), (80, 40)])
            put_path(image, f"{name}: camera", [(0, 0), (side, 0), (side, side), (0, side)],
                     closed=True)
        out = inbetween(image, inbetweens=1, keep_paths=True)
        path = out.get_paths()[0]
        points = path.stroke_get_points(path.get_strokes()[0])[1]
        self.assert_close(points[2:4] + points[-4:-2], (40, 80, 160, 80), 0.01)


class PixelArt(Case):
    def setUp(self):
        super().setUp()
        inks = numpy.array([(20, 10, 40, 255), (250, 60, 80, 255), (60, 200, 250, 255)])
        self.image = blank_image(64, 32)
        put_layer(self.image, "sky", (250, 240, 200, 255))
        sprite = inks[numpy.random.default_rng(1).integers(0, 3, (12, 10))]
        first = put_layer(self.image, "hero", sprite, (4, 9, 10, 12))
        duplicate(first, 41, 3).transform_rotate_simple(Gimp.RotationType.DEGREES90, True, 0, 0)

    def test_an_indexed_image_keeps_its_palette(self):
        self.image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE,
                                   16, False, False, "")
        out, warnings = run("plug-in-inbetween", image=self.image, inbetweens=6, pixel_art=True)
        self.assertEqual((out.get_base_type(), warnings), (Gimp.ImageBaseType.INDEXED, ""))
        palettes = [[color.get_rgba() for color in image.get_palette().get_colors()]
                    for image in (self.image, out)]
        self.assertEqual(*palettes)
        for layer in stack(out):
            self.assertEqual(len(colors(pixels(layer))), 4)

    def test_a_turn_adds_no_colors(self):
        shots = frames(self.image, inbetweens=6, pixel_art=True, strict=True)
        for shot in shots:
            self.assertEqual(colors(shot), colors(shots[0]))
            self.assert_close((shot[..., 1] != 240).sum(), 120, 6)
