/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/flat-figures.h"

/* Flat drawings that are shaded, striped or inked solid, and bones that are drawn by eye. */

#define SHORT_SPINE OPEN(P(200, 195), P(200, 60))
#define LEG(x) OPEN(P(x, 205), P(x, 285), P(x, 365))
#define KICKING OPEN(P(220, 205), P(300, 205), P(380, 205))

static const IbRect behind_the_arm = {208, 150, 20, 140};

static void test_the_shaded_side_of_an_arm_goes_with_it(void) {
  const IbColor shade = {0, 0, 0.65f, 1};
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 130, 200}, none);
  draw_shape(layer, BODY, shade, OUTLINED);
  draw_shape(layer, (IbRect){190, 100, 40, 180}, blue, OUTLINED);
  paint(layer, (IbRect){192, 102, 20, 176}, shade);
  add_bones(image, "a", SPINE, OPEN(P(216, 112), P(216, 190), P(216, 270)));
  add_pose(image, "b", SPINE, OPEN(P(216, 112), P(294, 112), P(374, 112)));
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 330, 130), shade);
  assert_color(color_at(frame, 330, 106), blue);
}

static void test_an_arm_is_cut_though_its_bones_lie_just_outside(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", ib_rect_union(BODY, ARM), none);
  draw_shape(layer, BODY, red, OUTLINED);
  draw_shape(layer, ARM, blue, OUTLINED);
  add_bones(image, "a", SPINE, OPEN(P(218, 112), P(226, 190), P(223, 270)));
  add_pose(image, "b", SPINE, OPEN(P(218, 112), P(296, 104), P(376, 107)));
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){208, 150, 190, 250}, none), ==, 190 * 250);
  assert_color(color_at(frame, 330, 120), blue);
}

static void test_the_outline_goes_round_a_shoulder(void) {
  g_autoptr(IbSnapshot) image = flat_figure(OUTLINED);
  add_pose(image, "b", SPINE, OPEN(P(210, 112), P(132, 112), P(52, 112)));
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, behind_the_arm, blue), ==, 0);
  for (int x = 204; x < 216; x++)
    g_assert_cmpuint(count_color(frame, (IbRect){x, 116, 1, 14}, ink), >, 0);
}

static void test_a_hand_on_black_takes_an_outline_with_it(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 140, 220}, none);
  draw_shape(layer, BODY, red, OUTLINED);
  paint(layer, (IbRect){100, 250, 140, 70}, ink);
  draw_shape(layer, ARM, blue, OUTLINED);
  add_bones(image, "a", SPINE, HANGING);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){365, 96, 1, 8}, ink), >, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){365, 120, 1, 8}, ink), >, 0);
}

static void test_a_forearm_that_is_drawn_folded_unfolds(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 140, 200}, none);
  draw_shape(layer, BODY, red, OUTLINED);
  draw_shape(layer, (IbRect){198, 100, 28, 110}, blue, OUTLINED);
  draw_shape(layer, (IbRect){216, 120, 22, 90}, green, OUTLINED);
  add_bones(image, "a", SPINE, OPEN(P(208, 112), P(218, 200), P(228, 128)));
  add_pose(image, "b", SPINE, OPEN(P(208, 112), P(218, 200), P(290, 210)));
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){200, 100, 190, 80}, green), ==, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){250, 180, 60, 60}, blue), ==, 0);
  assert_color(color_at(frame, 270, 208), green);
  assert_color(color_at(frame, 210, 150), blue);
}

/* The spine lies on the line between two panels, which have no bone in them. */
static void test_a_jacket_in_line_art_keeps_its_side(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", ib_rect_union(BODY, ARM), none);
  draw_shape(layer, BODY, red, LINES);
  paint(layer, (IbRect){149, 100, 2, 200}, ink);
  draw_shape(layer, ARM, blue, LINES);
  add_bones(image, "a", SPINE, HANGING);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int y = 140; y < 290; y++)
    g_assert_cmpuint(count_color(frame, (IbRect){190, y, 30, 1}, ink), >, 0);
}

