/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/flat-figures.h"

/* Flat drawings whose limbs lie against the body. */

/* The colour of the last opaque pixel of a row, left of x = 250. */
static IbColor edge_color(const IbPixels *frame, int y, int *x) {
  for (*x = 250; *x > 0 && color_at(frame, *x, y).a < 0.9f;)
    --*x;
  return color_at(frame, *x, y);
}

static void test_a_limb_lifts_off_and_the_body_stays_whole(void) {
  for (Manner manner = PLAIN; manner <= LINES; manner++) {
    g_autoptr(IbSnapshot) image = flat_figure(manner);
    add_pose(image, "b", SPINE, RAISED);
    g_autoptr(IbPixels) frame = last_frame(image);
    for (int y = 160, x; y < 295; y++) {
      g_assert_cmpfloat(ib_color_distance(edge_color(frame, y, &x), manner == PLAIN ? red : ink), <,
                        0.25);
      assert_near(x, 201, 6);
      assert_color(color_at(frame, 192, y), manner == LINES ? none : red);
    }
    for (int x = 260; x < 370; x++) {
      assert_color(color_at(frame, x, 112), manner == LINES ? none : blue);
      assert_color(color_at(frame, x, 122), manner == PLAIN ? blue : ink);
      assert_color(color_at(frame, x, 127), none);
    }
  }
}

/* The hand rests on a skirt, and there is a gap between the arm and the waist. */
static void test_no_strip_is_left_beyond_a_gap(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 130, 200}, red);
  paint(paint(layer, (IbRect){188, 130, 42, 110}, none), (IbRect){198, 130, 24, 150}, blue);
  add_bones(image, "a", SPINE, HANGING);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int x = 190; x < 230; x++)
    assert_color(color_at(frame, x, 190), none);
  assert_color(color_at(frame, 210, 265), red);
}

static void test_cutting_changes_no_pixel_of_the_rest_pose(void) {
  g_autoptr(IbSnapshot) image = flat_figure(OUTLINED);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0);
  const IbPixels *art = ((IbLayer *)layer_called(image, "a"))->picture.pixels;
  g_assert_cmpint(most_changed(frame, art, art->rect), ==, 0);
}

static void test_a_limb_of_line_art_hides_the_lines_behind_it(void) {
  g_autoptr(IbSnapshot) image = flat_figure(LINES);
  paint((IbLayer *)layer_called(image, "a"), (IbRect){160, 150, 2, 100}, ink);
  add_pose(image, "b", SPINE, OPEN(P(210, 112), P(210, 190), P(130, 190)));
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 160, 190), none);
  assert_color(color_at(frame, 160, 230), ink);
}

static void test_faint_lines_enclose_a_limb(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", ib_rect_union(BODY, ARM), none);
  const IbRect shapes[] = {BODY, ARM};
  for (int i = 0; i < 2; i++)
    paint(paint(layer, shapes[i], ib_color_scale(ink, 0.4f)), ib_rect_grow(shapes[i], -2), none);
  paint(layer, (IbRect){120, 120, 8, 8}, ink);
  add_bones(image, "a", SPINE, HANGING);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 320, 122), ib_color_scale(ink, 0.4f));
  float side = 0;
  for (int x = 150; x < 300; x++)
    side += color_at(frame, x, 220).a;
  assert_near(side, 0.8, 0.3);
}

static void test_lines_and_colours_on_two_layers_move_together(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (Manner manner = PLAIN; manner <= LINES; manner += LINES) {
    IbLayer *layer =
        add_painted(image, manner == PLAIN ? "colours" : "ink", ib_rect_union(BODY, ARM), none);
    draw_shape(layer, BODY, red, manner);
    draw_shape(layer, ARM, blue, manner);
  }
  add_path(image, "bones", SPINE, HANGING);
  add_path(image, "bones copy", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 320, 112), blue);
  assert_color(color_at(frame, 320, 122), ink);
  assert_color(color_at(frame, 221, 220), none);
}

