"""The procedures that help to make keys: Add Keyframe and Resample Evenly."""
import numpy

from support import (Case, Failure, blank_image, inbetween, inspect, level, levels, names, paint,
                     pixels, put_layer, put_path, run, stack)


def add_key(image, name):
    return run("plug-in-inbetween-add-key", image=image,
               drawables=[image.get_layer_by_name(name)])[0]


def resample(image, path, spacing):
    return run("plug-in-inbetween-resample", image=image, path=path, spacing=float(spacing))[0]


def anchors(path, stroke=0):
    values = path.stroke_get_points(path.get_strokes()[stroke])[1]
    return numpy.reshape(values, (-1, 3, 2))[:, 1]


class AddKey(Case):
    def test_the_copy_is_the_next_key_with_its_own_paths(self):
        image = levels(40, 160, names=["walk 1 (80ms)", "walk 2"])
        put_path(image, "walk 1: Arm", level(60))
        first = stack(image)[0]
        paint(first, (5, 5, 9, 9), (255, 0, 0, 255))
        copy = add_key(image, "walk 1 (80ms)")
        self.assertEqual(names(stack(image)), ["walk 1 (80ms)", "walk 3 (80ms)", "walk 2"])
        self.assertEqual(image.get_selected_layers(), [copy])
        self.assert_close(pixels(copy), pixels(first), 0)
        self.assertEqual(inspect(image)["keys"][1]["paths"], ["walk 3", "walk 3: Arm"])
        self.assert_close(anchors(image.get_path_by_name("walk 3: Arm")), level(60), 0)

    def test_a_copied_part_of_a_picture_moves_with_no_warning(self):
        image = blank_image(200, 200)
        paint(put_layer(image, "face"), (40, 40, 120, 120), (0, 200, 0, 255))
        paint(put_layer(image, "eye"), (60, 80, 12, 12), (0, 0, 0, 255))
        add_key(image, "eye").set_offsets(50, 0)
        found = inspect(image)
        self.assertEqual([key["name"] for key in found["keys"]], ["eye", "eye 2"])
        self.assertEqual(found["warnings"], [])

    def test_a_lone_rest_pose_gets_its_first_pose(self):
        image = blank_image(200, 200)
        paint(put_layer(image, "fig"), (20, 90, 160, 20), (255, 0, 0, 255))
        put_path(image, "bones (rest)", [(20, 100), (100, 100), (180, 100)])
        for _ in range(2):
            add_key(image, "fig")
        self.assertEqual(names(stack(image)), ["fig"])
        self.assertEqual(names(image.get_paths()[::-1])[:2], ["bones (rest)", "bones 2"])
        found = inspect(image)
        self.assertEqual((len(found["keys"]), found["warnings"]), (2, []))

    def test_a_rest_path_keeps_its_tag_when_it_is_named(self):
        image = blank_image(200, 200)
        paint(put_layer(image, "fig 1"), (20, 90, 160, 20), (255, 0, 0, 255))
        put_layer(image, "fig 2")
        for name, hand in ("bones (rest)", (180, 100)), ("bones 2", (100, 180)):
            put_path(image, name, [(20, 100), (100, 100), hand])
        add_key(image, "fig 2")
        self.assertIn("fig 1: bones (rest)", names(image.get_paths()))
        self.assertEqual(len(inspect(image)["keys"]), 2)

    def test_one_key_becomes_an_animation(self):
        image = levels(40)
        add_key(image, "a")
        path = image.get_path_by_name("a 2")
        path.stroke_translate(path.get_strokes()[0], 0, 100)
        found = inspect(image)
        self.assertEqual(found["warnings"], [])
        self.assert_close([y for _, y in found["strokes"][0]["points"]], 90, 0.01)

    def test_a_first_key_takes_its_unnamed_paths_along(self):
        for heights, is_stroked in ((40,), False), ((40,), True), ((40, 90), True):
            image = blank_image()
            put_layer(image, "Background", (255, 255, 255, 255))
            layer = put_layer(image, "line 1")
            for y in heights:
                put_path(image, "Unnamed", level(y))
                if is_stroked:
                    paint(layer, (40, y - 3, 120, 6), (0, 0, 0, 255))
            add_key(image, "line 1")
            self.assertEqual([(key["name"], len(key["paths"])) for key in inspect(image)["keys"]],
                             [("line 1", len(heights)), ("line 2", len(heights))])

    def test_a_first_key_leaves_a_path_that_is_not_on_its_ink(self):
        image = blank_image()
        paint(put_layer(image, "ball"), (10, 100, 30, 30), (0, 0, 0, 255))
        put_path(image, "Unnamed", level(40))
        add_key(image, "ball")
        self.assertEqual(names(image.get_paths()), ["Unnamed"])

    def test_keys_that_played_in_turn_still_do(self):
        image = levels(40, 160, names=["crouch", "jump"])
        for name in "crouch", "jump":
            add_key(image, name)
        self.assertEqual([key["name"] for key in inspect(image)["keys"]],
                         ["crouch", "crouch 2", "jump (then)", "jump 2"])

    def test_a_route_is_not_copied(self):
        image = levels(40, 160)
        put_path(image, "a: motion", [(100, 40), (100, 160)])
        add_key(image, "a")
        self.assertEqual(inspect(image)["keys"][1]["paths"], ["a 2"])

    def test_an_in_between_is_no_key_to_copy(self):
        image = inbetween(levels(40, 160), destination="this-image", inbetweens=1)
        image.clean_all()
        with self.assertRaisesRegex(Failure, "Select the layer"):
            add_key(image, stack(image)[1].get_name())
        self.assertFalse(image.is_dirty())


class Resample(Case):
    def test_anchors_are_even_and_the_source_stays(self):
        image = levels(40)
        source = put_path(image, "uneven", [(0, 9), (3, 9), (100, 9)], [(0, 50), (0, 91)])
        even = resample(image, source, 20)
        self.assert_close(anchors(even), [(x, 9) for x in range(0, 101, 20)], 0.01)
        self.assert_close(anchors(even, 1), [(0, 50), (0, 70.5), (0, 91)], 0.01)
        self.assertEqual(image.get_paths()[:2], [even, source])
        self.assertEqual(len(anchors(source)), 3)

    def test_a_closed_stroke_stays_closed(self):
        image = levels(40)
        square = put_path(image, "square", [(0, 0), (60, 0), (60, 60), (0, 60)], closed=True)
        even = resample(image, square, 30)
        self.assertTrue(even.stroke_get_points(even.get_strokes()[0])[2])
        steps = anchors(even) - numpy.roll(anchors(even), 1, 0)
        self.assert_close(numpy.hypot(*steps.T), 8 * [30], 0.01)

    def test_refusals_name_the_path(self):
        image = levels(40)
        for path, cause in ((put_path(image, "bare"), "“bare” is empty"),
                            (put_path(image, "long", [(0, 0), (90000, 0)]), "“long”.*limit"),
                            (levels(40).get_paths()[0], "“a” is in another image")):
            with self.assertRaisesRegex(Failure, cause):
                resample(image, path, 0.1)
        self.assertEqual(len(image.get_paths()), 3)
