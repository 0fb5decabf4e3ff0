"""Groups, masks, filters and modes in any arrangement: no crash, and the image stays as it was."""
import random

from stacks import (MODE, MODE_CHOICES, SEEDS, SIDE, lock_some, on_grey, put_filter, put_group,
                    put_mask, put_random_layer, shown)
from states import state
from support import (Case, Failure, Gimp, blank_image, frames, level, put_layer, put_path,
                     reopened, run, stack)

RED, BLUE, WHITE = (220, 30, 30, 255), (40, 90, 200, 255), (255, 255, 255, 255)


def put_keys(image):
    """The second is hidden, so that GIMP shows the first frame."""
    keys = [put_layer(image, f"ball {n}", RED, (x, 4, 12, 12)) for n, x in enumerate((4, 80))]
    keys[1].set_visible(False)
    return keys


def on_paper():
    image = blank_image(SIDE, SIDE)
    put_layer(image, "Background", WHITE)
    return image


class Stack(Case):
    def assert_starts_as_shown(self, image, **settings):
        # GIMP does not always redraw a group after a script has given a layer in it a filter.
        image = reopened(image, self.folder)
        self.assert_close(on_grey(frames(image, inbetweens=1, **settings)[0]),
                          on_grey(shown(image)), 3)


class Filters(Stack):
    def test_a_filter_that_draws_outside_a_layer_in_a_group(self):
        for operation in "gegl:dropshadow", "gegl:styles":
            image = on_paper()
            inner = put_group(image, "inner", parent=put_group(image, "props (still)"))
            put_filter(put_layer(image, "box", BLUE, (30, 30, 30, 30), inner), operation)
            put_keys(image)
            self.assert_starts_as_shown(image)

    def test_a_masked_group_keeps_its_mask_when_a_filter_draws_outside_it(self):
        image = on_paper()
        inner = put_group(image, "inner", parent=put_group(image, "props (still)"))
        put_filter(put_layer(image, "box", BLUE, (30, 30, 40, 40), inner), "gegl:dropshadow")
        put_mask(inner, (0, 0, 50, SIDE))
        put_mask(inner.get_parent(), (0, 0, SIDE, 50))
        put_keys(image)
        self.assert_starts_as_shown(image)

    def test_color_to_alpha_on_a_layer_with_no_alpha(self):
        image = blank_image(SIDE, SIDE)
        put_layer(image, "Background", BLUE)
        scan = put_layer(image, "scan (still)", (250, 200, 200, 255), (20, 20, 50, 50))
        scan.flatten()
        put_filter(scan, "gegl:color-to-alpha")
        put_keys(image)
        self.assert_starts_as_shown(image)

    def test_an_adjustment_layer_grades_the_group_that_it_is_in(self):
        image = on_paper()
        for number, x in enumerate((4, 80)):
            key = put_group(image, f"ball {number}")
            put_layer(image, f"art {number}", RED, (x, 4, 12, 12), key)
            put_filter(put_group(image, f"grade {number}", MODE.PASS_THROUGH, key),
                       "gegl:invert-gamma")
        key.set_visible(False)
        self.assert_starts_as_shown(image, strict=True)


