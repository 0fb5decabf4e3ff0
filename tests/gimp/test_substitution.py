"""A rigged figure that blinks, is restacked, repainted, scaled and turned round."""
import itertools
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


def turning(degrees, centre=(0, 0), zoom=1, shift=(0, 0)):
    """The first two rows of a matrix that turns and scales about a point, and then shifts."""
    turn = zoom * numpy.exp(1j * numpy.radians(degrees))
    move = complex(*centre) * (1 - turn) + complex(*shift)
    return turn.real, -turn.imag, move.real, turn.imag, turn.real, move.imag


def under(matrix, x, y):
    return [round(value) for value in numpy.reshape(matrix, (2, 3)) @ (x, y, 1)]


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
        last = self.play()[-1]
        self.assertEqual([at(last, 74, 54), at(last, 116, 104)], [GREEN, WHITE])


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


class Copies(Case):
    """A copy of the rest art is known for one, whatever was done to either of them."""

    PARTS = (("torso", RED, (40, 85, 40, 90)), ("head", GREEN, (35, 35, 50, 50)),
             ("eye", WHITE, (70, 50, 8, 8)), ("arm", BLUE, (64, 94, 100, 12)))
    RAISED = [(70, 100), (102, 68), (134, 36)]

    def rig(self, pose=RAISED, flat=False, nested=(), has_ear=False):
        self.image = blank_image()
        self.rest = Gimp.GroupLayer.new(self.image, "kid")
        self.image.insert_layer(self.rest, None, 0)
        for part in self.PARTS:
            put_layer(self.image, *part, self.rest)
        if has_ear:
            paint(child(self.rest, "head"), (3, 20, 8, 14), BLUE)
        if nested:
            face = Gimp.GroupLayer.new(self.image, "face")
            self.image.insert_layer(face, self.rest, 0)
            for name in nested:
                self.image.reorder_item(child(self.rest, name), face, 0)
        if flat:
            self.rest = self.rest.merge()
            self.rest.resize_to_image_size()
        put_path(self.image, "kid: bones", SPINE, ARM)
        self.copy = run("plug-in-inbetween-add-key", image=self.image, drawables=[self.rest])[0]
        self.bones = self.image.get_path_by_name(self.copy.get_name() + ": bones")
        repose(self.bones, SPINE, pose)

    def last(self):
        return frames(self.image, inbetweens=1, **{"detect-pixel-art": False})[-1]

    def assert_arm(self, place=lambda x, y: (x, y), color=BLUE):
        """The arm is raised, and is no longer where it was drawn."""
        last = self.last()
        points = [map(round, place(*point)) for point in ((125, 45), (150, 100))]
        self.assert_close([at(last, *point) for point in points], [color, CLEAR], 2)

    def test_a_transformed_copy_is_posed(self):
        cases = {"moved": (1, 0, 20, 0, 1, 10), "flipped": (-1, 0, 200, 0, 1, 0),
                 "scaled": (0.6, 0, 30, 0, 0.6, 30), "turned": (0.96, -0.28, 40, 0.28, 0.96, -20),
                 "squashed": (1.15, 0, -10, 0, 0.85, 20)}
        for name, (a, b, c, d, e, f) in cases.items():
            for flat in False, True:
                with self.subTest(name, flat=flat):
                    self.rig(flat=flat)
                    if not flat:
                        child(self.copy, "eye").set_visible(False)
                    for item in self.copy, self.bones:
                        item.transform_matrix(a, b, c, d, e, f, 0, 0, 1)
                    self.assert_arm(lambda x, y: (a * x + b * y + c, d * x + e * y + f))

    def test_art_that_was_moved_alone_stays_on_its_bones(self):
        self.rig(flat=True)
        self.copy.transform_translate(30, 0)
        self.assert_arm()

    def test_a_flipped_copy_is_posed_after_the_rest_gains_a_child(self):
        self.rig()
        for item in self.copy, self.bones:
            item.transform_flip_simple(Gimp.OrientationType.HORIZONTAL, False, 100)
        put_layer(self.image, "hat", BLACK, (35, 25, 50, 10), self.rest)
        self.assert_arm(lambda x, y: (200 - x, y))

    def test_a_recolored_copy_is_posed(self):
        self.rig(flat=True)
        self.copy.invert(False)
        self.assert_arm(color=(225, 225, 55, 255))

    def test_a_limb_that_was_turned_with_its_bones_is_not_turned_again(self):
        self.rig([(70, 100), (111, 81), (152, 62)])
        child(self.copy, "arm").transform_rotate(-0.436, False, 70, 100)
        self.assert_close(at(self.last(), 148, 64), BLUE, 2)

    def test_paint_on_a_flat_rest_reaches_a_key_that_blinks(self):
        self.rig(flat=True)
        paint(self.copy, (70, 50, 8, 8), BLACK)
        paint(self.rest, (45, 150, 10, 10), WHITE)
        last = self.last()
        self.assertEqual([at(last, 74, 54), at(last, 50, 155)], [BLACK, WHITE])

    def test_a_key_keeps_its_own_paint_if_both_changed_in_one_place(self):
        self.rig(flat=True)
        paint(self.copy, (70, 50, 8, 8), BLACK)
        self.rest.invert(False)
        self.assert_arm(color=(225, 225, 55, 255))
        self.assertEqual([at(self.last(), x, 54) for x in (69, 70)], [(225, 55, 225, 255), BLACK])

    def test_paint_reaches_a_copy_that_was_mostly_repainted(self):
        for flat in False, True:
            with self.subTest(flat=flat):
                self.rig(flat=flat)
                for group, name, color, box in ((self.copy, "torso", BLACK, (40, 106, 40, 62)),
                                                (self.copy, "head", BLUE, (35, 35, 50, 50)),
                                                (self.rest, "torso", WHITE, (45, 160, 10, 14))):
                    layer = group if flat else child(group, name)
                    _, left, top = layer.get_offsets()
                    paint(layer, (box[0] - left, box[1] - top, *box[2:]), color)
                last = self.last()
                self.assertEqual([at(last, 50, 165), at(last, 50, 170)], [BLACK, WHITE])

    def test_a_new_child_reaches_a_changed_copy_after_another_key_is_added(self):
        self.rig()
        self.blink(False)
        put_layer(self.image, "hat", BLACK, (40, 25, 40, 10), self.rest)
        bare = run("plug-in-inbetween-add-key", image=self.image, drawables=[self.rest])[0]
        self.image.remove_layer(child(bare, "hat"))
        hats = {layer.get_name(): at(frame, 60, 30) for layer, frame in
                zip(reversed(self.image.get_layers()), frames(self.image, inbetweens=1)[::2])}
        self.assertEqual([hats[key.get_name()] for key in (self.copy, bare)], [BLACK, CLEAR])

    def test_a_copy_of_a_copy_follows_the_rest_and_stores_no_pixels(self):
        self.rig(flat=True)
        self.blink(True)
        run("plug-in-inbetween-add-key", image=self.image, drawables=[self.copy])
        self.change_rest(True, lambda x, y: (x, y))
        self.assert_follows(lambda x, y: (x, y))
        self.assertLess(len(self.copy.get_parasite("inbetween-copies").get_data()), 100)

    def record(self):
        return bytes(self.rest.get_parasite("inbetween-copies").get_data())

    def add_key(self):
        return run("plug-in-inbetween-add-key", image=self.image, drawables=[self.rest])[0]

    def delete_key(self, key):
        self.image.remove_path(self.image.get_path_by_name(key.get_name() + ": bones"))
        self.image.remove_layer(key)

    def test_the_record_does_not_grow_with_keys_that_were_deleted(self):
        for flat in False, True:
            with self.subTest(flat=flat):
                self.rig(flat=flat)
                self.blink(flat)
                lines = []
                for shade in range(4):
                    paint(self.rest if flat else child(self.rest, "arm"),
                          (90, 96 if flat else 2, 4, 4), (shade, 0, 0, 255))
                    self.delete_key(self.add_key())
                    lines.append(self.record().count(b"\n"))
                self.assertEqual(lines, 4 * [4 if flat else 10])
                self.change_rest(flat, lambda x, y: (x, y))
                self.assert_follows(lambda x, y: (x, y))

    def test_pixels_that_a_dropped_state_shared_are_kept(self):
        self.rig()
        paint(child(self.rest, "arm"), (0, 0, 4, 4), WHITE)
        second = self.add_key()
        self.delete_key(self.copy)
        self.add_key()
        self.assertEqual(self.record().count(b"\n"), 5)
        paint(child(second, "torso"), (0, 30, 8, 8), BLACK)
        self.change_rest(False, lambda x, y: (x, y))
        last = self.last()
        self.assertEqual([at(last, 44, 119), at(last, 50, 155)], [BLACK, WHITE])

    def test_a_copy_that_is_put_away_keeps_its_state(self):
        self.rig(flat=True)
        self.blink(True)
        spares = Gimp.GroupLayer.new(self.image, "spares (ignore)")
        self.image.insert_layer(spares, None, 0)
        self.image.reorder_item(self.copy, spares, 0)
        self.change_rest(True, lambda x, y: (x, y))
        self.add_key()
        self.image.reorder_item(self.copy, None, 0)
        self.assert_follows(lambda x, y: (x, y))

    def test_a_copy_that_comes_back_without_its_state_keeps_its_paint(self):
        for flat in False, True:
            with self.subTest(flat=flat):
                self.rig(flat=flat)
                paint(self.copy if flat else child(self.copy, "eye"),
                      (70, 50, 8, 8) if flat else (0, 0, 8, 8), BLACK)
                elsewhere, name = self.image.duplicate(), self.copy.get_name()
                self.image.remove_layer(self.copy)
                self.bones.set_name("spare (ignore)")
                self.change_rest(flat, lambda x, y: (x, y))
                self.delete_key(self.add_key())
                back = Gimp.Layer.new_from_drawable(elsewhere.get_layer_by_name(name), self.image)
                self.image.insert_layer(back, None, 0)
                back.set_name(name)
                self.bones.set_name(name + ": bones")
                self.assertEqual(at(self.last(), 74, 54), BLACK)
                self.assert_arm()

    def test_a_tiny_mark_reaches_a_scaled_copy(self):
        self.rig(flat=True)
        for item in self.copy, self.bones:
            item.transform_matrix(1.1, 0, -5, 0, 1.1, -5, 0, 0, 1)
        paint(self.rest, (50, 150, 2, 2), (230, 60, 60, 255))
        self.assertGreater(at(self.last(), 51, 161)[1], 50)

    def test_a_scaled_image_is_still_posed(self):
        self.rig(flat=True)
        paint(self.rest, (45, 150, 10, 10), WHITE)
        self.image.scale(300, 300)
        self.assert_arm(lambda x, y: (1.5 * x, 1.5 * y))

    def change_rest(self, flat, place):
        """Gives the rest a button and a hat, at the places to which it has been taken."""
        for name, color, (x, y, width, height) in (("button", WHITE, (45, 150, 10, 10)),
                                                   ("hat", BLACK, (40, 25, 40, 10))):
            (x, y), (right, bottom) = place(x, y), place(x + width, y + height)
            box = [round(v) for v in (min(x, right), y, abs(right - x), bottom - y)]
            if name == "hat" and not flat:
                put_layer(self.image, name, color, box, self.rest)
                continue
            layer = self.rest if flat else child(self.rest, "torso")
            _, left, top = layer.get_offsets()
            paint(layer, (box[0] - left, box[1] - top, *box[2:]), color)

    def blink(self, flat):
        if flat:
            paint(self.copy, (70, 50, 8, 8), GREEN)
        else:
            child(self.copy, "eye").set_visible(False)

    def assert_follows(self, place, lid=GREEN):
        last = self.last()
        points = [map(round, place(*point)) for point in ((50, 155), (60, 30), (74, 54))]
        self.assert_close([at(last, *point) for point in points], [WHITE, BLACK, lid], 3)

    def test_rest_changes_reach_a_transformed_copy(self):
        cases = {"moved": (1, 20, 1, 10), "flipped": (-1, 200, 1, 0), "scaled": (0.7, 30, 0.7, 30)}
        for name, (a, c, e, f) in cases.items():
            for flat in False, True:
                with self.subTest(name, flat=flat):
                    self.rig(flat=flat)
                    self.blink(flat)
                    for item in self.copy, self.bones:
                        item.transform_matrix(a, 0, c, 0, e, f, 0, 0, 1)
                    self.change_rest(flat, lambda x, y: (x, y))
                    self.assert_follows(lambda x, y: (a * x + c, e * y + f))
                    self.assert_arm(lambda x, y: (a * x + c, e * y + f))

    def test_rest_changes_reach_a_rotated_copy(self):
        for degrees in 8, -40, 90:
            for flat in False, True:
                with self.subTest(degrees=degrees, flat=flat):
                    self.rig(flat=flat)
                    self.blink(flat)
                    angle = numpy.radians(degrees)
                    for item in self.copy, self.bones:
                        item.transform_rotate(angle, False, 100, 100)
                    self.change_rest(flat, lambda x, y: (x, y))

                    def place(x, y):
                        point = complex(x - 100, y - 100) * numpy.exp(1j * angle) + 100 + 100j
                        return point.real, point.imag
                    self.assert_follows(place)

    def test_rest_changes_reach_a_child_that_was_moved(self):
        cases = {"moved": turning(0, shift=(6, 9)), "turned": turning(25, (60, 60)),
                 "scaled": turning(0, (60, 85), 1.3), "flipped": (-1, 0, 120, 0, 1, 0),
                 "all three": turning(-130, (60, 60), 0.8, (3, -4))}
        for name, matrix in cases.items():
            with self.subTest(name):
                self.rig(has_ear=True)
                child(self.copy, "head").transform_matrix(*matrix, 0, 0, 1)
                paint(child(self.rest, "head"), (12, 4, 8, 8), BLACK)
                last = self.last()
                self.assert_close([at(last, *under(matrix, *point)) for point in
                                   ((51, 43), (42, 62))], [BLACK, BLUE], 3)
                area = 64 * abs(matrix[0] * matrix[4] - matrix[1] * matrix[3])
                self.assert_close((abs(last - numpy.array(BLACK)).max(2) < 140).sum(), area, 12)
                self.assert_arm()

    def test_a_limb_that_was_turned_with_its_bones_gets_its_paint_at_the_right_end(self):
        for degrees in -25, 70, -120:
            with self.subTest(degrees=degrees):
                matrix = turning(degrees, (70, 100))
                self.rig([under(matrix, *point) for point in ARM])
                child(self.copy, "arm").transform_matrix(*matrix, 0, 0, 1)
                paint(child(self.rest, "arm"), (80, 0, 20, 12), WHITE)
                last = self.last()
                self.assert_close([at(last, *under(matrix, x, 100)) for x in (76, 154)],
                                  [BLUE, WHITE], 3)

    def test_a_new_child_stays_in_place_when_the_largest_was_moved(self):
        self.rig()
        child(self.copy, "torso").transform_translate(-9, 4)
        self.change_rest(False, lambda x, y: (x, y))
        last = self.last()
        self.assertEqual([at(last, *point) for point in ((37, 162), (52, 152), (78, 26))],
                         [WHITE, RED, BLACK])

    def test_a_moved_child_is_replaced_and_deleted_with_its_original(self):
        self.rig()
        child(self.copy, "eye").transform_translate(-20, 10)
        paint(child(self.rest, "eye"), (0, 0, 8, 8), BLACK)
        self.assertEqual([at(self.last(), x, y) for x, y in ((54, 64), (74, 54))], [BLACK, GREEN])
        self.image.remove_layer(child(self.rest, "eye"))
        self.assertEqual(at(self.last(), 54, 64), GREEN)

    def test_a_redrawn_child_keeps_its_own_drawing(self):
        self.rig()
        paint(child(self.copy, "eye"), (0, 0, 8, 8), CLEAR)
        paint(child(self.copy, "eye"), (0, 3, 8, 2), BLACK)
        before = self.last()
        child(self.rest, "eye").resize(14, 14, 3, 3)
        paint(child(self.rest, "eye"), (0, 0, 14, 14), BLUE)
        self.assert_close(self.last(), before, 0)

    def rig_ball(self, flat, has_face):
        self.image = blank_image()
        self.rest = Gimp.GroupLayer.new(self.image, "ball")
        self.image.insert_layer(self.rest, None, 0)
        disc = numpy.full((140, 140, 4), RED)
        disc[..., 3] = 255 * (70 - numpy.hypot(*numpy.indices((140, 140)) - 69.5)).clip(0, 1)
        put_layer(self.image, "torso", disc, (30, 30, 140, 140), self.rest)
        if has_face:
            put_layer(self.image, "eye", BLUE, (120, 60, 10, 10), self.rest)
            put_layer(self.image, "mouth", BLACK, (120, 110, 24, 6), self.rest)
        if flat:
            self.rest = self.rest.merge()
        put_path(self.image, "ball: bones", [(100, 160), (100, 100), (100, 40)])
        self.copy = run("plug-in-inbetween-add-key", image=self.image, drawables=[self.rest])[0]
        self.bones = self.image.get_path_by_name(self.copy.get_name() + ": bones")

    def test_rest_changes_reach_a_rotated_copy_of_a_round_figure(self):
        for degrees, flat, has_face in itertools.product((12, -75, 160), *2 * [(False, True)]):
            with self.subTest(degrees=degrees, flat=flat, has_face=has_face):
                self.rig_ball(flat, has_face)
                matrix = turning(degrees, (100, 100))
                for item in self.copy, self.bones:
                    item.transform_matrix(*matrix, 0, 0, 1)
                eye = BLUE if has_face else RED
                self.assert_close(at(self.last(), *under(matrix, 125, 65)), eye, 3)
                layer = self.rest if flat else child(self.rest, "torso")
                paint(layer, (20, 60, 8, 8), WHITE)
                last = self.last()
                self.assert_close([at(last, *under(matrix, *point)) for point in
                                   ((54, 94), (125, 65))], [WHITE, eye], 3)
                self.assert_close((last[..., 1] > 200).sum(), 64, 25)

    def test_rest_changes_reach_the_copies_in_a_changed_image(self):
        cases = {"cropped": (lambda: self.image.crop(180, 185, 15, 10),
                             lambda x, y: (x - 15, y - 10)),
                 "cut into": (lambda: self.image.crop(110, 150, 38, 15),
                              lambda x, y: (x - 38, y - 15)),
                 "scaled": (lambda: self.image.scale(self.image.get_width() * 3 // 2,
                                                     self.image.get_height() * 3 // 2),
                            lambda x, y: (1.5 * x, 1.5 * y)),
                 "deeper": (lambda: self.image.convert_precision(Gimp.Precision.U16_NON_LINEAR),
                            lambda x, y: (x, y)),
                 "gray": (lambda: self.image.convert_grayscale(), lambda x, y: (x, y))}
        for name, (change, place) in cases.items():
            for flat in False, True:
                with self.subTest(name, flat=flat):
                    self.rig(flat=flat)
                    self.blink(flat)
                    change()
                    lid = at(self.last(), *map(round, place(50, 70)))
                    self.change_rest(flat, place)
                    self.assert_follows(place, lid)

    def test_a_forearm_that_was_redrawn_in_place_is_not_posed_again(self):
        self.rig([(70, 100), (115, 100), (115, 55)], flat=True)
        paint(self.copy, (121, 94, 43, 12), CLEAR)
        paint(self.copy, (109, 51, 12, 45), BLUE)
        last = self.last()
        self.assert_close([at(last, 115, 60), at(last, 95, 60)], [BLUE, CLEAR], 2)

    def test_a_forearm_that_was_redrawn_on_the_body_is_not_posed_again(self):
        self.image = blank_image()
        for name, arm, hand in (("a", (96, 98, 30, 5), (124, 100)),
                                ("a 2", (98, 96, 5, 30), (100, 124))):
            layer = put_layer(self.image, name, RED, (10, 10, 180, 180))
            for box, color in ((60, 40, 20, 50), WHITE), ((70, 98, 30, 5), BLUE), (arm, BLUE):
                paint(layer, (box[0] - 10, box[1] - 10, *box[2:]), color)
            paint(layer, (115, 60, 30, 20), GREEN)
            paint(layer, (100, 105, 40, 30), BLACK)
            put_path(self.image, name + ": bones", [(30, 180), (30, 20)],
                     [(72, 100), (100, 100), hand])
        last = self.last()
        self.assert_close([at(last, 100, 118), at(last, 118, 100)], [BLUE, RED], 2)

    def test_opacity_and_stacking_reach_a_key_with_a_substitution(self):
        self.rig(LOWERED)
        child(self.copy, "eye").set_visible(False)
        self.image.lower_item_to_bottom(child(self.rest, "arm"))
        child(self.rest, "head").set_opacity(50)
        last = self.last()
        self.assert_close([at(last, 70, 140), at(last, 74, 54)], [RED, (*GREEN[:3], 128)], 1)

    def test_paint_reaches_a_nested_group_that_blinks(self):
        self.rig(nested=("head", "eye"))
        child(child(self.copy, "face"), "eye").set_visible(False)
        paint(child(child(self.rest, "face"), "head"), (0, 0, 10, 10), BLACK)
        last = self.last()
        self.assertEqual([at(last, 74, 54), at(last, 40, 40)], [GREEN, BLACK])

    def test_an_empty_rest_leaves_the_art_to_the_keys(self):
        self.image = blank_image()
        put_layer(self.image, "a (rest)")
        put_path(self.image, "a: bones", ARM)
        for name, arm in ("a 2", ARM), ("a 3", self.RAISED):
            put_layer(self.image, name, BLUE, (64, 94, 100, 12))
            put_path(self.image, name + ": bones", arm)
        self.assert_arm()
