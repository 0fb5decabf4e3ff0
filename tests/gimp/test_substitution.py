"""A rigged figure that blinks, is restacked, repainted, scaled and turned round."""
import json

import numpy

from support import Case, Gimp, blank_image, frames, inspect, paint, put_layer, put_path, run

RED, BLUE, GREEN = (200, 30, 30, 255), (30, 30, 200, 255), (30, 200, 30, 255)
WHITE, BLACK, CLEAR = (255, 255, 255, 255), (0, 0, 0, 255), (0, 0, 0, 0)
SPINE = [(60, 170), (60, 90), (60, 40)]
ARM, LOWERED = [(70, 100), (115, 100), (160, 100)], [(70, 100), (70, 145), (70, 190)]


def repose(path, *chains):
    for stroke in path.get_strokes():
        path.remove_stroke(stroke)
    for chain in chains:
        values = [float(v) for point in chain for v in 3 * point]
        path.stroke_new_from_points(Gimp.PathStrokeType.BEZIER, values, False)


def shifted(chain):
    return [(x + 20, y) for x, y in chain]


def child(group, name):
    return next(layer for layer in group.get_children() if layer.get_name().startswith(name))


def at(frame, x, y):
    return tuple(frame[y, x])


class Figure(Case):
    def setUp(self):
        super().setUp()
        self.image = blank_image()
        self.group = Gimp.GroupLayer.new(self.image, "kid")
        self.image.insert_layer(self.group, None, 0)
        put_layer(self.image, "torso", RED, (40, 85, 40, 90), self.group)
        put_layer(self.image, "head", GREEN, (35, 35, 50, 50), self.group)
        put_layer(self.image, "eye", WHITE, (70, 50, 8, 8), self.group)
        put_layer(self.image, "arm", BLUE, (64, 94, 100, 12), self.group)
        put_path(self.image, "kid: bones", SPINE, ARM)

    def add_key(self, *chains):
        run("plug-in-inbetween-add-key", image=self.image, drawables=[self.group])
        repose(self.image.get_path_by_name("kid 2: bones"), *chains)
        return self.image.get_layer_by_name("kid 2")

    def play(self):
        return frames(self.image, inbetweens=1, strict=True, **{"detect-pixel-art": False})

    def test_a_repainted_eye_cuts_in_at_its_key(self):
        copy = self.add_key(shifted(SPINE), shifted(ARM))
        paint(child(copy, "eye"), (0, 0, 8, 8), BLACK)
        _, middle, last = self.play()
        self.assertEqual([at(middle, 84, 54), at(last, 94, 54)], [WHITE, BLACK])

    def test_a_hidden_child_goes_at_its_key(self):
        child(self.add_key(shifted(SPINE), shifted(ARM)), "eye").set_visible(False)
        _, middle, last = self.play()
        self.assertEqual([at(middle, 84, 54), at(last, 94, 54)], [WHITE, GREEN])

    def test_a_restacked_arm_goes_behind_the_body(self):
        copy = self.add_key(SPINE, LOWERED)
        self.image.lower_item_to_bottom(child(copy, "arm"))
        _, middle, last = self.play()
        self.assertEqual([at(middle, 74, 104), at(last, 70, 140), at(last, 70, 185)],
                         [BLUE, RED, BLUE])

    def test_hiding_or_restacking_a_piece_leaves_the_others_on_their_bones(self):
        put_layer(self.image, "hand", BLACK, (158, 92, 16, 16), self.group)
        copy = self.add_key(SPINE, LOWERED)
        self.image.lower_item_to_bottom(child(copy, "hand"))
        child(copy, "head").set_visible(False)
        pieces = {piece["name"].split()[0]: piece["bones"]
                  for piece in inspect(self.image, 1)["pieces"]}
        self.assertEqual(pieces, {"torso": [0], "eye": [1], "arm": [2, 3], "hand": [3]})

    def test_a_change_to_the_rest_art_reaches_every_pose(self):
        copy = self.add_key(SPINE, LOWERED)
        paint(child(copy, "eye"), (0, 0, 8, 8), BLACK)
        paint(child(self.group, "arm"), (0, 0, 100, 12), WHITE)
        last = self.play()[2]
        self.assertEqual([at(last, 70, 185), at(last, 74, 54)], [WHITE, BLACK])

    def test_the_rest_pose_need_not_be_a_frame(self):
        self.group.set_name("kid (rest)")
        for name, arm in ("down", LOWERED), ("up", [(70, 100), (102, 68), (134, 36)]):
            put_layer(self.image, name)
            put_path(self.image, name + ": bones", SPINE, arm)
        first, _, last = self.play()
        self.assertEqual([at(first, 70, 185), at(first, 150, 100), at(last, 125, 45)],
                         [BLUE, CLEAR, BLUE])

    def test_scaled_bones_scale_the_figure(self):
        self.add_key(*([(x / 2, y / 2) for x, y in chain] for chain in (SPINE, ARM)))
        areas = [frame[..., 3].sum(dtype=float) for frame in self.play()]
        self.assert_close(numpy.divide(areas, areas[0]), (1, 0.75 ** 2, 0.25), 0.02)

    def test_mirrored_bones_turn_the_figure_round(self):
        self.add_key(*([(200 - x, y) for x, y in chain] for chain in (SPINE, ARM)))
        first, _, last = self.play()
        self.assert_close(last, first[:, ::-1], 1)

    def test_art_that_was_flipped_with_its_bones_is_not_flipped_again(self):
        copy = self.add_key(*([(200 - x, y) for x, y in chain] for chain in (SPINE, ARM)))
        copy.transform_flip_simple(Gimp.OrientationType.HORIZONTAL, False, 100)
        first, middle, last = self.play()
        self.assert_close(last, first[:, ::-1], 1)
        self.assert_close(middle[..., 3].sum() / first[..., 3].sum(), 1, 0.01)

    def test_inspect_says_which_bones_move_each_piece(self):
        self.add_key(SPINE, LOWERED)

        def pieces():
            return {piece["name"]: piece["bones"] for piece in inspect(self.image)["pieces"]}

        self.assertEqual(pieces(), {"torso": [0], "head": [1], "eye": [1], "arm": [2, 3]})
        entry = {"layer": "eye", "bone": {"stroke": 1, "anchor": 1}}
        run("plug-in-inbetween-set-document", image=self.image,
            document=json.dumps({"version": 1, "pieces": [entry]}))
        self.assertEqual(pieces()["eye"], [3])


class Repainting(Case):
    def test_new_art_changes_shape_with_no_double_exposure(self):
        image = blank_image()
        put_layer(image, "a", RED, (20, 50, 160, 20))
        put_path(image, "a: bones", [(20, 60), (100, 60), (180, 60)])
        put_layer(image, "b", RED, (2, 30, 36, 160))
        put_path(image, "b: bones", [(20, 30), (20, 110), (20, 190)])
        middle = frames(image, inbetweens=1, **{"detect-pixel-art": False})[1]
        alpha = middle[..., 3] / 255
        self.assert_close(alpha.sum() / 160, 28, 2)
        self.assertLess(((alpha > 0.1) & (alpha < 0.9)).sum() / alpha.sum(), 0.15)
