/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/flat-figures.h"

/* Flat drawings whose hips, shoulders and clothes must bend, and stay whole. */

#define UPRIGHT OPEN(P(200, 170), P(200, 40))
#define LEG(x) OPEN(P(x, 180), P(x, 270), P(x, 360), P((x) + ((x) < 200 ? -10 : 10), 380))

/* A chain, swung from its start by so many degrees to the right. */
static IbCurve *swung(IbCurve *chain, float degrees) {
  return moved(chain, chain->nodes[0].anchor, heading(1, -degrees), P(0, 0));
}

static IbPixels *second_key(IbSnapshot *image) {
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  return render(animation, 1);
}

static IbSnapshot *figure_in_trousers(void) {
  IbSnapshot *image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){150, 30, 100, 360}, none);
  paint(paint(layer, (IbRect){150, 30, 100, 140}, red), (IbRect){150, 170, 100, 220}, blue);
  paint(layer, (IbRect){196, 215, 8, 175}, none);
  add_bones(image, "a", UPRIGHT, LEG(173), LEG(227));
  return image;
}

static void test_raised_thighs_do_not_swirl_the_waist(void) {
  g_autoptr(IbSnapshot) image = figure_in_trousers();
  add_pose(image, "b", UPRIGHT, swung(LEG(173), 70), swung(LEG(227), 70));
  g_autoptr(IbPixels) frame = second_key(image);
  g_assert_cmpuint(count_color(frame, (IbRect){100, 30, 44, 200}, none), ==, 44 * 200);
  g_assert_cmpuint(count_color(frame, (IbRect){156, 34, 80, 110}, red), ==, 80 * 110);
}

static void test_hips_bend_smoothly_from_frame_to_frame(void) {
  g_autoptr(IbSnapshot) image = figure_in_trousers();
  add_pose(image, "b", UPRIGHT, swung(LEG(173), 60), swung(LEG(227), -60));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  IbRect hips = {120, 120, 160, 110};
  guint before = 0;
  for (int i = 0; i <= 40; i++) {
    g_autoptr(IbPixels) frame = render(animation, i / 40.0);
    guint air = count_color(frame, hips, none);
    g_assert_cmpint(i > 0 ? ABS((int)air - (int)before) : 0, <, ib_rect_area(hips) / 50);
    before = air;
  }
}

/* The hair lies on the shoulder, and no line parts it from the sleeve. */
static void test_hair_on_a_shoulder_does_not_swing_with_the_arm(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 30, 270, 300}, none);
  paint(paint(layer, (IbRect){100, 130, 100, 200}, red), (IbRect){120, 40, 60, 90}, white);
  paint(paint(layer, (IbRect){200, 130, 160, 20}, red), (IbRect){180, 50, 50, 24}, green);
  paint(layer, (IbRect){206, 50, 24, 80}, green);
  IbCurve *spine = OPEN(P(150, 320), P(150, 130), P(150, 50));
  add_bones(image, "a", copied(spine), OPEN(P(195, 140), P(275, 140), P(355, 140)));
  add_pose(image, "b", spine, OPEN(P(195, 140), P(225, 214), P(255, 288)));
  g_autoptr(IbPixels) frame = second_key(image);
  g_assert_cmpuint(count_color(frame, (IbRect){245, 30, 150, 200}, green), ==, 0);
}

/* The trousers under it have an inseam, which the line down the coat continues. */
static void test_a_line_down_a_coat_does_not_part_it(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){140, 30, 120, 360}, none);
  draw_shape(layer, (IbRect){165, 260, 36, 130}, blue, OUTLINED);
  draw_shape(layer, (IbRect){199, 260, 36, 130}, blue, OUTLINED);
  draw_shape(layer, (IbRect){150, 30, 100, 250}, red, OUTLINED);
  paint(paint(layer, (IbRect){199, 30, 2, 250}, ink), (IbRect){150, 150, 100, 20}, ink);
  add_bones(image, "a", UPRIGHT, LEG(182), LEG(218));
  add_pose(image, "b", UPRIGHT, swung(LEG(182), -35), swung(LEG(218), 35));
  g_autoptr(IbPixels) frame = second_key(image);
  g_assert_cmpuint(count_color(frame, (IbRect){160, 200, 80, 50}, none), ==, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){160, 200, 80, 50}, blue), ==, 0);
}

