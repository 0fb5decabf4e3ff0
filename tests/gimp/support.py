"""What tests that run inside GIMP share: making images, calling procedures, reading pixels."""
import contextlib
import json
import os
import re
import tempfile
import unittest
from pathlib import Path

import gi
import numpy

gi.require_version("Gimp", "3.0")
gi.require_version("Gegl", "0.4")
from gi.repository import Gegl, Gimp, Gio  # noqa: E402

BYTES = "R'G'B'A u8"


class Failure(Exception):
    """A procedure returned an error."""


class Case(unittest.TestCase):
    """Gives each test a scratch folder, and closes its images."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        Gimp.context_set_defaults()

    def tearDown(self):
        for image in Gimp.get_images():
            image.delete()

    def assert_close(self, got, wanted, within):
        numpy.testing.assert_allclose(numpy.asarray(got, float), wanted, rtol=0, atol=within)


def run(name, **arguments):
    """Calls a procedure without a dialog, and returns the list of its return values."""
    procedure = Gimp.get_pdb().lookup_procedure(name)
    config = procedure.create_config()
    if config.find_property("run-mode"):
        config.set_property("run-mode", Gimp.RunMode.NONINTERACTIVE)
    for key, value in arguments.items():
        key = key.replace("_", "-")
        if isinstance(value, list):
            config.set_core_object_array(key, value)
        elif isinstance(value, Path):
            config.set_property(key, Gio.File.new_for_path(str(value)))
        else:
            config.set_property(key, Gegl.Color.new(value) if key.endswith("color") else value)
    status, *values = (lambda r: [r.index(i) for i in range(r.length())])(procedure.run(config))
    if status != Gimp.PDBStatusType.SUCCESS:
        raise Failure(Gimp.get_pdb().get_last_error())
    return values


def inbetween(image, **settings):
    return run("plug-in-inbetween", image=image, **settings)[0]


def inspect(image, position=0.5, **settings):
    return json.loads(
        run("plug-in-inbetween-inspect", image=image, position=float(position), **settings)[0])


def blank_image(width=200, height=200):
    return Gimp.Image.new(width, height, Gimp.ImageBaseType.RGB)


def put_layer(image, name, rgba=None, box=None, group=None):
    """A layer on top, as large as `box` (x, y, width, height), filled with a colour or array."""
    x, y, width, height = box or (0, 0, image.get_width(), image.get_height())
    layer = Gimp.Layer.new(image, name, width, height, Gimp.ImageType.RGBA_IMAGE, 100,
                           Gimp.LayerMode.NORMAL)
    layer.set_offsets(x, y)
    image.insert_layer(layer, group, 0)
    if rgba is not None:
        paint(layer, (0, 0, width, height), rgba)
    return layer


def paint(drawable, box, rgba):
    data = numpy.broadcast_to(numpy.asarray(rgba, numpy.uint8), (box[3], box[2], 4))
    buffer = drawable.get_buffer()
    buffer.set(Gegl.Rectangle.new(*box), BYTES, data.tobytes())
    buffer.flush()
    drawable.update(*box)


def put_path(image, name, *strokes, closed=False):
    """A path on top, with a stroke of straight segments for each list of (x, y)."""
    path = Gimp.Path.new(image, name)
    for points in strokes:
        values = [float(v) for point in points for v in 3 * tuple(point)]
        path.stroke_new_from_points(Gimp.PathStrokeType.BEZIER, values, closed)
    image.insert_path(path, None, 0)
    return path


def level(y):
    return [(40, y), (160, y)]


def levels(*heights, names=None):
    """An image whose keys are a level line at each height."""
    image = blank_image()
    for name, y in zip(names or "abcdefgh", heights):
        put_layer(image, name)
        put_path(image, name, level(y))
    return image


def with_document(image, text):
    """Stores the bytes as they are, unchecked."""
    image.attach_parasite(Gimp.Parasite.new("inbetween-document", 1, text))
    return image


def stored(image):
    return bytes(image.get_parasite("inbetween-document").get_data())


def reopened(image, folder):
    """The image after a trip through an XCF file."""
    run("gimp-xcf-save", image=image, file=folder / "trip.xcf")
    return run("gimp-xcf-load", file=folder / "trip.xcf")[0]


def stack(image):
    """The top-level layers, bottom first."""
    return image.get_layers()[::-1]


def names(items):
    return [item.get_name() for item in items]


def delays(image):
    return [int(re.search(r"(\d+)ms", name)[1]) for name in names(stack(image))]


def pixels(layer, encoding=BYTES, dtype=numpy.uint8):
    """The layer on its canvas, as rows of pixels."""
    image, (_, x, y) = layer.get_image(), layer.get_offsets()
    size = image.get_width(), image.get_height()
    data = layer.get_buffer().get(Gegl.Rectangle.new(-x, -y, *size), 1.0, encoding,
                                  Gegl.AbyssPolicy.NONE)
    return numpy.frombuffer(data, dtype).reshape(size[1], size[0], -1)


def frames(image, **settings):
    return [pixels(layer) for layer in stack(inbetween(image, **settings))]


def centre(picture):
    """The (x, y) at which a picture's alpha balances."""
    weight = picture[..., 3].astype(float)
    return [((axis + 0.5) * weight).sum() / weight.sum()
            for axis in numpy.indices(weight.shape)[::-1]]


def find_plug_in(name, or_zombie=False):
    """The id of the process by that name that this GIMP started, or None."""
    for file in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            number, _, rest = file.read_text().partition(" (")
            command, _, rest = rest.rpartition(") ")
            state, parent = rest.split()[:2]
            if command == name and (or_zombie or state != "Z") and int(parent) == os.getppid():
                return int(number)
    return None


def main():
    Gegl.init(None)
    tests = unittest.defaultTestLoader.loadTestsFromNames(os.environ["INBETWEEN_TESTS"].split())
    result = unittest.TextTestRunner(verbosity=2).run(tests)
    if not result.wasSuccessful() or result.testsRun == 0:
        raise RuntimeError("tests failed")
