"""Style read from GIMP's own Stroke Path, Fill Path and vector layers.

With INBETWEEN_SHEETS set to a folder, each comparison is saved there as ink, our frame and their
difference side by side, and its figure is printed.
"""
import math
import os
import unittest
from pathlib import Path

import numpy
from PIL import Image

from support import (Case, Gegl, Gimp, blank_image, centre, frames, inspect, level, names, paint,
                     pixels, put_layer, put_path, run, stack)

WHITE = (255, 255, 255, 255)
ZIGZAG = [(25, 60), (70, 25), (95, 70), (170, 35)]
WAVE = [(20 + 4 * i, 130 + 35 * math.sin(i / 5)) for i in range(41)]
BOX = [(40.3, 50.6), (150, 35), (165, 160), (55, 150)]


def ring(x, y, radius):
    return [(x + radius * math.cos(i * math.pi / 24), y + radius * math.sin(i * math.pi / 24))
            for i in range(48)]


def use(color, opacity):
    Gimp.context_set_defaults()
    Gimp.context_set_foreground(Gegl.Color.new(color))
    Gimp.context_set_opacity(opacity)


def line(layer, path, width, color="black", opacity=100, cap=Gimp.CapStyle.BUTT,
         join=Gimp.JoinStyle.MITER, dashes=(), offset=0):
    use(color, opacity)
    Gimp.context_set_stroke_method(Gimp.StrokeMethod.LINE)
    Gimp.context_set_line_width(width)
    Gimp.context_set_line_cap_style(cap)
    Gimp.context_set_line_join_style(join)
    Gimp.context_set_line_dash_pattern(dashes)
    Gimp.context_set_line_dash_offset(offset)
    layer.edit_stroke_item(path)


def brush(layer, path, size, color="black", opacity=100, tool="gimp-paintbrush", dynamics=None,
          name=None):
    use(color, opacity)
    Gimp.context_set_stroke_method(Gimp.StrokeMethod.PAINT_METHOD)
    Gimp.context_set_paint_method(tool)
    if name:
        Gimp.context_set_brush(Gimp.Brush.get_by_name(name))
    Gimp.context_set_brush_size(size)
    Gimp.context_enable_dynamics(bool(dynamics))
    Gimp.context_set_emulate_brush_dynamics(bool(dynamics))
    # The pencil may keep the last dynamics when they are off. Unless emulated, these do nothing.
    Gimp.context_set_dynamics_name(dynamics or "Pressure Size")
    layer.edit_stroke_item(path)


def fill(layer, path, color, opacity=100):
    """Fill Path has no procedure. It scan-converts the path just as Path to Selection does."""
    use(color, opacity)
    layer.get_image().select_item(Gimp.ChannelOps.REPLACE, path)
    layer.edit_fill(Gimp.FillType.FOREGROUND)
    Gimp.Selection.none(layer.get_image())


def add_key(layer):
    return run("plug-in-inbetween-add-key", image=layer.get_image(), drawables=[layer])[0]


def shift(path, x, y):
    for stroke in path.get_strokes():
        path.stroke_translate(stroke, x, y)


def on_white(picture):
    alpha = picture[..., 3:] / 255
    return 255 * ((picture[..., :3] / 255) ** 2.2 * alpha + 1 - alpha) ** (1 / 2.2)


class InkCase(Case):
    paper = None

    def setUp(self):
        super().setUp()
        self.start()

    def start(self, paper=None):
        self.image = blank_image()
        self.layer = put_layer(self.image, "key 1", paper or self.paper)

    def path(self, *strokes, closed=False):
        return put_path(self.image, f"key 1: p{len(self.image.get_paths())}x", *strokes,
                        closed=closed)

    def assert_no_jump(self, within, label=""):
        """Compares the key with its strokes as they pass halfway between a step back and on.

        The figure is the difference over white, as a share of all that the ink differs from white.
        """
        ink = on_white(pixels(self.layer))
        for step in -40, 40:
            before = set(names(self.image.get_paths()))
            add_key(self.layer).set_name(f"key {step + 50}")
            for path in self.image.get_paths():
                if path.get_name() not in before:
                    path.set_name(path.get_name().replace("key 2", f"key {step + 50}"))
                    shift(path, step, 0)
        ours = on_white(frames(self.image, inbetweens=1, motion="straight")[3])
        jump = abs(ours - ink).sum() / (255 - ink).sum()
        if os.environ.get("INBETWEEN_SHEETS"):
            name = f"{self.id().split('.', 1)[1]} {label}".strip()
            print(f"JUMP {name}: {100 * jump:.1f}%")
            Image.fromarray(numpy.hstack([ink, ours, 255 - abs(ours - ink)]).astype("uint8")).save(
                Path(os.environ["INBETWEEN_SHEETS"], name + ".png"))
        self.start()
        with self.subTest(label):
            self.assertLess(jump, within)


