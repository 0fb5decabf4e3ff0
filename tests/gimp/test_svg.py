"""Exported SVG files, as Chromium plays them, beside our own frames."""
import json
from xml.etree import ElementTree

import numpy
from PIL import Image

from exports import Case, chromium, drawn, hop, on_white, shading, squares, triangle
from habits import open_as_layers
from support import (Failure, Gegl, Gimp, Gio, blank_image, level, levels, put_layer, put_path,
                     run, stack)

SIDE, COLUMNS = 200, 6

PAGE = """<!DOCTYPE html><meta charset="utf-8">
<style>body {{ margin: 0; width: {width}px }} div {{ float: left; line-height: 0 }}</style>
{copies}
<script>onload = () => document.querySelectorAll("svg").forEach((svg, i) => {{
  svg.pauseAnimations();
  svg.setCurrentTime({times}[i] / 1000);
}})</script>"""


def watch(file, times):
    """What Chromium shows on a white page at each of those milliseconds."""
    markup = file.read_text(encoding="utf-8").partition("?>")[2]
    page, shot = file.with_name("page.html"), file.with_name("shot.png")
    page.write_text(PAGE.format(width=SIDE * COLUMNS, times=json.dumps(times),
                                copies=len(times) * f"<div>{markup}</div>"), encoding="utf-8")
    chromium(page, f"--window-size={SIDE * COLUMNS},{SIDE * (len(times) // COLUMNS + 2)}",
             "--virtual-time-budget=1000", f"--screenshot={shot}")
    with Image.open(shot) as png:
        screen = numpy.array(png.convert("RGB"), float)
    return [screen[SIDE * row:, SIDE * column:][:SIDE, :SIDE]
            for row, column in (divmod(i, COLUMNS) for i in range(len(times)))]


