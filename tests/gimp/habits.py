"""What a user does in GIMP, by GIMP's own commands, for the tests of how images are read.

With INBETWEEN_SHEETS set to a folder, the frames that each test looks at are saved there.
"""
import math
import os
from pathlib import Path

import numpy
from PIL import Image, ImageDraw

from language import in_english
from support import (Case, Gegl, Gimp, Gio, blank_image, frames, inspect, put_layer, put_path,
                     stack)

WIDTH, HEIGHT = SIZE = 320, 200
WHITE = (255, 255, 255, 255)


def new_file(size=SIZE):
    """File > New: a white Background with no alpha channel."""
    image = blank_image(*size)
    layer = Gimp.Layer.new(image, "Background", *size, Gimp.ImageType.RGB_IMAGE, 100,
                           Gimp.LayerMode.NORMAL)
    layer.fill(Gimp.FillType.WHITE)
    image.insert_layer(layer, None, 0)
    return image


def duplicate(item, x=0, y=0):
    """Duplicate, and then Move."""
    image, copy = item.get_image(), item.copy()
    insert = image.insert_path if isinstance(item, Gimp.Path) else image.insert_layer
    insert(copy, None, image.get_item_position(item))
    return move(copy, x, y)


def move(item, x, y):
    return item.transform_translate(x, y) if x or y else item


def write(image, text, size, x, y, color="black"):
    Gimp.context_set_foreground(Gegl.Color.new(color))
    layer = Gimp.TextLayer.new(image, text, Gimp.context_get_font(), size, Gimp.Unit.pixel())
    image.insert_layer(layer, None, 0)
    layer.set_color(Gegl.Color.new(color))
    layer.set_offsets(x, y)
    return layer


def stroke_path(layer, path, width=4, color="black"):
    Gimp.context_set_foreground(Gegl.Color.new(color))
    Gimp.context_set_stroke_method(Gimp.StrokeMethod.LINE)
    Gimp.context_set_line_width(width)
    layer.edit_stroke_item(path)


def fill_ellipse(layer, box, color):
    image = layer.get_image()
    Gimp.context_set_foreground(Gegl.Color.new(color))
    image.select_ellipse(Gimp.ChannelOps.REPLACE, *box)
    layer.edit_fill(Gimp.FillType.FOREGROUND)
    Gimp.Selection.none(image)
    return layer


def open_as_layers(image, file):
    layers = Gimp.file_load_layers(Gimp.RunMode.NONINTERACTIVE, image,
                                   Gio.File.new_for_path(str(file)))
    for layer in layers:
        image.insert_layer(layer, None, 0)
    return layers[0]


def open_file(file):
    return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(str(file)))


def ring(x, y, radius):
    return [(x + radius * math.cos(i * math.pi / 12), y + radius * math.sin(i * math.pi / 12))
            for i in range(24)]


def stick_figure(x, swing=0):
    """The points of its head, body, arms and legs."""
    return [ring(x, 45, 15), [(x, 60), (x, 120)],
            [(x - 30, 95 - swing), (x, 75), (x + 30, 95 + swing)],
            [(x - 20 - swing, 175), (x, 120), (x + 20 + swing, 175)]]


def draw_paths(image, strokes, layer=None):
    """An unnamed path for each stroke, stroked onto the layer if there is one."""
    paths = [put_path(image, "Unnamed", points, closed=len(points) > 20) for points in strokes]
    for path in paths if layer else []:
        stroke_path(layer, path)
    return paths


def drawn(draw, ground=(0, 0, 0, 0), size=SIZE):
    """An anti-aliased picture. `draw` gets a pen, and a function that scales points for it."""
    large = Image.new("RGBA", (3 * size[0], 3 * size[1]), ground)
    draw(ImageDraw.Draw(large), lambda points: [(3 * x, 3 * y) for x, y in points])
    return numpy.array(large.resize(size, Image.BOX))


def fish(x, y=100, ground=(0, 0, 0, 0), tail=0, size=SIZE):
    def draw(pen, at):
        pen.polygon(at([(x - 15, y), (x - 42, y - 18 + tail), (x - 42, y + 18 + tail)]), "#d42")
        pen.ellipse(at([(x - 25, y - 17), (x + 30, y + 17)]), "#f92")
        pen.ellipse(at([(x + 12, y - 8), (x + 20, y)]), "#124")
    return drawn(draw, ground, size)


def photograph(size=SIZE):
    blots = numpy.random.default_rng(1).integers(30, 200, (12, 18, 3), numpy.uint8)
    return numpy.array(Image.fromarray(blots).resize(size, Image.BICUBIC).convert("RGBA"))


def figure_on(image, name, x, swing=0):
    """A stick figure that is only pixels."""
    def draw(pen, at):
        for points in stick_figure(x, swing):
            pen.line(at(points + points[:len(points) > 20]), "black", 12, "curve")
    return put_layer(image, name, drawn(draw))


def over_white(picture):
    alpha = picture[..., 3:] / 255
    return picture[..., :3] * alpha + 255 * (1 - alpha)


def middle_of(mask):
    """The (x, y) of the middle of the pixels that are set."""
    return [axis.mean() + 0.5 for axis in numpy.nonzero(mask)[::-1]]


def having(picture, color):
    return (abs(picture[..., :3].astype(int) - color).max(2) < 30) & (picture[..., 3] > 200)


class Habit(Case):
    def assert_read(self, image, roles, warning=None, **settings):
        """`roles` has a letter for each layer from the bottom: Key, Still or Ignored. There must be
        no warning but the one that matches `warning`. Returns what inspect does."""
        found = inspect(image, **settings)
        self.assertEqual("".join(layer["role"][0].upper() for layer in found["layers"]), roles,
                         found["layers"])
        self.assertTrue(all(item["reason"] for item in found["layers"] + found["paths"]))
        if warning:
            self.assertRegex("\n".join(map(in_english, found["warnings"])), warning)
        else:
            self.assertEqual(found["warnings"], [])
        return found

    def shoot(self, image, inbetweens=1, **settings):
        shots = frames(image, inbetweens=inbetweens, **settings)
        if "INBETWEEN_SHEETS" in os.environ:
            self.sheets = getattr(self, "sheets", 0) + 1
            Image.fromarray(numpy.hstack(shots[:9])).save(
                Path(os.environ["INBETWEEN_SHEETS"]) / f"{self.id()}-{self.sheets}.png")
        return shots

    def assert_like(self, got, wanted, within=8):
        """The mean error, in levels of 255, where either differs from the wanted one's corner."""
        got, wanted = over_white(got), over_white(wanted)
        marked = (abs(got - wanted[0, 0]) + abs(wanted - wanted[0, 0])).max(2) > 12
        self.assertLess(abs(got - wanted).mean(2)[marked].mean(), within)

    def flattened(self, image, *visible):
        """What GIMP shows with just the layers at those places in the stack visible."""
        copy = image.duplicate()
        for place, layer in enumerate(stack(copy)):
            layer.set_visible(place in visible)
        buffer = Gimp.Layer.new_from_visible(copy, copy, "all").get_buffer()
        data = buffer.get(buffer.get_extent(), 1.0, "R'G'B'A u8", Gegl.AbyssPolicy.NONE)
        return numpy.frombuffer(data, numpy.uint8).reshape(image.get_height(), -1, 4)