class LowestLayer(Stack):
    """GIMP draws the lowest visible layer of an image or a group as Normal, whatever its mode."""

    def test_keys_with_nothing_under_them(self):
        for mode in MODE.MULTIPLY, MODE.OVERLAY:
            image = blank_image(SIDE, SIDE)
            for key in put_keys(image):
                key.set_mode(mode)
            self.assert_starts_as_shown(image, strict=True)
            self.assertEqual(tuple(frames(image, inbetweens=1)[1][10, 48]), RED)

    def test_a_hidden_or_ignored_layer_under_them_does_not_count(self):
        image = on_paper()
        stack(image)[0].set_visible(False)
        put_layer(image, "sketch (ignore)", BLUE, (0, 50, 9, 9))
        for key in put_keys(image):
            key.set_mode(MODE.MULTIPLY)
        self.assertEqual(tuple(frames(image, inbetweens=1)[1][10, 48]), RED)

    def test_strokes(self):
        image = blank_image()
        for name, y in ("a", 40), ("b", 160):
            put_layer(image, name).set_mode(MODE.MULTIPLY)
            put_path(image, name, level(y))
        self.assertEqual(tuple(frames(image, inbetweens=1)[1][100, 100]), (0, 0, 0, 255))

    def test_a_still_layer_and_keys_that_multiply_it(self):
        image = blank_image(SIDE, SIDE)
        for layer in put_layer(image, "wall (still)", BLUE, (0, 0, 10, SIDE)), *put_keys(image):
            layer.set_mode(MODE.MULTIPLY)
        self.assert_starts_as_shown(image)

    def test_the_lower_of_two_series(self):
        image = blank_image(SIDE, SIDE)
        for number, y in enumerate((0, 60)):
            put_layer(image, f"wall {number}", BLUE, (0, y, 10, 30)).set_visible(number == 0)
        put_keys(image)
        for layer in stack(image):
            layer.set_mode(MODE.MULTIPLY)
        self.assert_starts_as_shown(image)

    def test_the_lowest_piece_of_a_posed_figure(self):
        for is_grouped in False, True:
            image = blank_image(SIDE, SIDE)
            group = put_group(image, "hero") if is_grouped else None
            put_layer(image, "arm", RED, (10, 40, 60, 12), group).set_mode(MODE.MULTIPLY)
            put_layer(image, "hand", BLUE, (70, 40, 12, 12), group)
            if is_grouped:
                put_layer(image, "hero 2 (key)")
            for name, y in ("hero: bones", 46), ("hero 2: bones", 70):
                put_path(image, name if is_grouped else "bones", [(10, y), (82, y)])
            self.assert_starts_as_shown(image)


class RandomStacks(Stack):
    def returns(self, name, **arguments):
        """Calls a procedure, which may refuse the image for a stated cause but must not crash."""
        try:
            run(name, **arguments)
        except Failure as failure:
            self.assertRegex(str(failure), "in-betweens of pixels|[Ss]elect", name)

    def random_image(self, chance):
        image = blank_image(SIDE, SIDE)
        for index in range(chance.randint(2, 5)):
            name = chance.choice([f"walk {index}", f"thing {'abcde'[index]}"])
            put_random_layer(image, name, chance, MODE_CHOICES)
        put_keys(image)
        lock_some(image.get_layers(), chance)
        image = reopened(image, self.folder)
        image.set_selected_layers([chance.choice(image.get_layers())])
        image.select_rectangle(Gimp.ChannelOps.REPLACE, 5, 5, 40, 40)
        return image

    def test_every_procedure_returns_and_leaves_the_image_as_it_was(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                image = self.random_image(random.Random(seed))
                before = state(image)
                self.returns("plug-in-inbetween-get-document", image=image)
                self.returns("plug-in-inbetween-inspect", image=image)
                self.returns("plug-in-inbetween-export", image=image, inbetweens=1,
                             file=self.folder / f"out.{('gif', 'png', 'webp', 'svg')[seed % 4]}")
                self.assertEqual(len(Gimp.get_images()), 2)
                self.returns("plug-in-inbetween", image=image, inbetweens=1)
                self.assertEqual(state(image), before)

                # The rest add to the image, and must leave its layers alone.
                self.returns("plug-in-inbetween-set-document", image=image,
                             document='{"version": 1, "wait": 40}')
                self.returns("plug-in-inbetween-resample", image=image)
                self.returns("plug-in-inbetween", image=image, inbetweens=1,
                             destination="this-image")
                after = state(image)["layers"]
                self.assertEqual([layer for layer in after if layer in before["layers"]],
                                 before["layers"])
                self.returns("plug-in-inbetween-add-key", image=image)
                self.assertLessEqual({layer[0] for layer in after},
                                     {layer.get_id() for layer in image.get_layers()})
            self.tearDown()

    def test_a_still_layer_looks_as_it_does_in_gimp(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                chance, image = random.Random(seed), on_paper()
                for name in "abc":
                    layer = put_random_layer(image, name, chance, [MODE.NORMAL, MODE.MULTIPLY])
                    layer.set_name(f"{name} (still)" if layer.get_visible() else f"{name} (ignore)")
                put_keys(image)
                lock_some(image.get_layers(), chance)
                image = reopened(image, self.folder)
                # GIMP clips a group's filters in one way in a file and in another in its duplicate.
                wanted, other = on_grey(shown(image)), on_grey(shown(image.duplicate()))
                sure = abs(wanted - other).max(-1) <= 1
                self.assert_close(on_grey(frames(image, inbetweens=1)[0])[sure], wanted[sure], 3)
            self.tearDown()
