"""A frame is what GIMP would show if the layers were moved there by hand."""
import random
import re

import numpy
from stacks import (MODE, SEEDS, SIDE, on_grey, put_filter, put_group, put_mask, shown)
from support import (Case, Gegl, Gimp, blank_image, frames, inbetween, inspect, paint,
                     pixels, put_layer, put_path, reopened, run, stack)

SPACE, COMPOSITE = Gimp.LayerColorSpace, Gimp.LayerCompositeMode
SPACES = SPACE.AUTO, SPACE.RGB_LINEAR, SPACE.RGB_NON_LINEAR, SPACE.RGB_PERCEPTUAL
COMPOSITES = (COMPOSITE.UNION, COMPOSITE.CLIP_TO_BACKDROP, COMPOSITE.CLIP_TO_LAYER,
              COMPOSITE.INTERSECTION)

# All that a layer can have. The rest are for painting, for filters or for groups.
MODES = {name: getattr(MODE, name) for name in sorted(dir(MODE)) if name.isupper()
         and not name.startswith(("BEHIND", "COLOR_ERASE_", "PASS", "REPLACE", "OVERWRITE"))}

# These jump, at a threshold or where a colour is grey. They would magnify the rounding of a group's
# picture, which GIMP and the plug-in do at different steps.
ABRUPT = re.compile("HARD_MIX|LUMA|HUE|SATURATION|CHROMA")

RED, BLUE, WHITE = (220, 30, 30, 255), (40, 90, 200, 255), (255, 255, 255, 255)


def noise(seed, width=SIDE, height=SIDE, is_opaque=False):
    """Blocks of any colour, among which black, white, greys and each kind of alpha are common."""
    chance = numpy.random.default_rng(seed)
    blocks = chance.integers(0, 256, (height // 2 + 1, width // 2 + 1, 4))
    kind = chance.random(blocks.shape[:2])
    blocks[kind < 0.05, :3], blocks[kind > 0.95, :3] = 0, 255
    blocks[abs(kind - 0.5) < 0.03, :3] = 90
    alpha = chance.random(blocks.shape[:2])
    blocks[alpha < 0.1, 3], blocks[(alpha > 0.6) | is_opaque, 3] = 0, 255
    return blocks.repeat(2, 0).repeat(2, 1)[:height, :width]


def put_ball(image, name, x):
    return put_layer(image, name, noise(7, 30, 30), (x, 30, 30, 30))


def sliding(dress, put_key=put_ball, under=None):
    """Returns an image with two keys, and GIMP's picture of one that is halfway between them."""
    images = blank_image(SIDE, SIDE), blank_image(SIDE, SIDE)
    for image, places in zip(images, ((4, 60), (32,))):
        put_layer(image, "wall (still)", noise(1, is_opaque=True) if under is None else under)
        dress(image, [put_key(image, f"ball {n} (key)", x) for n, x in enumerate(places)])
    return images[0], shown(images[1])


def put_adjustment(image, *operations, name="grade", parent=None):
    group = put_group(image, name, MODE.PASS_THROUGH, parent)
    for operation in operations:
        put_filter(group, operation)
    return group


def set_filter(effect, **settings):
    for name, value in settings.items():
        effect.get_config().set_property(name.replace("_", "-"), value)
    effect.update()


def put_confined(group, operation):
    image = group.get_image()
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 20, 10, 50, 60)
    Gimp.Selection.feather(image, 8)
    effect = put_filter(group, operation)
    Gimp.Selection.none(image)
    return effect


def put_soft_mask(group):
    """It runs from black at the group's left to white at its right."""
    group.add_mask(group.create_mask(Gimp.AddMaskType.WHITE))
    width, height = group.get_width(), group.get_height()
    ramp = numpy.tile(numpy.linspace(0, 255, width).astype(numpy.uint8), height)
    buffer = group.get_mask().get_buffer()
    buffer.set(Gegl.Rectangle.new(0, 0, width, height), "Y u8", ramp.tobytes())
    buffer.flush()
    group.get_mask().update(0, 0, width, height)


def put_spot(layer, x):
    image = layer.get_image()
    image.select_ellipse(Gimp.ChannelOps.REPLACE, x, 30, 30, 30)
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.SELECTION))
    Gimp.Selection.none(image)
    return layer


