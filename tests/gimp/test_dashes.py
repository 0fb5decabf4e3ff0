"""Dashes read from GIMP's own Stroke Path and vector layers. INBETWEEN_SHEETS is as in test_ink."""
import os
import tempfile
import unittest

import numpy
from gi.repository import Gio

from support import Gegl, Gimp, blank_image, frames, inspect, pixels, put_layer, put_path, run
from test_ink import BOX, WAVE, WHITE, ZIGZAG, InkCase, add_key, brush, fill, line, ring, shift

PRESETS = {"long": [9, 3], "medium": [6, 6], "short": [3, 9], "sparse dots": [1, 5] * 2,
           "dots": [1, 3] * 3, "dense dots": [1, 1] * 6, "stipples": [0.5, 0.5] * 12,
           "dash dot": [7, 2, 1, 2], "dash dot dot": [7, 1, 1, 1, 1, 1]}


class Dashes(InkCase):
    def dash(self, path, width, pattern, cap="BUTT", offset=0, **others):
        line(self.layer, path, width, cap=getattr(Gimp.CapStyle, cap),
             dashes=[float(length) for length in pattern], offset=offset, **others)

    def assert_dashed(self, within, label=""):
        """Pixels that only slide would make no jump either, but they cannot be exported as SVG."""
        image = self.image
        self.assert_no_jump(within, label)
        with self.subTest(label), tempfile.TemporaryDirectory() as folder:
            file = Gio.File.new_for_path(os.path.join(folder, "a.svg"))
            run("plug-in-inbetween-export", image=image, file=file, inbetweens=0)

    def test_presets_with_each_cap(self):
        for name, pattern in PRESETS.items():
            for cap in "BUTT", "ROUND", "SQUARE":
                self.dash(self.path(ZIGZAG), 4, pattern, cap)
                self.dash(self.path(ring(50, 140, 40), closed=True), 5, pattern, cap)
                self.dash(self.path([(110, 100), (180, 100), (180, 180), (110, 180)], closed=True),
                          3, pattern, cap)
                self.assert_dashed(0.05, f"{name} {cap}")

    def test_thin_and_thick(self):
        for width, within in (1, 0.15), (2, 0.08), (14, 0.03):
            self.dash(self.path(ZIGZAG), width, PRESETS["medium"])
            self.dash(self.path(WAVE), width, PRESETS["dots"], "ROUND")
            self.assert_dashed(within, f"{width} px")

    def test_a_pattern_and_an_offset_of_ones_own(self):
        self.dash(self.path(ZIGZAG), 5, [0, 1, 4, 2, 2], offset=1.5, color="#c00000", opacity=50)
        self.dash(self.path(WAVE), 7, [0.01, 2], "ROUND")
        self.assert_dashed(0.05)

    def test_on_fills_and_under_lines(self):
        self.start(WHITE)
        box = self.path(BOX, closed=True)
        fill(self.layer, box, "#ffcc00")
        self.dash(box, 4, PRESETS["dash dot"])
        self.dash(self.path(WAVE), 3, [3, 2], color="#c00000")
        line(self.layer, self.path(ZIGZAG), 6, "#0070c0")
        self.assert_dashed(0.03)

    def test_a_textured_brush_is_not_dashed(self):
        """Dashes would leave columns of the in-between empty."""
        Gimp.context_push()
        self.addCleanup(Gimp.context_pop)
        for name in "Chalk 01", "Acrylic 01", "Charcoal 01", "Oils 01", "Sponge 01", "Pencil 01":
            path = self.path([(20, 60), (180, 75)])
            brush(self.layer, path, 12, name=name)
            add_key(self.layer)
            shift(self.image.get_paths()[0], 0, 60)
            middle = frames(self.image, inbetweens=1, draw="strokes")[1][..., 3]
            with self.subTest(name):
                self.assertGreater(middle[:, 30:170].max(0).min(), 0)
            self.start()

    def test_unnamed_paths_go_to_the_layers_they_were_dashed_on(self):
        for pattern in "long", "medium", "short", "sparse dots":
            self.start()
            layers = [self.layer, put_layer(self.image, "second")]
            for self.layer, y in (layers[1], 150), (layers[0], 40):
                self.dash(put_path(self.image, "Unnamed", [(10, y), (190, y + 20)]), 4,
                          PRESETS[pattern])
            with self.subTest(pattern):
                self.assertEqual([key["paths"] for key in inspect(self.image)["keys"]],
                                 [["Unnamed #1"], ["Unnamed"]])


@unittest.skipUnless(hasattr(Gimp, "VectorLayer"), "needs GIMP 3.2")
class VectorLayers(InkCase):
    def test_dashes_are_the_layers(self):
        for pattern, offset in ([7, 2, 1, 2], 0), ([3, 1, 2], 1), ([0, 2, 3, 1], 0.5), ([9, 30], 0):
            image = blank_image()
            path = put_path(image, "a", [(20, 20), (80, 30), (30, 150)])
            layer = Gimp.VectorLayer.new(image, path)
            image.insert_layer(layer, None, 0)
            layer.set_enable_fill(False)
            layer.set_stroke_color(Gegl.Color.new("#336699"))
            layer.set_stroke_width(5)
            layer.set_stroke_cap_style(Gimp.CapStyle.ROUND)
            layer.set_stroke_dash_pattern([float(length) for length in pattern])
            layer.set_stroke_dash_offset(offset)
            layer.refresh()
            wanted = numpy.roll(pixels(layer), 50, axis=1)[..., 3]
            add_key(layer).transform_translate(100, 0)
            got = frames(image, inbetweens=1)[1][..., 3].astype(float)
            with self.subTest(pattern):
                self.assertLess(abs(got - wanted).sum() / wanted.sum(), 0.03)
