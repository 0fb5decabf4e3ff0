"""A change to the whole image is no retouching, and whatever is added to an in-between is."""
from habits import duplicate, fill_ellipse, photograph
from stacks import put_filter, put_mask
from support import (Case, Gegl, Gimp, blank_image, inbetween, inspect, level, levels, paint,
                     put_layer, put_path, reopened, stack)

BLACK, GREEN = (0, 0, 0, 255), (0, 255, 0, 255)


def scale(factor, interpolation=Gimp.InterpolationType.CUBIC, stretch=1):
    def change(image):
        Gimp.context_set_interpolation(interpolation)
        image.scale(round(image.get_width() * factor * stretch), round(image.get_height() * factor))
    return change


def crop(image):
    image.crop(image.get_width() - 37, image.get_height() - 21, 11, 8)


def index(dither, colours):
    return lambda image: image.convert_indexed(dither, Gimp.ConvertPaletteType.GENERATE, colours,
                                               False, False, "")


def in_turn(*changes):
    return lambda image: [change(image) for change in changes]


CHANGES = {
    "crop": crop,
    "a larger canvas": lambda image: image.resize(400, 260, 33, 17),
    "a smaller canvas": lambda image: image.resize(180, 150, -13, -20),
    "a shifted canvas": lambda image: image.resize(image.get_width(), image.get_height(), 20, 0),
    "half the size": scale(0.5),
    "an odd size": scale(0.77, Gimp.InterpolationType.NOHALO),
    "larger": scale(1.6, Gimp.InterpolationType.LOHALO),
    "three times, in blocks": scale(3, Gimp.InterpolationType.NONE),
    "stretched": scale(1, Gimp.InterpolationType.LINEAR, stretch=1.3),
    "flip across": lambda image: image.flip(Gimp.OrientationType.HORIZONTAL),
    "flip down": lambda image: image.flip(Gimp.OrientationType.VERTICAL),
    "a quarter turn": lambda image: image.rotate(Gimp.RotationType.DEGREES90),
    "a half turn": lambda image: image.rotate(Gimp.RotationType.DEGREES180),
    "grey": lambda image: image.convert_grayscale(),
    "indexed": index(Gimp.ConvertDitherType.NONE, 64),
    "dithered": index(Gimp.ConvertDitherType.FS, 255),
    "16 bits": lambda image: image.convert_precision(Gimp.Precision.U16_NON_LINEAR),
    "linear floats": lambda image: image.convert_precision(Gimp.Precision.FLOAT_LINEAR),
    "a profile": lambda image: image.convert_color_profile(
        Gimp.ColorProfile.new_rgb_adobe(), Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False),
    "crop and scale": in_turn(crop, scale(0.6)),
    "crop, flip and grey": in_turn(crop, lambda image: image.flip(Gimp.OrientationType.HORIZONTAL),
                                   lambda image: image.convert_grayscale()),
}


def fill_in(image, **settings):
    return inbetween(image, destination="this-image", inbetweens=3, **settings)


def painted(backdrop=False):
    image = blank_image(320, 200)
    if backdrop:
        put_layer(image, "photo", photograph())
    duplicate(fill_ellipse(put_layer(image, "ball"), (45, 55, 40, 30), "red"), 170, 50)
    return fill_in(image)


def drawn():
    image = blank_image(320, 200)
    for name, points in ("a", [(40, 50), (120, 60), (90, 120)]), ("b", level(160)):
        put_layer(image, name)
        put_path(image, name, points)
    return fill_in(image, keep_paths=True)


SCENES = {"painted": painted, "on a photograph": lambda: painted(True), "drawn": drawn}


