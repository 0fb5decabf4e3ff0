"""Strokes in a real image: steered by the document, and imported from SVG."""
import json

from support import Case, Gio, blank_image, frames, inspect, level, put_layer, put_path, run

# A washer and a block. The second key draws them in another order, from other corners.
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">
<path fill-rule="evenodd" d="{}"/></svg>"""
BEFORE = "M20 20h60v60h-60z M40 40h20v20h-20z M20 140h40v20h-40z"
AFTER = "M160 160v-20h-40v20z M160 60h-20v-20h20z M180 20h-60v60h60z"


def put(image, **members):
    run("plug-in-inbetween-set-document", image=image,
        document=json.dumps({"version": 1, **members}))


def drawn(**keys):
    image = blank_image()
    for name, strokes in keys.items():
        put_layer(image, name)
        put_path(image, name, *strokes)
    return image


def partners(image):
    return {s["from"]["stroke"]: s["to"]["stroke"] for s in inspect(image)["strokes"]}


def ends(image, position):
    points = inspect(image, position)["strokes"][0]["points"]
    return [points[0], points[-1]]


class Strokes(Case):
    def test_a_forced_pair_overrides(self):
        image = drawn(a=[level(40), level(150)], b=[level(160), level(50)])
        self.assertEqual(partners(image), {0: 1, 1: 0})
        put(image, pairs=[{"from": {"path": "a", "stroke": 0}, "to": {"path": "b", "stroke": 0}}])
        self.assertEqual(partners(image), {0: 0, 1: 1})

    def test_turns_belong_to_their_gap(self):
        image = drawn(a=[level(60)], b=[level(100)], c=[level(140)])
        put(image, keys=[{"layer": "b", "turns": 1}])
        self.assert_close(ends(image, 0.25), level(70), 0.05)
        self.assert_close(ends(image, 1.25), [(100, 50), (100, 170)], 0.05)

    def test_shapes_from_svg_keep_their_holes(self):
        image = blank_image()
        for name, outlines in ("a", BEFORE), ("b", AFTER):
            file = self.folder / f"{name}.svg"
            file.write_text(SVG.format(outlines))
            put_layer(image, name)
            _, paths = image.import_paths_from_file(Gio.File.new_for_path(str(file)), True, False)
            paths[0].set_name(name)
        middle = frames(image, inbetweens=1, fill_color="red", stroke_width=0.0)[1]
        self.assert_close(middle[..., 3].sum() / 255, 60 * 60 - 20 * 20 + 40 * 20, 2)
        self.assertEqual(middle[50, 100, 3], 0)
        for x, y in (75, 25), (125, 75), (90, 150):
            self.assertEqual(list(middle[y, x]), [255, 0, 0, 255])