/* The legs are drawn wide apart, and then pass each other. */
static void test_a_robe_stays_whole_with_its_feet(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){60, 30, 280, 330}, none);
  for (int y = 30; y < 330; y++) {
    int half = 30 + MAX(y - 150, 0) * 3 / 5;
    paint(layer, (IbRect){200 - half, y, 2 * half, 1}, red);
  }
  paint(paint(layer, (IbRect){66, 330, 36, 20}, blue), (IbRect){298, 330, 36, 20}, blue);
  IbCurve *left = OPEN(P(185, 180), P(138, 258), P(90, 335), P(72, 342)),
          *right = OPEN(P(215, 180), P(262, 258), P(310, 335), P(328, 342));
  add_bones(image, "a", UPRIGHT, copied(left), copied(right));
  add_pose(image, "b", UPRIGHT, swung(left, 60), swung(right, -60));
  g_autoptr(IbPixels) frame = second_key(image);
  g_assert_cmpuint(count_color(frame, (IbRect){165, 230, 70, 80}, red), ==, 70 * 80);
  for (int side = 0; side < 2; side++)
    assert_near(count_color(frame, (IbRect){200 * side, 250, 200, 150}, blue), 36 * 20, 150);
}

/* A forearm lies across the belly, near the starts of all the other chains. */
static IbSnapshot *figure_with_hand_on_belly(void) {
  IbSnapshot *image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){130, 10, 140, 380}, none);
  draw_shape(layer, (IbRect){160, 180, 80, 210}, green, OUTLINED);
  draw_shape(layer, (IbRect){160, 10, 80, 172}, red, OUTLINED);
  paint(layer, (IbRect){162, 130, 76, 30}, white);
  draw_shape(layer, (IbRect){138, 40, 24, 140}, blue, OUTLINED);
  draw_shape(layer, (IbRect){238, 40, 24, 100}, blue, OUTLINED);
  for (int pass = 0; pass < 2; pass++)
    for (int x = 180; x < 250; x++)
      paint(layer, ib_rect_grow((IbRect){x - 10, 118 + (250 - x) / 2, 20, 20}, -2 * pass),
            pass ? blue : ink);
  IbCurve *other_arm = OPEN(P(150, 50), P(150, 110), P(150, 172));
  add_bones(image, "a", UPRIGHT, copied(other_arm), LEG(180), LEG(220),
            OPEN(P(250, 50), P(250, 128), P(200, 153), P(180, 163)));
  add_pose(image, "b", UPRIGHT, other_arm, LEG(180), LEG(220),
           OPEN(P(250, 50), P(320, 85), P(370, 110), P(390, 120)));
  return image;
}

static void test_an_arm_across_the_belly_lifts_off(void) {
  g_autoptr(IbSnapshot) image = figure_with_hand_on_belly();
  g_autoptr(IbPixels) frame = second_key(image);
  g_assert_cmpuint(count_color(frame, (IbRect){166, 70, 68, 300}, blue), ==, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){166, 70, 68, 300}, none), ==, 0);
  assert_color(color_at(frame, 350, 100), blue);
}

static void test_a_waist_goes_on_straight_under_a_slanting_arm(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){60, 40, 220, 300}, none);
  paint(paint(layer, (IbRect){60, 40, 200, 160}, red), (IbRect){60, 200, 200, 140}, green);
  for (int y = 60; y < 250; y++)
    paint(layer, (IbRect){246 - MAX(y - 130, 0), y, 34, 1}, blue);
  IbCurve *spine = OPEN(P(110, 320), P(110, 50));
  add_bones(image, "a", copied(spine), OPEN(P(263, 72), P(263, 130), P(152, 241)));
  add_pose(image, "b", spine, OPEN(P(263, 72), P(310, 106), P(340, 260)));
  g_autoptr(IbPixels) frame = second_key(image);
  g_assert_cmpuint(count_color(frame, (IbRect){150, 170, 80, 27}, green), ==, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){150, 203, 80, 27}, red), ==, 0);
}