def retouch(layer):
    paint(layer, (layer.get_width() // 2, layer.get_height() // 5, 6, 6), GREEN)


class Frames(Case):
    def assert_keys(self, image, count):
        self.assertEqual(len(inspect(image)["keys"]), count)


class WholeImage(Frames):
    def each(self):
        for scene, make in SCENES.items():
            original = make()
            for name, change in CHANGES.items():
                image = original.duplicate()
                yield f"{scene}: {name}", image, change
                image.delete()

    def test_in_betweens_are_made_again(self):
        for name, image, change in self.each():
            with self.subTest(name):
                counts = len(image.get_layers()), len(image.get_paths())
                earlier = stack(image)[-4:-1]
                change(image)
                fill_in(image, keep_paths=bool(counts[1]))
                self.assertEqual((len(image.get_layers()), len(image.get_paths())), counts)
                self.assertFalse(set(earlier) & set(stack(image)))

    def test_one_that_was_retouched_before_or_after_is_kept(self):
        for name, image, change in self.each():
            with self.subTest(name):
                first, _, last = stack(image)[-4:-1]
                retouch(first)
                change(image)
                retouch(last)
                self.assert_keys(image, 4)

    def test_it_is_known_after_saving_and_after_a_further_run(self):
        image = painted()
        mine = stack(image)[2]
        retouch(mine)
        for name in "crop", "flip down", "half the size":
            CHANGES[name](image)
            self.assert_keys(reopened(image, self.folder), 3)
            self.assertIn(mine, stack(fill_in(image)))

    def test_the_same_change_to_the_in_betweens_alone_is_retouching(self):
        for change in (
                lambda layer: layer.transform_flip_simple(Gimp.OrientationType.VERTICAL, True, 0),
                lambda layer: layer.set_offsets(12, -9),
                lambda layer: layer.scale(160, 100, False),
                lambda layer: layer.desaturate(Gimp.DesaturateMode.LUMINANCE)):
            for changed in 1, 3:
                image = painted()
                for layer in stack(image)[1:1 + changed]:
                    change(layer)
                self.assert_keys(image, 2 + changed)


def sprite():
    """Pixel art of 32 by 32, in which a face with one eye moves across."""
    image = blank_image(32, 32)
    for number, x in (1, 2), (2, 18):
        paint(put_layer(image, f"face {number}", (230, 180, 90, 255), (x, 8, 12, 12)), (4, 4, 1, 1),
              BLACK)
    return image


class SlightRetouching(Frames):
    def assert_kept(self, image, boxes, change=lambda image: None, **settings):
        mine = stack(fill_in(image, **settings))[-3]
        for box, rgba in boxes:
            paint(mine, box, rgba)
        change(image)
        self.assertEqual([key["name"] for key in inspect(image, **settings)["keys"]][1:-1],
                         [mine.get_name()])

    def test_any_change_counts_while_the_image_stays_as_it_is(self):
        self.assert_kept(levels(40, 160), [((100, 100, 1, 1), (1, 1, 1, 255))])

    def test_a_pixel_of_a_sprite(self):
        for change in CHANGES["flip across"], scale(8, Gimp.InterpolationType.NONE):
            self.assert_kept(sprite(), [((14, 12, 1, 1), (230, 180, 90, 255)),
                                        ((15, 12, 1, 1), BLACK)], change, pixel_art=True)

    def test_a_colour_that_is_added_to_the_palette(self):
        image = sprite()
        index(Gimp.ConvertDitherType.NONE, 8)(image)
        mine = stack(fill_in(image, pixel_art=True))[2]
        image.get_palette().add_entry("red", Gegl.Color.new("red"))
        paint(mine, (14, 16, 4, 1), (255, 0, 0, 255))
        self.assert_keys(image, 3)

    def test_a_line_that_is_changed_before_scaling(self):
        for name, box, rgba in (("recoloured", (50, 99, 100, 2), (255, 0, 0, 255)),
                                ("thickened", (50, 102, 100, 2), BLACK),
                                ("broken", (80, 90, 40, 20), (0, 0, 0, 0))):
            for factor in 0.5, 1.5, 2:
                with self.subTest(name, factor=factor):
                    self.assert_kept(levels(40, 160), [(box, rgba)], scale(factor))

    def test_dark_paint_before_indexing(self):
        image = levels(40, 160)
        image.reorder_item(put_layer(image, "night", (20, 20, 20, 255)), None, 2)
        self.assert_kept(image, [((20, 20, 30, 30), (85, 40, 40, 255))], CHANGES["indexed"],
                         stroke_color="white")


class Additions(Frames):
    def test_anything_that_is_added_makes_an_in_between_the_user_s(self):
        for number, add in enumerate((
                lambda layer: put_filter(layer, "gegl:gaussian-blur", visible=False),
                lambda layer: put_mask(layer, (0, 0, 200, 200)),
                lambda layer: (put_mask(layer, (0, 0, 9, 9)), layer.set_apply_mask(False)),
                lambda layer: layer.set_color_tag(Gimp.ColorTag.RED),
                lambda layer: layer.set_composite_mode(Gimp.LayerCompositeMode.CLIP_TO_BACKDROP),
                lambda layer: layer.attach_parasite(Gimp.Parasite.new("note", 1, b"redraw")),
                lambda layer: put_path(layer.get_image(), f"{layer.get_name()}: nose", level(9)))):
            with self.subTest(number):
                image = fill_in(levels(40, 160))
                mine = stack(image)[2]
                add(mine)
                for _ in range(2):
                    self.assertIn(mine, stack(fill_in(image)))

    def test_hiding_or_locking_does_not(self):
        image = fill_in(levels(40, 160))
        stack(image)[1].set_visible(False)
        stack(image)[2].set_lock_content(True)
        self.assert_keys(image, 2)