static void test_pixel_art_is_cut_with_no_new_colour(void) {
  g_autoptr(IbSnapshot) image = flat_figure(OUTLINED);
  add_pose(image, "b", SPINE, OPEN(P(210, 112), P(265, 167), P(340, 190)));
  IbSettings settings = ib_settings_default();
  settings.pixel_art = TRUE;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_autoptr(IbPixels) frame = render(animation, 1);
  for (int i = 0; i < 400 * 400; i++) {
    IbColor color = color_at(frame, i % 400, i / 400);
    float least = MIN(MIN(ib_color_distance(color, red), ib_color_distance(color, blue)),
                      MIN(ib_color_distance(color, ink), color.a));
    g_assert_cmpfloat(least, <, 1e-3);
  }
  assert_color(color_at(frame, 210, 240), none);
}

#define HIPS OPEN(P(200, 170), P(200, 40))
#define LEG(x) OPEN(P(x, 180), P(x, 280), P(x, 380))

/* A leg that swings from the hip by so many degrees to the right. */
static IbCurve *swung_leg(float x, float degrees) {
  return moved(LEG(x), P(x, 180), heading(1, -degrees), P(0, 0));
}

/* A red dress down to y = 270, over two legs that touch. */
static IbSnapshot *figure_in_skirt(Manner manner) {
  IbSnapshot *image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){150, 30, 100, 360}, none);
  draw_shape(layer, (IbRect){170, 260, 31, 130}, blue, manner);
  draw_shape(layer, (IbRect){199, 260, 31, 130}, green, manner);
  draw_shape(layer, (IbRect){160, 30, 80, 240}, red, manner);
  add_bones(image, "a", HIPS, LEG(185), LEG(215));
  return image;
}

static void assert_skirt_is_whole(const IbPixels *frame, Manner manner) {
  for (int x = 160; x < 240; x++)
    for (int y = 220; y < 252; y++)
      assert_color(color_at(frame, x, y), manner == LINES ? none : red);
  float hem = 0;
  for (int y = 255; y < 290; y++)
    hem = MAX(hem, color_at(frame, 200, y).a);
  g_assert_cmpfloat(hem, >, 0.9);
  assert_color(color_at(frame, 200, 330), none);
}

/* The legs part, or pass each other. */
static void test_a_skirt_stays_whole_round_both_legs(void) {
  for (Manner manner = PLAIN; manner <= LINES; manner++)
    for (int side = -1; side <= 1; side += 2) {
      g_autoptr(IbSnapshot) image = figure_in_skirt(manner);
      add_pose(image, "b", HIPS, swung_leg(185, 35 * side), swung_leg(215, -35 * side));
      g_autoptr(IbPixels) frame = last_frame(image);
      assert_skirt_is_whole(frame, manner);
      for (int reach = 130; manner != LINES && reach < 200; reach += 10) {
        assert_color(color_near(frame, ib_add(P(185, 180), heading(reach, 90 - 35 * side))), blue);
        assert_color(color_near(frame, ib_add(P(215, 180), heading(reach, 90 + 35 * side))), green);
      }
    }
}

static void test_a_leg_stays_still_under_a_skirt_that_the_other_moves(void) {
  g_autoptr(IbSnapshot) image = figure_in_skirt(PLAIN);
  add_pose(image, "b", HIPS, swung_leg(185, 50), LEG(215));
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int y = 300; y < 385; y++)
    assert_color(color_at(frame, 215, y), green);
  assert_color(color_at(frame, 215, 240), red);
}

static void test_pleats_do_not_part_a_skirt(void) {
  g_autoptr(IbSnapshot) image = figure_in_skirt(OUTLINED);
  for (int x = 172; x < 230; x += 18)
    paint((IbLayer *)layer_called(image, "a"), (IbRect){x, 170, 1, 98}, ink);
  add_pose(image, "b", HIPS, swung_leg(185, -35), swung_leg(215, 35));
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int x = 150; x < 250; x++)
    g_assert_cmpfloat(color_at(frame, x, 250).a, >, 0.99);
}