class Looks(Case):
    def assert_same(self, got, wanted, share=0.0, within=3):
        """No more than that share of the pixels differ by more than so many levels."""
        misses = abs(on_grey(got) - on_grey(wanted)).max(-1)
        self.assertLessEqual((misses > within).mean(), share, f"by up to {misses.max():.0f} levels")

    def assert_slides(self, dress, share=0.0, **scene):
        image, wanted = sliding(dress, **scene)
        self.assert_same(frames(image, inbetweens=1, strict=True)[1], wanted, share)


class Modes(Looks):
    def assert_each_mode(self, dress, **scene):
        for name, mode in MODES.items():
            with self.subTest(name):
                # Rounding decides a tie at a threshold, and in GIMP the hue of a grey in Lab.
                share = 0.1 if name in ("LCH_HUE", "LCH_CHROMA") else 0.002
                self.assert_slides(lambda *scene: dress(*scene, mode), share, **scene)
            self.tearDown()

    def test_a_still_layer_over_translucent_paint(self):
        def dress(image, keys, mode):
            tint = put_layer(image, "tint (still)", noise(2))
            tint.set_mode(mode)
            tint.set_opacity(70)
        self.assert_each_mode(dress, under=noise(1))

    def test_a_still_layer_over_colours_past_white_and_black(self):
        def dress(image, keys, mode):
            put_layer(image, "glare (still)", noise(3)).set_mode(MODE.LINEAR_LIGHT)
            put_layer(image, "tint (still)", noise(2)).set_mode(mode)
        self.assert_each_mode(dress)

    def test_moving_keys(self):
        self.assert_each_mode(lambda image, keys, mode: [key.set_mode(mode) for key in keys])

    def test_keys_that_clip_their_backdrop(self):
        for composite in COMPOSITES:
            with self.subTest(composite):
                self.assert_slides(lambda _, keys: [k.set_composite_mode(composite) for k in keys],
                                   under=noise(1))

    def test_a_profile_with_other_primaries_and_curves(self):
        for name in "NORMAL_LEGACY", "SCREEN_LEGACY", "OVERLAY", "LUMINANCE", "LCH_COLOR":
            def dress(image, keys):
                image.set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
                put_layer(image, "tint (still)", noise(2)).set_mode(MODES[name])
            with self.subTest(name):
                self.assert_slides(dress, 0.002)

    def test_a_flare_on_black_is_screened_as_one_with_its_black(self):
        def put_flare(image, name, x):
            layer = put_layer(image, name, (0, 0, 0, 255))
            paint(layer, (x, 30, 30, 30), (120, 70, 20, 255))
            layer.set_mode(MODE.SCREEN)
            put_layer(image, f"spark {x}", RED, (x, 80, 4, 4))
            return layer
        self.assert_slides(lambda *scene: None, put_key=put_flare)

    def test_a_group_blends_as_one(self):
        def put_pair(image, name, x):
            group = put_group(image, name, MODE.DIFFERENCE)
            put_layer(image, f"body {x}", noise(4, 20, 30, True), (x, 30, 20, 30), group)
            put_layer(image, f"hat {x}", noise(5, 24, 16, True), (x + 8, 20, 24, 16), group)
            veil = put_layer(image, f"veil {x}", noise(6, 12, 12), (x, 40, 12, 12), group)
            veil.set_mode(MODE.NORMAL_LEGACY)
            return group
        self.assert_slides(lambda *scene: None, put_key=put_pair)

    def test_which_layer_is_the_lowest(self):
        bottoms = {
            "empty layer": lambda image: put_layer(image, "base"),
            "empty group": lambda image: put_group(image, "base", MODE.NORMAL),
            "empty Pass through group": lambda image: put_group(image, "base", MODE.PASS_THROUGH),
            "hidden layer": lambda image: put_layer(image, "base").set_visible(False),
            "no opacity": lambda image: put_layer(image, "base (still)", RED).set_opacity(0)}
        for name, put_bottom in bottoms.items():
            for has_still in False, True:
                image = blank_image(SIDE, SIDE)
                put_bottom(image)
                if has_still:
                    put_layer(image, "tint (still)", noise(2)).set_mode(MODE.SUBTRACT)
                for number, x in enumerate((4, 60)):
                    key = put_ball(image, f"ball {number} (key)", x)
                    key.set_mode(MODE.NORMAL if has_still else MODE.SUBTRACT)
                key.set_visible(False)
                image = reopened(image, self.folder)
                with self.subTest(name, has_still=has_still):
                    self.assert_same(frames(image, inbetweens=1)[0], shown(image))

    def test_a_retouched_frame_is_not_tinted_twice(self):
        image, _ = sliding(lambda image, keys: put_layer(
            image, "tint (still)", (200, 120, 40, 255)).set_mode(MODE.OVERLAY))
        inbetween(image, inbetweens=1, destination="this-image")
        frame = stack(image)[2]
        paint(frame, (0, 0, 6, 6), BLUE)
        made = frames(image, inbetweens=1)
        self.assert_same(made[len(made) // 2], pixels(frame))


class PassThrough(Looks):
    def test_the_children_of_moving_keys_blend_with_the_scenery(self):
        for opacity, names in (100, "{} {}"), (60, "{} {}"), (100, "{}{}x"):
            def put_hero(image, name, x):
                group = put_group(image, name, MODE.PASS_THROUGH)
                shadow = put_layer(image, names.format("shadow", x), BLUE, (x, 50, 30, 14), group)
                shadow.set_mode(MODE.MULTIPLY)
                put_layer(image, names.format("body", x), RED, (x + 5, 30, 20, 26), group)
                group.set_opacity(opacity)
                return group
            with self.subTest(opacity=opacity, names=names):
                self.assert_slides(lambda *scene: None, put_key=put_hero)

    def test_an_adjustment_layer_grades_every_frame(self):
        for operations in (["gegl:sepia"], ["gimp:desaturate"], ["gegl:gaussian-blur"],
                           ["gegl:vignette"], ["gimp:colorize", "gegl:invert-gamma"]):
            with self.subTest(operations):
                self.assert_slides(lambda image, keys: put_adjustment(image, *operations))

    def test_a_filter_keeps_its_settings_opacity_and_mode(self):
        def dress(image, keys):
            group = put_adjustment(image)
            set_filter(put_filter(group, "gegl:pixelize"), size_x=8, size_y=4, norm="diamond",
                       background=Gegl.Color.new("red"))
            glow = put_filter(group, "gegl:gaussian-blur")
            glow.set_blend_mode(MODE.SCREEN)
            glow.set_opacity(0.6)
            glow.update()
        self.assert_slides(dress)

    def test_a_filter_keeps_to_its_selection(self):
        for operation in ("gegl:invert-gamma", "gegl:color-to-alpha", "gimp:desaturate",
                          "gimp:colorize"):
            def dress(image, keys):
                group = put_adjustment(image)
                put_layer(image, "clear", group=group)
                put_confined(group, operation)
            with self.subTest(operation):
                # A sampled tool's selection is learnt from 8-bit pixels, which shows in a feather.
                self.assert_slides(dress, 0.002 * (operation == "gimp:colorize"))

    def test_a_color_tool_keeps_to_a_small_selection(self):
        def dress(image, keys):
            group = put_adjustment(image)
            put_layer(image, "clear", group=group)
            image.select_rectangle(Gimp.ChannelOps.REPLACE, 35, 40, 12, 10)
            put_filter(group, "gimp:colorize")
            Gimp.Selection.none(image)
        self.assert_slides(dress)

    def test_a_tool_that_changes_nothing_is_not_taken_for_a_confined_one(self):
        def dress(image, keys):
            effect = put_filter(put_adjustment(image), "gimp:colorize")
            effect.set_opacity(0)
            effect.update()
        self.assert_slides(dress)

    def test_threshold_and_posterize_have_no_ramps(self):
        for operation, settings in (
                ("gimp:threshold", {}), ("gimp:posterize", {}), ("gimp:posterize", {"levels": 7}),
                *(("gimp:threshold", {"low": 0.3, "high": 0.7, "channel": channel})
                  for channel in (Gimp.HistogramChannel.GREEN, Gimp.HistogramChannel.LUMINANCE))):
            with self.subTest(operation, **settings):
                self.assert_slides(lambda image, _: set_filter(
                    put_filter(put_adjustment(image), operation), **settings), 0.001)

    def test_desaturate_takes_colours_past_white(self):
        for mode in map(Gimp.DesaturateMode, range(5)):
            def dress(image, keys):
                put_layer(image, "glare (still)", noise(2)).set_mode(MODE.ADDITION)
                set_filter(put_filter(put_adjustment(image), "gimp:desaturate"), mode=mode)
            with self.subTest(mode):
                self.assert_slides(dress)

    def test_a_soft_mask_applies_to_the_children_as_a_whole(self):
        for operations in [], ["gegl:invert-gamma"]:
            def put_hero(image, name, x):
                group = put_adjustment(image, *operations, name=name)
                shadow = put_layer(image, f"shadow {x}", BLUE, (x, 50, 30, 14), group)
                shadow.set_mode(MODE.MULTIPLY)
                put_layer(image, f"body {x}", RED, (x + 5, 30, 20, 26), group)
                put_soft_mask(group)
                return group
            with self.subTest(operations):
                self.assert_slides(lambda *scene: None, put_key=put_hero)

    def test_the_lowest_group_keeps_colours_past_white_and_black(self):
        for operations in [], ["gimp:desaturate"]:
            image = blank_image(SIDE, SIDE)
            group = put_adjustment(image, *operations, name="scenery (still)")
            put_layer(image, "wall", noise(1, is_opaque=True), group=group).set_mode(MODE.MULTIPLY)
            put_layer(image, "glare", noise(2), group=group).set_mode(MODE.ADDITION)
            for number, x in enumerate((4, 60)):
                put_ball(image, f"ball {number} (key)", x).set_visible(number == 0)
            put_layer(image, "shade (still)", (90, 90, 90, 255)).set_mode(MODE.MULTIPLY)
            with self.subTest(operations):
                self.assert_same(frames(image, inbetweens=1, strict=True)[0], shown(image))

    def test_a_child_that_clips_the_backdrop_does_so_at_any_opacity(self):
        for composite in COMPOSITES:
            for is_masked in False, True:
                def dress(image, keys):
                    group = put_adjustment(image, name="window (still)")
                    put_layer(image, "frame", noise(3), group=group).set_mode(MODE.MULTIPLY)
                    inner = put_adjustment(image, parent=group)
                    pane = put_layer(image, "pane", noise(2, 60, 60), (10, 10, 60, 60), inner)
                    pane.set_composite_mode(composite)
                    put_soft_mask(group) if is_masked else group.set_opacity(60)
                with self.subTest(composite, is_masked=is_masked):
                    self.assert_slides(dress)

    def test_it_grades_only_what_is_under_it(self):
        def dress(image, keys):
            image.reorder_item(put_adjustment(image, "gegl:invert-gamma"), None, len(keys))
        self.assert_slides(dress)

    def test_it_is_listed_as_a_still(self):
        image, _ = sliding(lambda image, keys: put_adjustment(image, "gegl:sepia"))
        self.assertEqual([layer["role"] for layer in inspect(image)["layers"]
                          if layer["name"] == "grade"], ["still"])


class Masks(Looks):
    def test_a_spotlight_sweeps_over_a_still_picture(self):
        self.assert_slides(lambda *scene: None, put_key=lambda image, name, x: put_spot(
            put_layer(image, name, noise(3, is_opaque=True)), x))

    def test_a_hole_sweeps_too(self):
        def put_cover(image, name, x):
            layer = put_spot(put_layer(image, name, noise(3)), x)
            layer.get_mask().invert(True)
            layer.set_mode(MODE.OVERLAY)
            layer.set_opacity(80)
            return layer
        self.assert_slides(lambda *scene: None, put_key=put_cover)

    def test_a_wipe(self):
        def put_slide(image, name, x):
            layer = put_layer(image, name, noise(3, is_opaque=True))
            put_mask(layer, (0, 0, x + 10, SIDE))
            return layer
        self.assert_slides(lambda *scene: None, put_key=put_slide)

    def wipe(self, *masks):
        """A white picture and its copies, each with one of the masks, over black."""
        image = blank_image(SIDE, SIDE)
        put_layer(image, "Background", (0, 0, 0, 255))
        picture = numpy.full((SIDE, SIDE, 4), 255)
        picture[0, 0, :3] = 250
        for number, shown_there in enumerate(masks):
            layer = put_layer(image, "photo" + " copy" * number, picture)
            layer.add_mask(layer.create_mask(Gimp.AddMaskType.WHITE))
            layer.get_mask().get_buffer().set(Gegl.Rectangle.new(0, 0, SIDE, SIDE), "Y float",
                                              shown_there.astype("f4").tobytes())
        return [frame[..., 0] / 255 for frame in frames(image, inbetweens=1, strict=True)]

    def test_a_wipe_may_start_or_end_with_the_whole_picture(self):
        y, x = numpy.mgrid[:SIDE, :SIDE] + 0.5
        radius = numpy.hypot(x - 48, y - 48)
        for masks, halfway in (((x < 16, x < 96), x < 56), ((y < 96, y > 80), y > 40),
                               ((x < 16, x < 46, x < 76), x < 61),
                               ((x + y < 12, x + y < 180), x + y < 96),
                               ((radius < 12, radius < 99), radius < 40)):
            self.assertLess(abs(self.wipe(*masks)[-2] - halfway).mean(), 0.02)

    def test_an_iris_that_outgrows_its_layer_stays_round(self):
        y, x = numpy.mgrid[:SIDE, :SIDE] + 0.5
        radius = numpy.hypot(x - 48, y - 48)
        halfway = self.wipe(radius < 8, radius < 64)[1]
        self.assertLess(abs(halfway - (radius < 36))[abs(radius - 36) > 1.5].max(), 0.1)

    def test_a_soft_wipe_keeps_its_edge(self):
        x = numpy.mgrid[:SIDE, :SIDE][1] + 0.5
        first, halfway, last = (numpy.clip((edge - x) / 20 + 0.5, 0, 1) for edge in (16, 46, 76))
        self.assertLess(abs(self.wipe(first, last)[1] - self.wipe(halfway, last)[0]).max(), 0.05)

    def test_the_mask_of_an_adjustment_layer(self):
        def put_light(image, name, x):
            group = put_adjustment(image, "gegl:invert-gamma", name=name)
            put_layer(image, f"clear {x}", group=group)
            return put_spot(group, x)
        self.assert_slides(lambda *scene: None, put_key=put_light)

    def test_a_mask_that_moves_with_its_layer_is_part_of_it(self):
        def put_masked(image, name, x):
            layer = put_ball(image, name, x)
            put_mask(layer, (x + 4, 34, 20, 20))
            return layer
        self.assert_slides(lambda *scene: None, put_key=put_masked)


class PosedGroups(Looks):
    def assert_poses(self, change):
        """The figure is carried 20 pixels down, so that GIMP can show the pose halfway."""
        images = blank_image(SIDE, SIDE), blank_image(SIDE, SIDE)
        for image, y in zip(images, (20, 30)):
            put_layer(image, "wall (still)", noise(1, is_opaque=True))
            group = put_group(image, "hero")
            put_layer(image, "clear", group=group)
            put_layer(image, "arm", RED, (10, y, 70, 12), group)
            change(group, put_layer(image, "sleeve", BLUE, (20, y - 6, 20, 24), group), y)
        put_layer(images[0], "hero 2 (key)")
        for name, y in ("hero: bones", 26), ("hero 2: bones", 46):
            put_path(images[0], name, [(10, y), (80, y)])
        keys, halfway = (reopened(image, self.folder) for image in images)
        self.assert_same(frames(keys, inbetweens=1, strict=True)[1], shown(halfway))

    def test_its_mask_goes_with_it(self):
        self.assert_poses(lambda group, sleeve, y: put_mask(group, (30, y + 2, 40, 20)))

    def test_its_filters(self):
        for operation in "gegl:dropshadow", "gimp:desaturate":
            with self.subTest(operation):
                self.assert_poses(lambda group, sleeve, y: put_filter(group, operation))

    def test_a_filter_keeps_to_its_selection_on_the_canvas(self):
        self.assert_poses(lambda group, sleeve, y: put_confined(group, "gegl:invert-gamma"))

    def test_a_soft_mask_applies_to_its_children_as_a_whole(self):
        for outer, inner in (MODE.NORMAL, MODE.NORMAL), (MODE.PASS_THROUGH, MODE.SCREEN):
            with self.subTest(outer):
                self.assert_poses(lambda group, sleeve, y: (
                    group.set_mode(outer), sleeve.set_mode(inner), put_soft_mask(group)))

    def test_its_mask_applies_after_its_filters(self):
        self.assert_poses(lambda group, sleeve, y: (
            put_soft_mask(group), put_filter(group, "gegl:dropshadow")))

    def test_the_modes_of_its_children(self):
        for outer in MODE.NORMAL, MODE.PASS_THROUGH, MODE.HARDLIGHT:
            with self.subTest(outer):
                self.assert_poses(
                    lambda group, sleeve, y: (group.set_mode(outer), sleeve.set_mode(MODE.SCREEN)))

    def test_a_clipped_child(self):
        self.assert_poses(
            lambda group, sleeve, y: sleeve.set_composite_mode(COMPOSITE.CLIP_TO_BACKDROP))

    def test_an_adjustment_layer_in_it(self):
        self.assert_poses(lambda group, sleeve, y: put_adjustment(
            group.get_image(), "gegl:invert-gamma", parent=group))


class RandomStacks(Looks):
    """A key's frame is what GIMP shows while the other key is hidden."""

    def dress(self, layer, chance):
        names = [name for name in MODES if not ABRUPT.search(name)]
        layer.set_mode(MODES[chance.choice(names)] if chance.random() < 0.7 else MODE.NORMAL)
        if chance.random() < 0.3:
            layer.set_blend_space(chance.choice(SPACES))
            layer.set_composite_space(chance.choice(SPACES))
        if chance.random() < 0.3:
            layer.set_composite_mode(chance.choice(COMPOSITES[:2] * 3 + COMPOSITES))
        layer.set_opacity(chance.choice([100, 100, 60]))

    def put_random(self, image, name, chance, parent=None, depth=0):
        if depth < 2 and chance.random() < 0.4:
            layer = put_group(image, name, MODE.NORMAL, parent)
            put_layer(image, f"{name}.base", noise(chance.randrange(99)), group=layer)
            for index in range(chance.randint(0, 2)):
                self.put_random(image, f"{name}.{index}", chance, layer, depth + 1)
        else:
            box = [chance.randint(-20, 40) for _ in "xy"] + [chance.randint(50, 90) for _ in "wh"]
            layer = put_layer(image, name, noise(chance.randrange(99), *box[2:]), box, parent)
        self.dress(layer, chance)
        if layer.is_group() and chance.random() < 0.6:
            layer.set_mode(MODE.PASS_THROUGH)
            if chance.random() < 0.3:
                put_filter(layer, chance.choice(["gegl:invert-gamma", "gimp:desaturate"]))
        if chance.random() < 0.25:
            put_mask(layer, (10, 10, 60, 70))
        return layer

    def test_the_layer_over_an_intersection_with_nothing_is_the_lowest(self):
        image = blank_image(SIDE, SIDE)
        put_layer(image, "left (still)", RED, (0, 0, 20, 20))
        put_layer(image, "right (still)", BLUE, (50, 0, 20, 20)).set_composite_mode(
            COMPOSITE.INTERSECTION)
        for number, x in enumerate((4, 60)):
            key = put_ball(image, f"ball {number}", x)
            key.set_mode(MODE.MULTIPLY)
        key.set_visible(False)
        image = reopened(image, self.folder)
        self.assertTrue(shown(image)[..., 3].any())
        self.assert_same(frames(image, inbetweens=1)[0], shown(image))

    def test_a_key_frame_is_what_gimp_shows(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                chance, image = random.Random(seed), blank_image(SIDE, SIDE)
                for name in "ab"[:chance.randint(0, 2)]:
                    self.put_random(image, f"{name} (still)", chance)
                state = chance.getstate()
                for number, x in enumerate((4, 60)):
                    chance.setstate(state)
                    key = put_ball(image, f"ball {number} (key)", x)
                    self.dress(key, chance)
                key.set_visible(False)
                for name in "cde"[:chance.randint(1, 3)]:
                    self.put_random(image, f"{name} (still)", chance)
                image = reopened(image, self.folder)
                self.assert_same(frames(image, inbetweens=1)[0], shown(image), 0.005)
            self.tearDown()


class Svg(Looks):
    def export(self, dress):
        image = blank_image(SIDE, SIDE)
        put_layer(image, "Background", WHITE)
        for name, y in ("a", 20), ("b", 70):
            put_layer(image, name)
            put_path(image, name, [(10, y), (80, y)])
        dress(image)
        file = self.folder / "out.svg"
        warnings = run("plug-in-inbetween-export", image=image, inbetweens=1, file=file)[-1]
        return file.read_text(), warnings

    def test_a_mode_that_browsers_have_is_kept(self):
        text, warnings = self.export(
            lambda image: put_layer(image, "tint (still)", RED).set_mode(MODE.OVERLAY))
        self.assertIn(".overlay { mix-blend-mode: overlay }", text)
        self.assertIn('<image class="overlay"', text)
        self.assertEqual(warnings, "")

    def test_it_says_what_it_cannot_keep(self):
        def dress(image):
            put_layer(image, "grain (still)", RED).set_mode(MODE.GRAIN_MERGE)
            put_adjustment(image, "gegl:sepia")
        self.assertRegex(self.export(dress)[1], "(?s)mode .*“grain .*filters of “grade”")
