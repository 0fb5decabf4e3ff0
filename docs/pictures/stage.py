"""Builds a scene in GIMP from its script, and takes pictures of its keys and frames."""
import json
import tempfile
from pathlib import Path

from PIL import Image

import support
from support import Gimp, run

HERE = Path(__file__).resolve().parent
EXAMPLES, IMAGES = HERE.parents[1] / "examples", HERE.parent / "images"


def build(script, stem):
    """The image that a script draws. Any files that it writes start with `stem`."""
    before = Gimp.get_images()
    files = [*sorted(EXAMPLES.glob("lib/*.scm")), HERE / "scenes/props.scm", script]
    run("plug-in-script-fu-eval",
        script=f"(script-fu-use-v3) (define output-stem {quoted(stem)})"
        + "".join(f"(load {quoted(file)})" for file in files))
    (image,) = (image for image in Gimp.get_images() if image not in before)
    return image


def quoted(path):
    return json.dumps(str(path), ensure_ascii=False)


def scene(name):
    return build(HERE / f"scenes/{name}.scm", "")


def example(name, folder=None):
    """With a folder, the example's XCF and GIF are left there."""
    with tempfile.TemporaryDirectory() as scratch:
        return build(EXAMPLES / f"{name}.scm", Path(folder or scratch) / name)


def film(image, **settings):
    """The frames that the plug-in makes, with no warning."""
    frames = support.inbetween(image, strict=True, **settings)
    pictures = [Image.fromarray(support.pixels(layer)) for layer in support.stack(frames)]
    frames.delete()
    return pictures


def showing(image, *layers):
    """The image with only the layers whose names start so."""
    copy = image.duplicate()
    for layer in copy.get_layers():
        layer.set_visible(layer.get_name().startswith(layers))
    picture = Image.fromarray(support.pixels(copy.flatten()))
    copy.delete()
    return picture


def lines(image, name):
    """Each stroke of a path, as points along it."""
    path = image.get_path_by_name(name)
    values = [path.stroke_interpolate(stroke, 0.5)[0] for stroke in path.get_strokes()]
    return [list(zip(v[::2], v[1::2])) for v in values]


def anchors(image, name):
    path = image.get_path_by_name(name)
    values = [path.stroke_get_points(stroke)[1] for stroke in path.get_strokes()]
    return [point for v in values for point in zip(v[2::6], v[3::6])]
