"""Posing, pins, depth and weights in the Animation Editor."""
import controls
from editor import (ARMS, CROWN, HIPS, LEGS, NECK, Case, assert_close, document, ink_near,
                    new_image, paper, tails, times)
from gui import wait_for
from support import Gimp, frames, names, paint, pixels, put_layer, put_path, stack

LEFT_HAND, RIGHT_HAND, LEFT_FOOT = 3, 5, 7


def figure():
    image = paper()
    put_layer(image, "a")
    for name in "a", "a: bones":
        put_path(image, name, [HIPS, NECK, CROWN], *ARMS, *LEGS)
    return image


class Bones(Case):
    def test_reach_mirror_copy_and_paste(self):
        image = figure()
        editor = self.edit(image)
        editor.go_to(1)
        editor.drag((320, 140), (300, 70))
        editor.press("t")
        editor.wait_for_color((317, 112), lambda red, green, blue: red > blue + 150, reach=12)
        editor.snap("joint-trail")
        editor.push("Copy Pose")
        editor.press("k")
        editor.push("Mirror Pose")
        editor.press("k", "v", "r")
        editor.wait_for_text("poses are cleared")
        self.assertEqual(editor.time(), 0)
        editor.press("ctrl+z")
        editor.save_and_close()
        self.assertEqual(times(image), [0, 1, 2, 3])
        assert_close([tails(image, key)[RIGHT_HAND] for key in range(4)],
                     [(320, 140), (300, 70), (320, 140), (300, 70)])
        assert_close(tails(image, 2)[LEFT_HAND], (180, 70))

    def test_bones_are_drawn_on_a_rest_pose_that_is_on_no_frame(self):
        image = paper()
        paint(put_layer(image, "a (rest)"), (100, 85, 200, 30), (200, 0, 0, 255))
        put_path(image, "a: bones", [(100, 100), (200, 100), (300, 100)])
        for name, hand in ("a 2", (200, 200)), ("a 3", (120, 160)):
            put_layer(image, name)
            put_path(image, name + ": bones", [(100, 100), (200, 100), hand])
        editor = self.edit(image)
        editor.press("b")
        editor.wait_for_color((280, 88), lambda red, green, blue: red > green + 150)
        editor.tap((300, 100), (330, 100), (330, 100))
        editor.save_and_close()
        assert_close(tails(image, 0)[2], (200, 230))

    def test_a_pinned_foot_never_slips(self):
        image = figure()
        editor = self.edit(image)
        editor.press("k")
        editor.tap(LEGS[0][2])
        editor.push("Pin Joint")
        editor.drag(HIPS, (225, 225))
        editor.snap("crouch")
        editor.save_and_close()
        assert_close([tails(image, step / 4)[LEFT_FOOT] for step in range(5)], 5 * [LEGS[0][2]], 1)

    def test_depth_and_painted_weights(self):
        image = paper()
        layer = put_layer(image, "a")
        paint(layer, (100, 80, 200, 30), (200, 0, 0, 255))
        paint(layer, (100, 180, 200, 30), (0, 0, 200, 255))
        put_path(image, "a: bones", [(100, 95), (300, 95)], [(100, 195), (300, 195)])
        editor = self.edit(image)
        self.assertEqual(controls.text(editor.controls["Depth"]), "0")
        editor.go_to(1)
        editor.drag((100, 195), (100, 95))
        editor.enter("Depth", -1)
        editor.wait_for_color((260, 85), lambda red, green, blue: red > blue + 150)
        editor.enter("Depth", 1)
        editor.wait_for_color((260, 85), lambda red, green, blue: blue > red + 150)

        editor.press("w")
        editor.enter("Radius", 40)
        editor.drag((240, 85), (300, 85))
        editor.snap("weights-overlay")
        editor.press("o", "Page_Down")
        editor.wait_for_color((280, 4), lambda red, green, blue: red > green + 150)
        editor.press("w")
        editor.push("Reset Weights")
        editor.save_and_close()
        self.assertNotIn("weights", document(image))
        self.assertFalse((frames(image)[-1][:60, :, 1] < 200).any())

    def test_a_painted_figure(self):
        image = paper()
        arm = put_layer(image, "arm", (0, 0, 90, 255), (100, 130, 280, 40))
        editor = self.edit(image)
        editor.press("b")
        editor.drag((100, 150), (240, 150))
        editor.drag((240, 150), (380, 150))
        editor.press("o")
        editor.go_to(1)
        editor.drag((310, 150), (240, 80))
        editor.wait_for_ink((255, 40))
        editor.press("w")
        editor.drag((250, 135), (270, 135))
        editor.snap("painted-weights")
        editor.press("o", "Page_Down")
        editor.wait_for_ink((255, 40))

        before = set(Gimp.get_images())
        arm.set_opacity(50)
        editor.wait_for_text("Which version")
        editor.press("alt+m")
        ours = new_image(before)
        editor.wait_for_text("The other version")
        editor.press("k", "k", "Page_Up", "Page_Up", "Delete", "ctrl+s")
        wait_for("the layer to go", lambda: "arm" not in names(image.get_layers()))
        editor.press("ctrl+z")
        editor.save_and_close()

        self.assertTrue(ink_near(frames(ours)[-1], 255, 40))
        self.assertGreater(len(document(ours)["weights"]), 1)
        self.assertEqual(names(stack(image)), ["Background", "arm", "arm 2", "arm 3"])
        restored = stack(image)[1]
        self.assertEqual((restored.get_width(), restored.get_opacity()), (280, 50))
        self.assertEqual(tuple(pixels(stack(image)[3])[150, 240]), (0, 0, 90, 128))