class OnTransparency(InkCase):
    def test_lines(self):
        for width, within in (0.5, 0.25), (1, 0.15), (2, 0.08), (6, 0.03), (20, 0.02):
            line(self.layer, self.path(ZIGZAG, WAVE), width, "#204080")
            self.assert_no_jump(within, f"{width} px")

    def test_caps_and_joins(self):
        for cap, join in ("ROUND", "ROUND"), ("SQUARE", "BEVEL"), ("ROUND", "MITER"):
            line(self.layer, self.path(ZIGZAG), 16, cap=getattr(Gimp.CapStyle, cap),
                 join=getattr(Gimp.JoinStyle, join))
            self.assert_no_jump(0.015, f"{cap} {join}")

    def test_pencil(self):
        for size, within in (1, 0.8), (4, 0.2), (12, 0.08):
            brush(self.layer, self.path(ZIGZAG, WAVE), size, "#a02000", tool="gimp-pencil")
            self.assert_no_jump(within, f"{size} px")

    def test_soft_brush(self):
        for size, within in (3, 0.3), (10, 0.06), (30, 0.07), (51, 0.09):
            brush(self.layer, self.path(ZIGZAG, WAVE), size, "#006030")
            self.assert_no_jump(within, f"{size} px")

    def test_brush_dynamics(self):
        for dynamics, within in ("Pressure Size", 0.1), ("Pressure Opacity", 0.22), \
                ("Basic Dynamics", 0.35):
            brush(self.layer, self.path(ZIGZAG, WAVE), 14, dynamics=dynamics)
            self.assert_no_jump(within, dynamics)

    def test_translucent_ink(self):
        fill(self.layer, self.path(BOX, closed=True), "#ffcc00", 60)
        fill(self.layer, self.path(ring(150, 150, 40), closed=True), "#00a0ff", 40)
        line(self.layer, self.path(ZIGZAG, WAVE), 9, "#c00000", 50)
        self.assert_no_jump(0.03)

    def test_fill_with_a_hole_and_an_island(self):
        for width in 0, 1, 5:
            path = self.path(ring(100, 100, 30), BOX, ring(100, 100, 12), closed=True)
            fill(self.layer, path, "#e08030")
            if width:
                line(self.layer, path, width)
            self.assert_no_jump(0.02, f"outline {width} px")

    def test_fill_of_an_open_stroke(self):
        path = self.path(BOX)
        fill(self.layer, path, "#80c0ff")
        line(self.layer, path, 4)
        self.assert_no_jump(0.02)

    def test_fill_after_the_outline(self):
        path = self.path(BOX, closed=True)
        line(self.layer, path, 10)
        fill(self.layer, path, "#e08030")
        self.assert_no_jump(0.04)

    def test_strokes_of_one_path_differ(self):
        strokes = [[(20, 40 + 12 * i), (180, 30 + 16 * i)] for i in range(5)] + [WAVE]
        for i, stroke in enumerate(strokes):
            alone = self.path(stroke)
            line(self.layer, alone, 2 + 2 * i, ["red", "black", "#0070c0"][i % 3])
            self.image.remove_path(alone)
        self.path(*strokes)
        self.assert_no_jump(0.03)

    def test_strokes_that_run_close_and_touch(self):
        line(self.layer, self.path(*[[(20, 20 + 5 * i), (180, 20 + 9 * i)] for i in range(6)],
                                   [(100, 20), (100, 190)], [(20, 150), (100, 150)]), 5)
        self.assert_no_jump(0.03)

    def face(self):
        return [(self.path(ring(45, 90, 22), ring(155, 90, 22), closed=True), "#d09060", 3),
                (self.path(ring(100, 100, 62), closed=True), "#f0c090", 4),
                (self.path(ring(78, 85, 14), ring(122, 85, 14), closed=True), "white", 2),
                (self.path(ring(80, 87, 5), ring(124, 87, 5), closed=True), "#203080", 0),
                (self.path([(70, 125), (100, 140), (130, 125)]), None, 3)]

    def test_paths_in_any_order(self):
        for label, order in ("as stacked", 1), ("in reverse", -1):
            parts = self.face()
            for path, color, width in parts:
                if color:
                    fill(self.layer, path, color)
                if width:
                    line(self.layer, path, width, "#301000")
                if order < 0:
                    self.image.lower_item_to_bottom(path)
            self.assert_no_jump(0.03, label)

    def test_a_path_that_was_never_inked(self):
        self.path(ring(100, 100, 90), closed=True)
        fill(self.layer, self.path(BOX, closed=True), "#e08030")
        self.path(WAVE, ring(100, 80, 15))
        line(self.layer, self.path(ZIGZAG), 4)
        self.assert_no_jump(0.02)

    def test_off_the_canvas(self):
        path = self.path(ring(190, 20, 60), ring(0, 150, 30), closed=True)
        fill(self.layer, path, "#80c040")
        line(self.layer, path, 5)
        self.assert_no_jump(0.02)

    def test_dots(self):
        brush(self.layer, self.path([(50.5, 50.5)], [(120, 80), (121, 80)], WAVE), 16)
        self.assert_no_jump(0.08)