static void test_a_skirt_goes_with_the_thighs_under_it(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){140, 30, 120, 360}, none);
  paint(paint(layer, (IbRect){166, 260, 24, 130}, blue), (IbRect){210, 260, 24, 130}, blue);
  paint(layer, (IbRect){155, 30, 90, 235}, red);
  add_bones(image, "a", UPRIGHT, LEG(178), LEG(222));
  add_pose(image, "b", UPRIGHT, swung(LEG(178), -65), swung(LEG(222), 65));
  g_autoptr(IbPixels) frame = second_key(image);
  for (int side = -1; side <= 1; side += 2)
    for (int along = 10; along <= 60; along += 10)
      assert_color(
          color_near(frame, ib_add(P(200 + 22 * side, 180), heading(along, 90 - 65 * side))), red);
}

/* The hem slopes, and is anti-aliased. Only an arm moves. */
static void test_a_hem_keeps_its_soft_edge(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){140, 30, 200, 360}, none);
  paint(paint(layer, (IbRect){166, 240, 24, 150}, blue), (IbRect){210, 240, 24, 150}, blue);
  paint(layer, (IbRect){245, 50, 90, 20}, red);
  for (int x = 155; x < 245; x++) {
    float hem = 255 + (x - 155) * 0.22f;
    IbColor under = color_at(layer->picture.pixels, x, (int)hem);
    paint(layer, (IbRect){x, 30, 1, (int)hem - 30}, red);
    paint(layer, (IbRect){x, (int)hem, 1, 1}, ib_color_mix(under, red, hem - floorf(hem)));
  }
  add_bones(image, "a", UPRIGHT, LEG(178), LEG(222), OPEN(P(245, 60), P(330, 60)));
  add_pose(image, "b", UPRIGHT, LEG(178), LEG(222), OPEN(P(245, 60), P(310, 115)));
  g_autoptr(IbPixels) frame = second_key(image);
  for (int x = 169; x < 187; x++)
    for (int y = 250; y < 275; y++)
      g_assert_cmpfloat(
          ib_color_distance(color_at(frame, x, y), color_at(layer->picture.pixels, x, y)), <, 0.1);
}

static void test_a_bag_goes_with_the_hand_and_not_the_leg_that_it_touches(void) {
  g_autoptr(IbSnapshot) image = figure_in_trousers();
  IbLayer *layer = image->layers->pdata[0];
  g_autoptr(IbPixels) trunk = layer->picture.pixels;
  layer->picture.pixels = ib_pixels_new((IbRect){150, 30, 150, 360}, trunk->format);
  ib_pixels_paste(layer->picture.pixels, trunk);
  paint(paint(layer, (IbRect){250, 40, 24, 150}, white), (IbRect){250, 190, 45, 90}, green);
  g_ptr_array_add(((IbPath *)image->paths->pdata[0])->curves,
                  OPEN(P(262, 50), P(262, 120), P(262, 182)));
  add_pose(image, "b", UPRIGHT, LEG(173), LEG(227), OPEN(P(262, 50), P(290, 114), P(315, 171)));
  g_autoptr(IbPixels) frame = second_key(image);
  g_assert_cmpuint(count_color(frame, (IbRect){150, 100, 150, 300}, green), ==, 0);
  assert_near(count_color(frame, (IbRect){300, 100, 100, 300}, green), 45 * 90, 300);
}

static void test_an_arm_leaves_the_corner_of_a_coat_that_it_lies_over(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 150, 200}, none);
  draw_shape(layer, BODY, red, OUTLINED);
  draw_shape(layer, (IbRect){210, 160, 40, 60}, red, OUTLINED);
  draw_shape(layer, ARM, blue, OUTLINED);
  add_bones(image, "a", SPINE, HANGING);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = second_key(image);
  g_assert_cmpuint(count_color(frame, (IbRect){245, 40, 150, 100}, red), ==, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){190, 175, 50, 30}, red), >, 44 * 30);
}

