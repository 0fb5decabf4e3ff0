"""Images as people really have them, against GIMP's own rendering.

Each has a ball in three places. The middle one is taken out, and must come back as the in-between.
"""
import numpy
from PIL import Image

from exports import shading
from states import describe, state
from support import (Case, Failure, Gegl, Gimp, blank_image, level, names, paint, pixels, put_layer,
                     put_path, run, stack)

Mode = Gimp.LayerMode
SIDE = 96
BALLS = "ball 1", "ball 2", "ball 3"


def put_group(image, name, parent=None, mode=Mode.NORMAL):
    group = Gimp.GroupLayer.new(image, name)
    image.insert_layer(group, parent, 0)
    group.set_mode(mode)
    return group


def put_ball(image, name, x, group=None):
    layer = put_layer(image, name, (200, 60, 30, 255), (x, 30, 24, 30), group)
    paint(layer, (4, 4, 8, 12), (40, 160, 220, 255))
    return layer


def put_nested_ball(image, name, x):
    outer = put_group(image, name)
    inner = put_group(image, "body", outer)
    put_ball(image, "paint", x, put_group(image, "deepest", inner))
    put_layer(image, "sketch", (0, 0, 0, 255), (0, 0, 50, 50), inner).set_visible(False)
    put_layer(image, "shade", (120, 120, 250, 255), (x, 50, 24, 10), inner).set_mode(Mode.SCREEN)
    inner.set_opacity(70)
    put_layer(image, "hat", (20, 120, 20, 255), (x + 4, 20, 16, 8), outer)
    return outer


def scene(put=put_ball):
    image = blank_image(SIDE, SIDE)
    put_layer(image, "backdrop", shading(SIDE, SIDE))
    for name, x in zip(BALLS, (10, 36, 62)):
        put(image, name, x)
    put_layer(image, "fence", (250, 220, 90, 160), (0, 52, SIDE, 20))
    put_path(image, "guide (ignore)", level(20))
    image.set_selected_layers([image.get_layer_by_name("ball 3")])
    return image


def balls(image):
    return [image.get_layer_by_name(name) for name in BALLS]


def every_layer(layers):
    return [each for layer in layers
            for each in [layer] + every_layer(layer.get_children() if layer.is_group() else [])]


def add_mask(layer):
    mask = layer.create_mask(Gimp.AddMaskType.WHITE)
    layer.add_mask(mask)
    paint(mask, (0, 0, 10, 10), (0, 0, 0, 255))
    paint(mask, (14, 10, 10, 10), (150, 150, 150, 255))
    return mask


def seen(layer):
    """In sRGB, from 0 to 255."""
    return 255 * pixels(layer, "R'G'B'A float", numpy.float32)


def as_gimp_shows(image, ball):
    copy = image.duplicate()
    for layer in balls(copy):
        layer.set_lock_visibility(False)
        layer.set_visible(layer.get_name() == ball)
    picture = seen(Gimp.Layer.new_from_visible(copy, copy, "visible"))
    copy.delete()
    return picture