def blurred(picture):
    """Means of 4 x 4 pixels, in which the ways of smoothing an edge hardly differ."""
    return picture.reshape(SIDE // 4, 4, SIDE // 4, 4, 3).mean((1, 3))


def describe(image, **document):
    run("plug-in-inbetween-set-document", image=image,
        document=json.dumps({"version": 1, **document}))


class Svg(Case):
    def assert_plays(self, image, within=30, mean=1, **settings):
        """At each frame's very start, and just before its end on the second round."""
        file, frames = self.export(image, "a.svg", **settings), drawn(image, **settings)
        ElementTree.parse(file)
        ends = numpy.cumsum([delay for _, delay in frames]).tolist()
        times = [0] + ends[:-1] + [ends[-1] + end - 2 for end in ends]
        for time, seen, (wanted, _) in zip(times, watch(file, times), 2 * frames):
            error = abs(blurred(seen) - blurred(on_white(wanted)))
            self.assertLess(error.max(), within, f"at {time} ms")
            self.assertLess(error.mean(), mean, f"at {time} ms")
        return file

    def test_strokes_between_still_layers(self):
        image = hop(shading(), names=["a (120ms)", "b (360ms)", "c (80ms)"])
        put_layer(image, "shade (still)", (255, 128, 0, 255), (20, 130, 50, 30)).set_mode(
            Gimp.LayerMode.MULTIPLY)
        put_layer(image, "post (still)", (0, 90, 0, 255), (96, 20, 8, 150))
        self.assert_plays(image, 45, inbetweens=3, loop="cycle", fill_color="#ffd700")

    def test_strokes_that_come_and_go_holes_and_dots(self):
        image = blank_image()
        for name, x in ("a", 50), ("b", 110):
            put_layer(image, name)
            put_path(image, name, [(x - 40, 20), (x + 60, 20), (x + 60, 90), (x - 40, 90)],
                     triangle(x, 55), closed=True)
            put_path(image, name + ": dot", [(x, 120)])
        put_path(image, "b: extra", level(150), level(170))
        self.assert_plays(image, inbetweens=3, loop="ping-pong", fill_color="#87ceeb",
                          stroke_width=6.0)

    def test_a_fade_on_a_background(self):
        image = hop()
        stack(image)[1].set_opacity(25)
        self.assert_plays(image, 40, inbetweens=2, fill_color="black", background_color="#fffff0")

    def test_pressure_softness_caps_and_joins(self):
        image = blank_image()
        for name, x in ("a", 0), ("b", 40):
            put_layer(image, name)
            for part, y in ("swell", 20), ("soft", 80), ("sharp", 140):
                put_path(image, f"{name}: {part}", [(20 + x, y), (130 + x, y), (60 + x, y + 35)])
        styles = {"swell": {"width": 12, "pressure": [0, 1.5, 0.5], "color": "#c00000"},
                  "soft": {"width": 8, "softness": 2},
                  "sharp": {"width": 10, "cap": "square", "join": "miter"}}
        describe(image, styles=[{"path": f"{name}: {part}", **style}
                                for name in "ab" for part, style in styles.items()])
        self.assert_plays(image, inbetweens=1)

    def test_dashes(self):
        image = blank_image()
        for name, x in ("a", 0), ("b", 37):
            put_layer(image, name)
            for part, y in ("dots", 15), ("swell", 50), ("opening", 85):
                put_path(image, f"{name}: {part}", [(20, y), (130 + x, y), (60, y + 22)])
            put_path(image, f"{name}: box", [(50, 130), (120 + x, 130), (120 + x, 185), (20, 185),
                                             (20, 130)], closed=True)
        styles = {"dots": {"width": 7, "dashes": [0, 14], "dash-offset": 3},
                  "swell": {"width": 9, "cap": "butt", "dashes": [12, 7], "pressure": [0.3, 1.2]},
                  "box": {"width": 6, "cap": "butt", "dashes": [21, 9, 4, 9], "fill": "gold"}}
        describe(image, styles=[{"path": "b: opening", "width": 6, "dashes": [10, 16]}] + [
            {"path": f"{name}: {part}", **style}
            for name in "ab" for part, style in styles.items()])
        self.assertIn('stroke-dasharray="0 14"',
                      self.assert_plays(image, 45, inbetweens=3).read_text(encoding="utf-8"))

    def test_the_pieces_of_a_translucent_stroke_have_one_coat(self):
        image = blank_image()
        for name in "ab":
            put_layer(image, name)
        put_path(image, "a", [(20, 80), (180, 80)])
        put_path(image, "b", [(20, 120), (97, 120)], [(103, 120), (180, 120)])
        describe(image, styles=[{"path": name, "width": 24, "color": "#00000080"} for name in "ab"])
        (seen,) = watch(self.export(image, "a.svg", inbetweens=1), [
            drawn(image, inbetweens=1)[0][1] + 1])
        self.assertLess(abs(seen[92:108, 80:120] - seen[100, 50]).max(), 4)
        self.assertLess(seen[100, 50].max(), 200)

    def test_strokes_on_bones(self):
        image = levels(100, names="a")
        put_layer(image, "b")
        put_path(image, "a: bones", [(40, 100), (100, 100), (160, 100)])
        put_path(image, "b: bones", [(40, 100), (100, 100), (100, 40)])
        self.assert_plays(image, inbetweens=2)

    def test_inked_keys_in_multiply(self):
        image = hop(shading())
        Gimp.context_set_stroke_method(Gimp.StrokeMethod.LINE)
        Gimp.context_set_foreground(Gegl.Color.new("#ff8000"))
        for name in "abc":
            layer = image.get_layer_by_name(name)
            layer.edit_stroke_item(image.get_path_by_name(name))
            layer.set_mode(Gimp.LayerMode.MULTIPLY)
        self.assert_plays(image, inbetweens=1)

    def test_a_fill_by_the_nonzero_rule_and_over_its_outline(self):
        image = blank_image()
        for x in 20, 60:
            file = self.folder / f"key{x}.svg"
            file.write_text(
                '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">'
                f'<path d="M{x} 20h70v50h-70z M{x + 30} 40h70v50h-70z"/>'
                f'<path d="M{x} 120h70v50h-70z" fill="gold" stroke="blue" stroke-width="12" '
                'paint-order="stroke"/></svg>')
            open_as_layers(image, file)
            image.import_paths_from_file(Gio.File.new_for_path(str(file)), False, False)
        self.assert_plays(image, inbetweens=1)

    def test_papers_that_differ_cross_fade(self):
        """A browser's rounding may put a whole blend one level off."""
        image = hop()
        Gimp.context_set_stroke_method(Gimp.StrokeMethod.LINE)
        Gimp.context_set_foreground(Gegl.Color.new("black"))
        for name, paper in zip("abc", ["white", "#909090", "#d0d0d0"]):
            layer = image.get_layer_by_name(name)
            Gimp.context_set_background(Gegl.Color.new(paper))
            layer.fill(Gimp.FillType.BACKGROUND)
            layer.edit_stroke_item(image.get_path_by_name(name))
        self.assert_plays(image, 40, mean=2, inbetweens=2, loop="cycle")

    def test_the_camera_moves_strokes_and_still_layers(self):
        image = hop((200, 230, 255, 255))
        put_layer(image, "post (still)", (255, 255, 0, 255), (96, 20, 8, 150)).set_mode(
            Gimp.LayerMode.MULTIPLY)
        for name, corners in {"a": [(0, 100), (100, 100), (100, 200), (0, 200)],
                              "c": [(30, -40), (260, 10), (210, 240), (-20, 190)]}.items():
            put_path(image, name + ": camera", corners, closed=True)
        self.assert_plays(image, 64, inbetweens=2, fill_color="red")

    def test_pictures_and_strokes_with_transforms_and_parents(self):
        image = squares((20, 20), (60, 20))
        put_layer(image, "logo", (0, 0, 200, 255), (80, 90, 40, 20))
        put_layer(image, "line")
        put_path(image, "line", [(80, 130), (120, 130)])
        describe(image, duration=400, tracks=[
            {"name": "blink", "layers": ["key 0", "key 1"], "easing": "hold", "loop": "cycle",
             "end": 320},
            {"name": "logo", "layers": ["logo"], "start": 80, "transforms": [
                {"time": 80, "angle": 0, "scale": 1, "opacity": 1},
                {"time": 400, "x": 30, "angle": 100, "scale": [-1.5, 1.5], "opacity": 0.6}]},
            {"name": "line", "layers": ["line"], "parents": [{"time": 0, "track": "logo"}],
             "transforms": [{"time": 0, "angle": 0}, {"time": 80, "angle": 90}]}])
        file = self.assert_plays(image, 45, inbetweens=1)
        self.assertEqual(len(ElementTree.parse(file).findall(".//{*}image")), 3)

    def test_played_once_it_stays_on_its_last_frame(self):
        image = hop()
        (seen,) = watch(self.export(image, "a.svg", repeat=False), [9500])
        self.assert_close(blurred(seen), blurred(on_white(drawn(image)[-1][0])), 30)

    def test_names_stay_text(self):
        name = "</path><script>alert(1)</script>\"'&amp; ]]> \x01"
        root = ElementTree.parse(self.export(levels(40, 160, names=[name, "b"]), "<&>.svg"))
        self.assertEqual(root.findall(".//{*}script"), [])
        self.assertEqual(root.find("{*}title").text, "<&>")
        self.assertEqual(root.find(".//{*}path").get("data-name"), name.replace("\x01", " "))

    def test_moving_pixels_are_refused(self):
        posed = squares((40, 95))
        put_layer(posed, "pose")
        for name, end in ("key 0", (100, 100)), ("pose", (45, 40)):
            put_path(posed, name + ": bones", [(45, 100), end])
        for image in squares((20, 20), (90, 20)), posed:
            with self.assertRaisesRegex(Failure, "in-betweens of pixels.*“key 0”.*GIF"):
                self.export(image, "a.svg")
        self.assertEqual(list(self.folder.iterdir()), [])