/* The forearm turns by more than half a turn, through straight. */
static void test_an_elbow_that_bends_the_other_way_is_not_knotted(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){80, 80, 200, 200}, none);
  for (int along = 0; along <= 100; along++) {
    IbPoint point = ib_add(ELBOW, heading(along, -115));
    paint(layer, (IbRect){(int)point.x - 9, (int)point.y - 9, 18, 18}, red);
    paint(layer, (IbRect){91 + along, 191, 18, 18}, red);
  }
  add_bones(image, "a", arm(0, -115));
  add_pose(image, "b", arm(0, 85));
  g_autoptr(IbPixels) frame = second_key(image);
  for (int along = 0; along < 90; along += 3) {
    assert_color(color_near(frame, ib_add(ELBOW, heading(along, 180))), red);
    assert_color(color_near(frame, ib_add(ELBOW, heading(along, 85))), red);
  }
}

static void draw_self_outlined(IbLayer *layer, IbRect rect, IbColor color) {
  paint(layer, rect, ib_color_mix(color, black, 0.6f));
  paint(layer, ib_rect_grow(rect, -3), color);
}

/* The arm lies beside the body, and each has an outline in a darker shade of its own colour. */
static void test_colored_outlines_stay_with_their_colors(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 122, 280}, none);
  draw_self_outlined(layer, (IbRect){100, 290, 100, 90}, green);
  draw_self_outlined(layer, BODY, red);
  draw_self_outlined(layer, ARM, blue);
  add_bones(image, "a", SPINE, HANGING);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = second_key(image);
  IbColor dark_red = ib_color_mix(red, black, 0.6f), dark_blue = ib_color_mix(blue, black, 0.6f);
  for (int y = 150; y < 270; y++)
    g_assert_cmpuint(count_color(frame, (IbRect){190, y, 30, 1}, dark_red), >, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){100, 150, 130, 140}, dark_blue), ==, 0);
  g_assert_cmpuint(count_color(frame, (IbRect){240, 80, 130, 60}, dark_red), ==, 0);
}

static void test_a_hand_that_touches_a_hat_does_not_take_it(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", image->canvas, none);
  paint(paint(layer, (IbRect){160, 170, 80, 200}, red), (IbRect){170, 100, 60, 70}, white);
  paint(paint(layer, (IbRect){160, 70, 100, 30}, green), (IbRect){240, 170, 20, 20}, blue);
  paint(layer, (IbRect){242, 100, 18, 80}, blue);
  IbCurve *spine = OPEN(P(200, 360), P(200, 170), P(200, 105));
  add_bones(image, "a", copied(spine), OPEN(P(250, 182), P(251, 145), P(251, 106)));
  add_pose(image, "b", spine, OPEN(P(250, 182), P(287, 182), P(326, 182)));
  g_autoptr(IbPixels) frame = second_key(image);
  g_assert_cmpuint(count_color(frame, (IbRect){164, 74, 66, 22}, green), ==, 66 * 22);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/flat-bends/waist", test_raised_thighs_do_not_swirl_the_waist);
  g_test_add_func("/flat-bends/smooth", test_hips_bend_smoothly_from_frame_to_frame);
  g_test_add_func("/flat-bends/hair", test_hair_on_a_shoulder_does_not_swing_with_the_arm);
  g_test_add_func("/flat-bends/coat", test_a_line_down_a_coat_does_not_part_it);
  g_test_add_func("/flat-bends/robe", test_a_robe_stays_whole_with_its_feet);
  g_test_add_func("/flat-bends/belly", test_an_arm_across_the_belly_lifts_off);
  g_test_add_func("/flat-bends/under-an-arm", test_a_waist_goes_on_straight_under_a_slanting_arm);
  g_test_add_func("/flat-bends/skirt", test_a_skirt_goes_with_the_thighs_under_it);
  g_test_add_func("/flat-bends/hem", test_a_hem_keeps_its_soft_edge);
  g_test_add_func("/flat-bends/bag", test_a_bag_goes_with_the_hand_and_not_the_leg_that_it_touches);
  g_test_add_func("/flat-bends/colored-outlines", test_colored_outlines_stay_with_their_colors);
  g_test_add_func("/flat-bends/corner", test_an_arm_leaves_the_corner_of_a_coat_that_it_lies_over);
  g_test_add_func("/flat-bends/elbow", test_an_elbow_that_bends_the_other_way_is_not_knotted);
  g_test_add_func("/flat-bends/hat", test_a_hand_that_touches_a_hat_does_not_take_it);
  return g_test_run();
}