/* The lifted leg has left its place, and the other has kept its own. */
static void assert_legs_part(IbSnapshot *image) {
  add_bones(image, "a", SHORT_SPINE, LEG(180), LEG(220));
  add_pose(image, "b", SHORT_SPINE, LEG(180), KICKING);
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){206, 290, 190, 100}, none), ==, 190 * 100);
  g_assert_cmpuint(count_color(frame, (IbRect){164, 290, 30, 70}, none), ==, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){330, 190, 30, 30}, none), ==, 0);
}

static void test_striped_trousers_are_no_skirt(void) {
  for (int is_upright = FALSE; is_upright <= TRUE; is_upright++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *layer = add_painted(image, "a", (IbRect){160, 50, 80, 320}, none);
    draw_shape(layer, (IbRect){160, 50, 80, 152}, red, OUTLINED);
    draw_shape(layer, (IbRect){160, 200, 80, 170}, blue, OUTLINED);
    for (int i = 0; i < (is_upright ? 6 : 13); i++)
      paint(layer,
            is_upright ? (IbRect){166 + 12 * i, 202, 6, 166} : (IbRect){162, 208 + 12 * i, 76, 6},
            white);
    paint(layer, (IbRect){199, 225, 2, 145}, ink);
    assert_legs_part(image);
  }
}

static void test_trousers_with_no_inseam_part(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){160, 50, 80, 320}, blue);
  paint(layer, (IbRect){160, 50, 80, 150}, red);
  paint(paint(layer, (IbRect){199, 305, 2, 65}, none), (IbRect){198, 335, 4, 35}, none);
  assert_legs_part(image);
}

static void test_turning_a_large_head_leaves_the_hands_still(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){90, 20, 220, 360}, none);
  paint(paint(layer, (IbRect){120, 20, 160, 360}, red), (IbRect){280, 200, 30, 16}, blue);
  IbCurve *limb = OPEN(P(275, 208), P(290, 208), P(308, 208));
  add_bones(image, "a", OPEN(P(200, 370), P(200, 200), P(200, 30)), copied(limb));
  add_pose(image, "b", OPEN(P(200, 370), P(200, 200), P(115, 53)), limb);
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){298, 201, 11, 14}, blue), ==, 11 * 14);
}

/* The raised sleeve touches the head only near the shoulder, and so is not cut free. */
static void test_an_arm_beside_a_face_does_not_bend_it(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){90, 40, 180, 340}, none);
  draw_shape(layer, (IbRect){100, 200, 150, 180}, red, OUTLINED);
  draw_shape(layer, (IbRect){206, 40, 50, 170}, red, OUTLINED);
  draw_shape(layer, (IbRect){100, 150, 110, 54}, blue, OUTLINED);
  paint(layer, (IbRect){186, 165, 8, 8}, green);
  IbCurve *spine = OPEN(P(155, 370), P(155, 205), P(155, 155));
  add_bones(image, "a", copied(spine), OPEN(P(231, 185), P(231, 115), P(231, 50)));
  add_pose(image, "b", spine, OPEN(P(231, 185), P(292, 150), P(348, 118)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) rest = render(animation, 0), frame = render(animation, 1);
  assert_color(color_at(frame, 320, 134), red);
  g_assert_cmpint(most_changed(rest, frame, (IbRect){160, 150, 36, 30}), <, 16);
}

#define NECK(x) OPEN(P(150, 290), P(150, 110), P(x, 50))
#define THICK_ARM OPEN(P(222, 112), P(222, 190), P(222, 270))
#define HIDDEN_ARM OPEN(P(97, 112), P(97, 190), P(97, 270))
#define HIDDEN_ARM_RAISED OPEN(P(97, 112), P(19, 112), P(19, 192))

/* The second arm is mostly behind the body. */
static IbLayer *draw_hidden_arm(IbSnapshot *image, Manner manner) {
  IbLayer *layer = add_painted(image, "a", (IbRect){70, 40, 180, 260}, none);
  draw_shape(layer, (IbRect){130, 40, 40, 62}, green, manner);
  draw_shape(layer, (IbRect){90, 100, 24, 180}, red, manner);
  draw_shape(layer, BODY, red, manner);
  draw_shape(layer, (IbRect){198, 100, 48, 180}, blue, manner);
  return layer;
}

