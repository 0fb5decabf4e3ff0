/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A cape or a tail stays with the trunk when the limbs that touch it move. */

#include "tests/core/flat-figures.h"

#define UPRIGHT OPEN(P(200, 200), P(200, 60))
#define LEG(x) OPEN(P(x, 205), P(x, 290), P(x, 370))
#define KICK OPEN(P(220, 205), P(305, 205), P(385, 205))

/* Draws a red trunk and blue legs over what the layer has, and a key that kicks the right leg. */
static IbPixels *kick(IbSnapshot *image, IbLayer *layer, Manner manner) {
  draw_shape(layer, (IbRect){168, 190, 24, 190}, blue, manner);
  draw_shape(layer, (IbRect){208, 190, 24, 190}, blue, manner);
  draw_shape(layer, (IbRect){168, 50, 64, 160}, red, manner);
  add_bones(image, "a", UPRIGHT, LEG(180), LEG(220));
  add_pose(image, "b", UPRIGHT, LEG(180), KICK);
  return last_frame(image);
}

static void test_a_cape_stays_and_is_whole_behind_a_leg(void) {
  for (Manner manner = PLAIN; manner <= OUTLINED; manner++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *layer = add_painted(image, "a", image->canvas, none);
    draw_shape(layer, (IbRect){100, 90, 200, 250}, green, manner);
    g_autoptr(IbPixels) frame = kick(image, layer, manner);
    IbRect below = {198, 245, 96, 88}, beside = {310, 0, 90, 400};
    g_assert_cmpuint(count_color(frame, below, green), ==, ib_rect_area(below));
    g_assert_cmpuint(count_color(frame, beside, green), ==, 0);
    assert_color(color_at(frame, 350, 205), blue);
  }
}

static void test_a_cape_in_line_art_keeps_its_hem(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", image->canvas, none);
  draw_shape(layer, (IbRect){100, 90, 200, 250}, green, LINES);
  g_autoptr(IbPixels) frame = kick(image, layer, LINES);
  for (int x = 240; x < 298; x++)
    assert_color(color_at(frame, x, 339), ink);
  for (int y = 250; y < 338; y++)
    assert_color(color_at(frame, 299, y), ink);
}

/* It has the leg's colour, and meets the trunk only out of sight. */
static void test_a_tail_that_passes_behind_a_leg_stays_on_the_hips(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", image->canvas, none);
  draw_shape(layer, (IbRect){220, 240, 130, 20}, blue, OUTLINED);
  g_autoptr(IbPixels) frame = kick(image, layer, OUTLINED);
  for (int x = 236; x < 344; x++)
    assert_color(color_at(frame, x, 250), blue);
  g_assert_cmpuint(count_color(frame, (IbRect){240, 0, 160, 180}, none), ==, 160 * 180);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/appendages/cape", test_a_cape_stays_and_is_whole_behind_a_leg);
  g_test_add_func("/appendages/line-art", test_a_cape_in_line_art_keeps_its_hem);
  g_test_add_func("/appendages/tail", test_a_tail_that_passes_behind_a_leg_stays_on_the_hips);
  return g_test_run();
}