/* The edge of one stripe leads on from that between the legs. */
static void test_stripes_do_not_part_a_long_skirt(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){130, 30, 140, 360}, none);
  paint(paint(layer, (IbRect){150, 320, 50, 70}, blue), (IbRect){200, 320, 50, 70}, green);
  paint(layer, (IbRect){130, 30, 140, 300}, red);
  for (int x = 140; x < 260; x += 20)
    paint(layer, (IbRect){x, 170, 10, 160}, white);
  add_bones(image, "a", HIPS, LEG(165), LEG(235));
  add_pose(image, "b", HIPS, swung_leg(165, -25), swung_leg(235, 25));
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int x = 130; x < 270; x++)
    g_assert_cmpfloat(color_at(frame, x, 290).a, >, 0.99);
}

static void test_trousers_part_along_their_line(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){170, 30, 60, 360}, none);
  draw_shape(layer, (IbRect){170, 30, 60, 360}, red, OUTLINED);
  paint(layer, (IbRect){199, 205, 2, 185}, ink);
  add_bones(image, "a", HIPS, LEG(185), LEG(215));
  add_pose(image, "b", HIPS, swung_leg(185, -30), swung_leg(215, 30));
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int y = 230; y < 390; y++)
    assert_color(color_at(frame, 200, y), none);
  for (int reach = 0; reach < 200; reach += 2)
    for (int side = -1; side <= 1; side += 2)
      assert_color(
          color_near(frame, ib_add(P(200 + 15 * side, 180), heading(reach, 90 - 30 * side))), red);
}

/* Lines part the fingers from the hand, and they lie across the hip, off the line of the arm. */
static void test_fingers_leave_with_their_hand(void) {
  g_autoptr(IbSnapshot) image = flat_figure(OUTLINED);
  for (int y = 262; y < 280; y += 6)
    draw_shape((IbLayer *)layer_called(image, "a"), (IbRect){180, y, 20, 8}, blue, OUTLINED);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){100, 200, 130, 100}, blue), ==, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){355, 125, 30, 20}, blue), >, 120);
}

static void test_a_soft_edge_leaves_no_hairline(void) {
  g_autoptr(IbSnapshot) image = flat_figure(PLAIN);
  for (int y = 100; y < 280; y++)
    paint((IbLayer *)layer_called(image, "a"), (IbRect){198, y, 1, 1},
          ib_color_mix(red, blue, (y - 100) / 180.0f));
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int x = 260; x < 370; x++)
    for (int y = 95; y < 130; y++)
      assert_near(color_at(frame, x, y).r, blue.r * color_at(frame, x, y).a, 0.02);
  for (int y = 160; y < 280; y++)
    for (int x = 190; x < 210; x++)
      assert_near(color_at(frame, x, y).b, red.b * color_at(frame, x, y).a, 0.02);
}

/* The first leg is bent across the second, and is drawn in front although it comes first. */
static void test_a_crossed_leg_is_completed_behind_the_other(void) {
  for (Manner manner = PLAIN; manner <= LINES; manner++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *layer = add_painted(image, "a", (IbRect){140, 30, 160, 360}, none);
    draw_shape(layer, (IbRect){215, 170, 30, 220}, green, manner);
    draw_shape(layer, (IbRect){150, 170, 30, 120}, blue, manner);
    draw_shape(layer, (IbRect){150, 262, 140, 28}, blue, manner);
    paint(layer, (IbRect){152, 260, 26, 6}, manner == LINES ? none : blue);
    draw_shape(layer, (IbRect){150, 30, 95, 145}, red, manner);
    add_bones(image, "a", HIPS, OPEN(P(165, 180), P(165, 276), P(280, 276)), LEG(230));
    add_pose(image, "b", HIPS, OPEN(P(165, 180), P(165, 276), P(165, 391)),
             OPEN(P(230, 180), P(240, 279.5), P(250, 379)));
    g_autoptr(IbPixels) frame = last_frame(image);
    for (int y = 220; y < 370; y++) {
      assert_color(color_at(frame, 230 + (y - 180) / 10, y), manner == LINES ? none : green);
      if (manner != PLAIN)
        g_assert_cmpuint(count_color(frame, (IbRect){240 + (y - 180) / 10, y, 10, 1}, ink), >, 0);
    }
    assert_color(color_at(frame, 165, 370), manner == LINES ? none : blue);
  }
}