/* No line is drawn at the top of the hidden arm. The head moves first, and that arm only later. */
static void test_a_still_limb_shows_no_cut(void) {
  for (Manner manner = OUTLINED; manner <= LINES; manner++) {
    g_autoptr(IbSnapshot) image = new_image();
    paint(draw_hidden_arm(image, manner), (IbRect){100, 102, 2, 48}, manner == LINES ? none : red);
    add_bones(image, "a", NECK(150), THICK_ARM, HIDDEN_ARM);
    add_pose(image, "b", NECK(160), THICK_ARM, HIDDEN_ARM);
    add_pose(image, "c", NECK(160), THICK_ARM, HIDDEN_ARM_RAISED);
    IbSettings settings = ib_settings_default();
    settings.inbetweens = 0;
    g_autoptr(IbAnimation) animation = animate(image, &settings);
    g_autoptr(IbPixels) rest = render(animation, 0), still = render(animation, 1),
                        raised = render(animation, 2);
    g_assert_cmpint(most_changed(rest, still, (IbRect){80, 104, 35, 190}), <, 32);
    g_assert_cmpuint(count_color(raised, (IbRect){95, 140, 20, 1}, ink), >, 0);
  }
}

/* The forearm's bone passes just behind the narrow panel of an open jacket. */
static void test_a_hidden_arm_leaves_the_panel_of_a_jacket(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = draw_hidden_arm(image, LINES);
  paint(paint(layer, (IbRect){116, 100, 2, 152}, ink), (IbRect){100, 250, 18, 2}, ink);
  paint(layer, (IbRect){108, 215, 4, 4}, ink);
  add_bones(image, "a", NECK(150), THICK_ARM, OPEN(P(97, 112), P(103, 190), P(102, 270)));
  add_pose(image, "b", NECK(150), THICK_ARM, OPEN(P(97, 112), P(19, 118), P(18, 198)));
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 110, 217), ink);
}

/* The edge of a patch leads up from between the feet, and the hem slopes down to a spread leg. */
static void test_a_pattern_does_not_part_a_robe(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){120, 30, 220, 360}, none);
  draw_shape(layer, (IbRect){153, 320, 24, 70}, blue, OUTLINED);
  draw_shape(layer, (IbRect){262, 320, 44, 70}, blue, OUTLINED);
  draw_shape(layer, (IbRect){130, 30, 180, 310}, red, OUTLINED);
  paint(layer, (IbRect){215, 250, 93, 88}, white);
  add_bones(image, "a", SHORT_SPINE, LEG(165), OPEN(P(215, 205), P(255, 285), P(295, 375)));
  add_pose(image, "b", SHORT_SPINE, LEG(165), OPEN(P(215, 205), P(280, 266), P(346, 339)));
  g_autoptr(IbPixels) frame = last_frame(image);
  IbRect between_the_legs = {150, 200, 120, 100};
  g_assert_cmpuint(count_color(frame, between_the_legs, none), ==, 0);
  g_assert_cmpuint(count_color(frame, between_the_legs, ink), ==, 0);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/flat-styles/shading", test_the_shaded_side_of_an_arm_goes_with_it);
  g_test_add_func("/flat-styles/stray-bones", test_an_arm_is_cut_though_its_bones_lie_just_outside);
  g_test_add_func("/flat-styles/shoulder", test_the_outline_goes_round_a_shoulder);
  g_test_add_func("/flat-styles/solid-ink", test_a_hand_on_black_takes_an_outline_with_it);
  g_test_add_func("/flat-styles/stripes", test_striped_trousers_are_no_skirt);
  g_test_add_func("/flat-styles/no-inseam", test_trousers_with_no_inseam_part);
  g_test_add_func("/flat-styles/large-head", test_turning_a_large_head_leaves_the_hands_still);
  g_test_add_func("/flat-styles/face", test_an_arm_beside_a_face_does_not_bend_it);
  g_test_add_func("/flat-styles/folded", test_a_forearm_that_is_drawn_folded_unfolds);
  g_test_add_func("/flat-styles/jacket", test_a_jacket_in_line_art_keeps_its_side);
  g_test_add_func("/flat-styles/still", test_a_still_limb_shows_no_cut);
  g_test_add_func("/flat-styles/panel", test_a_hidden_arm_leaves_the_panel_of_a_jacket);
  g_test_add_func("/flat-styles/robe", test_a_pattern_does_not_part_a_robe);
  return g_test_run();
}