class OnPaper(OnTransparency):
    paper = WHITE


class Workflows(InkCase):
    def test_stroke_once_then_move_anchors(self):
        line(self.layer, put_path(self.image, "key 1", level(30)), 8, "red")
        for name in "key 2", "key 3":
            self.layer = add_key(self.layer)
            shift(self.image.get_path_by_name(name), 0, 60)
        shots = frames(self.image, inbetweens=1)
        self.assert_close([centre(shot)[1] for shot in shots], [30, 60, 90, 120, 150], 0.1)
        self.assert_close([shot[:, 100, 3].sum() / 255 for shot in shots], 8, 0.1)
        self.assertEqual(tuple(shots[3][120, 100]), (255, 0, 0, 255))

    def test_unnamed_paths_go_to_the_layers_they_were_stroked_on(self):
        paint(self.layer, (0, 0, 200, 200), WHITE)
        for layer, y in (self.layer, 120), (put_layer(self.image, "second"), 170):
            for stroke in ring(100, 50, 30), level(y):
                brush(layer, put_path(self.image, "Unnamed", stroke), 8)
        self.assertEqual([key["paths"] for key in inspect(self.image)["keys"]],
                         [["Unnamed", "Unnamed #1"], ["Unnamed #2", "Unnamed #3"]])
        middle = frames(self.image, inbetweens=1)[1]
        self.assert_close(middle[[120, 145, 170], 100], [WHITE, (0, 0, 0, 255), WHITE], 40)


@unittest.skipUnless(hasattr(Gimp, "VectorLayer"), "needs GIMP 3.2")
class VectorLayers(Case):
    def setUp(self):
        super().setUp()
        self.image = blank_image()

    def vector_layer(self, name, group=None):
        path = put_path(self.image, name, [(20, 20), (80, 20), (80, 80), (20, 80)], closed=True)
        layer = Gimp.VectorLayer.new(self.image, path)
        self.image.insert_layer(layer, group, 0)
        layer.set_fill_color(Gegl.Color.new("#ffcc00"))
        layer.set_stroke_color(Gegl.Color.new("#336699"))
        layer.refresh()
        return layer

    def assert_slides(self, first, second):
        wanted = numpy.roll(pixels(first), 50, axis=1)
        second.transform_translate(100, 0)
        self.assert_close(on_white(frames(self.image, inbetweens=1)[1]), on_white(wanted), 60)
        self.assertEqual(len(inspect(self.image)["strokes"]), 1)
        self.assertEqual(inspect(self.image)["warnings"], [])

    def test_add_keyframe_gives_one_new_path(self):
        layer = self.vector_layer("box")
        copy = add_key(layer)
        self.assertEqual(names(self.image.get_paths()), ["box 2", "box"])
        self.assertEqual(copy.get_path().get_name(), "box 2")
        self.assert_slides(layer, copy)

    def test_width_in_millimetres_and_no_fill(self):
        layer = self.vector_layer("box")
        self.image.set_resolution(254, 254)
        layer.set_stroke_width_unit(Gimp.Unit.mm())
        layer.set_stroke_width(1.2)
        layer.set_stroke_join_style(Gimp.JoinStyle.BEVEL)
        layer.set_enable_fill(False)
        layer.refresh()
        shift(add_key(layer).get_path(), 100, 0)
        # Not compared with the layer, which GIMP 3.2.6 crops as if the width were in pixels.
        alpha = frames(self.image, inbetweens=1)[1][..., 3]
        self.assert_close(alpha[:, 100].sum() / 255, 2 * 12, 0.1)
        self.assertEqual((alpha[15, 65], alpha[18, 68]), (0, 255))

    def test_in_a_group(self):
        for duplicate in add_key, self.duplicate:
            self.image = blank_image()
            group = Gimp.GroupLayer.new(self.image, "pose")
            self.image.insert_layer(group, None, 0)
            self.vector_layer("box", group).set_enable_stroke(False)
            group.get_children()[0].refresh()
            self.assert_slides(group, duplicate(group))

    def duplicate(self, layer):
        self.image.insert_layer(layer.copy(), None, 0)
        return stack(self.image)[-1]

    def test_a_rasterized_one_is_read_from_its_ink(self):
        layer = self.vector_layer("box")
        layer.rasterize()
        line(layer, self.image.get_paths()[0], 10, "red")
        add_key(layer)
        self.assertEqual(names(self.image.get_paths()), ["box 2", "box"])
        shift(self.image.get_path_by_name("box 2"), 100, 0)
        self.assertEqual(tuple(frames(self.image, inbetweens=1)[1][16, 100]), (255, 0, 0, 255))