static void test_a_limb_that_is_not_cut_hides_the_lines_behind_it(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 290, 200}, none);
  draw_shape(layer, BODY, red, LINES);
  draw_shape(layer, (IbRect){200, 100, 180, 24}, red, LINES);
  paint(layer, (IbRect){198, 102, 8, 20}, none);
  add_bones(image, "a", SPINE, OPEN(P(205, 112), P(288, 112), P(368, 112)));
  add_pose(image, "b", SPINE, OPEN(P(205, 112), P(240, 187), P(160, 187)));
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 202, 187), none);
  assert_color(color_at(frame, 202, 240), ink);
}

static void test_a_hidden_arm_is_as_thick_as_the_other(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){70, 100, 160, 200}, none);
  paint(paint(layer, ARM, blue), (IbRect){92, 100, 24, 180}, green);
  paint(layer, (IbRect){100, 100, 98, 200}, red);
  add_bones(image, "a", SPINE, HANGING, OPEN(P(97, 112), P(97, 190), P(97, 270)));
  add_pose(image, "b", SPINE, HANGING, OPEN(P(97, 112), P(19, 112), P(19, 192)));
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){65, 80, 1, 60}, green), >=, 14);
  g_assert_cmpuint(count_color(frame, (IbRect){0, 0, 80, 400}, red), ==, 0);
  assert_color(color_at(frame, 101, 220), red);
}

/* No chain is joined to another, and the forearm lies in the thickest part of the art. */
static void test_an_arm_across_the_chest_is_not_the_trunk(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 60, 200, 330}, none);
  paint(paint(layer, (IbRect){140, 60, 120, 200}, red), (IbRect){150, 260, 24, 120}, green);
  paint(paint(layer, (IbRect){226, 260, 24, 120}, green), (IbRect){250, 70, 24, 112}, blue);
  paint(layer, (IbRect){180, 158, 90, 24}, blue);
  for (int key = 0; key < 2; key++) {
    if (key)
      add_layer(image, "b");
    add_bones(image, key ? "b" : "a", OPEN(P(195, 235), P(195, 70)),
              key ? OPEN(P(262, 82), P(350, 82), P(350, 10))
                  : OPEN(P(262, 82), P(262, 170), P(190, 170)),
              OPEN(P(162, 265), P(162, 370)), OPEN(P(238, 265), P(238, 370)));
  }
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){142, 120, 100, 130}, red), ==, 100 * 130);
  assert_color(color_at(frame, 350, 30), blue);
}

/* The arm's outline has gaps that are nearly as wide as the arm. */
static void test_a_limb_with_a_broken_outline_hides_the_lines_behind_it(void) {
  g_autoptr(IbSnapshot) image = flat_figure(LINES);
  IbLayer *layer = (IbLayer *)layer_called(image, "a");
  paint(paint(layer, (IbRect){219, 150, 3, 14}, none), (IbRect){219, 210, 3, 14}, none);
  paint(layer, (IbRect){160, 150, 2, 100}, ink);
  add_pose(image, "b", SPINE, OPEN(P(210, 112), P(210, 190), P(130, 190)));
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 160, 190), none);
  assert_color(color_at(frame, 160, 230), ink);
  assert_color(color_at(frame, 221, 250), none);
}