class RealImages(Case):
    def check(self, image, within=1.5):
        wanted = [as_gimp_shows(image, ball) for ball in BALLS]
        selected = image.get_selected_drawables()
        image.remove_layer(image.get_layer_by_name("ball 2"))
        if selected[0].is_channel() and not selected[0].is_layer_mask():
            image.set_selected_channels(selected)
        image.clean_all()
        before = state(image)
        for check in self.check_new_image, self.check_export:
            with self.subTest(check.__name__):
                check(image, wanted, within)
                self.assertEqual(state(image), before)
                self.assertFalse(image.is_dirty())
        with self.subTest("this image"):
            self.check_this_image(image, wanted[1], within)
        for check in self.check_resample, self.check_add_key:
            with self.subTest(check.__name__):
                check(image)

    def check_new_image(self, image, wanted, within):
        frames, _ = run("plug-in-inbetween", image=image, inbetweens=1, strict=True)
        self.assert_close([seen(frame) for frame in stack(frames)], wanted, within)
        self.assertEqual(frames.get_precision(), image.get_precision())
        if image.get_base_type() != Gimp.ImageBaseType.INDEXED:
            self.assertTrue(
                frames.get_effective_color_profile().is_equal(image.get_effective_color_profile()))

    def check_export(self, image, wanted, within):
        file = self.folder / "sheet.png"
        run("plug-in-inbetween-export", image=image, file=file, inbetweens=1, columns=1, padding=0,
            strict=True)
        with Image.open(file) as sheet:
            self.assert_close(sheet.convert("RGBA"), numpy.vstack(wanted).clip(0, 255), within + 1)

    def check_this_image(self, image, wanted, within):
        before = state(image)
        for _ in range(2):
            run("plug-in-inbetween", image=image, inbetweens=1, destination="this-image")
            frame, after = image.get_layer_by_name("Frame 002 (40ms)(replace)"), state(image)
            self.assertEqual(stack(image)[2], frame)
            self.assert_close(seen(frame), wanted, within)
            after["layers"].remove(describe(frame))
            del after["parasites"]["inbetween-frames"]
            self.assertEqual(after, before)

    def check_resample(self, image):
        guide, before = image.get_path_by_name("guide (ignore)"), state(image)
        (path,) = run("plug-in-inbetween-resample", image=image, path=guide, spacing=60.0)
        points = path.stroke_get_points(path.get_strokes()[0])[1]
        self.assert_close(points[2::6], [40, 100, 160], 0.01)
        self.assertEqual(state(image), {**before, "paths": [describe(path)] + before["paths"]})

    def check_add_key(self, image):
        key, before = image.get_layer_by_name("ball 3"), state(image)
        (copy,) = run("plug-in-inbetween-add-key", image=image, drawables=[key])
        self.assertEqual(names(stack(image))[3:5], ["ball 3", "ball 4"])
        self.assert_close(seen(copy), seen(key), 0)
        after = state(image)
        after["layers"].remove(describe(copy))
        self.assertEqual(after, {**before, "selected": after["selected"]})

    def test_nested_groups(self):
        self.check(scene(put_nested_ball))

    def test_masks(self):
        image = scene()
        for layer in balls(image) + [image.get_layer_by_name("fence")]:
            add_mask(layer)
        image.get_layer_by_name("fence").set_apply_mask(False)
        image.get_layer_by_name("ball 3").set_edit_mask(True)
        self.check(image)

    def test_masks_on_groups(self):
        image = scene(put_nested_ball)
        for group in balls(image):
            add_mask(group)
        self.check(image)

    def test_multiply(self):
        image = scene()
        for layer in stack(image)[1:]:
            layer.set_mode(Mode.MULTIPLY)
        self.check(image)

    def test_legacy_modes_are_right_where_they_are_opaque(self):
        image = scene()
        for layer in balls(image):
            layer.set_mode(Mode.NORMAL_LEGACY)
        self.check(image)

    def test_locks(self):
        image = scene(put_nested_ball)
        kept = [layer for layer in stack(image) if layer.get_name() != "ball 2"]
        for item in every_layer(kept) + image.get_paths():
            item.set_lock_content(True)
            item.set_lock_position(True)
            item.set_lock_visibility(True)
            if item.is_layer() and not item.is_group():
                item.set_lock_alpha(True)
        self.check(image)

    def test_a_selection(self):
        image = scene()
        for layer in balls(image):
            layer.append_filter(Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", "invert"))
        image.select_ellipse(Gimp.ChannelOps.REPLACE, 20, 20, 30, 30)
        self.check(image)

    def test_a_selected_channel(self):
        image = scene()
        channel = Gimp.Channel.new(image, "saved", SIDE, SIDE, 50, Gegl.Color.new("black"))
        image.insert_channel(channel, None, 0)
        channel.set_visible(False)
        with self.assertRaisesRegex(Failure, "No key is selected"):
            run("plug-in-inbetween-add-key", image=image, drawables=[channel])
        self.check(image)

    def test_a_floating_selection(self):
        image = scene()
        image.select_rectangle(Gimp.ChannelOps.REPLACE, 10, 30, 12, 12)
        Gimp.Selection.float(image, [image.get_layer_by_name("ball 1")], 0, -20)
        before = state(image)
        floating = image.get_floating_sel()
        for name, more in (("", {}), ("-export", {"file": self.folder / "a.gif"})):
            with self.subTest(name):
                self.assertRegex(str(run("plug-in-inbetween" + name, image=image, **more)),
                                 "floating selection.*Anchor")
            self.assertEqual(state(image), before)
        self.check_resample(image)

        layers = len(image.get_layers())
        run("plug-in-inbetween-add-key", image=image, drawables=[image.get_layer_by_name("ball 3")])
        _, warnings = run("plug-in-inbetween", image=image, destination="this-image", inbetweens=1)
        self.assertRegex(warnings, "floating selection.*Anchor")
        self.assertEqual(len(image.get_layers()), layers + 1 + 3)
        self.assertEqual(image.get_floating_sel(), floating)

    def test_a_wide_profile(self):
        image = scene()
        image.convert_color_profile(Gimp.ColorProfile.new_rgb_adobe(),
                                    Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False)
        # Near sRGB's edge, one level of Adobe RGB is many of sRGB.
        image.convert_precision(Gimp.Precision.U16_NON_LINEAR)
        self.check(image)

    def test_grey(self):
        image = scene()
        image.convert_grayscale()
        self.check(image)

    def test_indexed(self):
        image = scene()
        image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 64,
                              False, False, "")
        self.check(image)

    def test_precisions(self):
        for name in ("U8_LINEAR", "U16_NON_LINEAR", "U16_LINEAR", "U32_NON_LINEAR", "HALF_LINEAR",
                     "FLOAT_LINEAR", "FLOAT_NON_LINEAR"):
            with self.subTest(name):
                image = scene()
                image.convert_precision(getattr(Gimp.Precision, name))
                self.check(image)