/* Two folds lead on from the gap between the ankles. */
static void test_folds_do_not_part_a_gown(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){130, 30, 140, 360}, none);
  draw_shape(layer, (IbRect){153, 320, 24, 70}, blue, OUTLINED);
  draw_shape(layer, (IbRect){223, 320, 24, 70}, blue, OUTLINED);
  draw_shape(layer, (IbRect){130, 30, 140, 300}, red, OUTLINED);
  paint(paint(layer, (IbRect){187, 170, 1, 160}, ink), (IbRect){211, 170, 1, 160}, ink);
  add_bones(image, "a", HIPS, LEG(165), LEG(235));
  add_pose(image, "b", HIPS, swung_leg(165, -25), swung_leg(235, 25));
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int x = 130; x < 270; x++)
    g_assert_cmpfloat(color_at(frame, x, 290).a, >, 0.99);
}

/* The second key has the arm still hanging, with a glove painted on it. */
static void test_a_glove_on_line_art_follows_its_arm(void) {
  g_autoptr(IbSnapshot) image = flat_figure(LINES);
  IbLayer *copy = add_painted(image, "b", ib_rect_union(BODY, ARM), none);
  draw_shape(copy, BODY, red, LINES);
  draw_shape(copy, ARM, blue, LINES);
  paint(copy, (IbRect){200, 245, 20, 33}, green);
  add_bones(image, "b", SPINE, OPEN(P(210, 112), P(210, 190), P(290, 190)));
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 282, 190), green);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/flat/lift", test_a_limb_lifts_off_and_the_body_stays_whole);
  g_test_add_func("/flat/rest", test_cutting_changes_no_pixel_of_the_rest_pose);
  g_test_add_func("/flat/matte", test_a_limb_of_line_art_hides_the_lines_behind_it);
  g_test_add_func("/flat/two-layers", test_lines_and_colours_on_two_layers_move_together);
  g_test_add_func("/flat/pixel-art", test_pixel_art_is_cut_with_no_new_colour);
  g_test_add_func("/flat/faint", test_faint_lines_enclose_a_limb);
  g_test_add_func("/flat/gap", test_no_strip_is_left_beyond_a_gap);
  g_test_add_func("/flat/a-skirt-stays-whole-round-both-legs",
                  test_a_skirt_stays_whole_round_both_legs);
  g_test_add_func("/flat/a-leg-stays-still-under-a-skirt-that-the-other-moves",
                  test_a_leg_stays_still_under_a_skirt_that_the_other_moves);
  g_test_add_func("/flat/pleats-do-not-part-a-skirt", test_pleats_do_not_part_a_skirt);
  g_test_add_func("/flat/trousers-part-along-their-line", test_trousers_part_along_their_line);
  g_test_add_func("/flat/fingers-leave-with-their-hand", test_fingers_leave_with_their_hand);
  g_test_add_func("/flat/a-soft-edge-leaves-no-hairline", test_a_soft_edge_leaves_no_hairline);
  g_test_add_func("/flat/a-crossed-leg-is-completed-behind-the-other",
                  test_a_crossed_leg_is_completed_behind_the_other);
  g_test_add_func("/flat/a-limb-that-is-not-cut-hides-the-lines-behind-it",
                  test_a_limb_that_is_not_cut_hides_the_lines_behind_it);
  g_test_add_func("/flat/a-hidden-arm-is-as-thick-as-the-other",
                  test_a_hidden_arm_is_as_thick_as_the_other);
  g_test_add_func("/flat/an-arm-across-the-chest-is-not-the-trunk",
                  test_an_arm_across_the_chest_is_not_the_trunk);
  g_test_add_func("/flat/glove", test_a_glove_on_line_art_follows_its_arm);
  g_test_add_func("/flat/broken-outline",
                  test_a_limb_with_a_broken_outline_hides_the_lines_behind_it);
  g_test_add_func("/flat/gown", test_folds_do_not_part_a_gown);
  g_test_add_func("/flat/stripes", test_stripes_do_not_part_a_long_skirt);
  return g_test_run();
}
