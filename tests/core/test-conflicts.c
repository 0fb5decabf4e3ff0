/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/problem-log.h"
#include "tests/core/cartoon.h"

#define POSE(...) ((Cartoon){.x = 200, .size = 1, .outline = 2, .arm = 60, __VA_ARGS__})

static float opaque_area(const IbPixels *pixels) {
  float area = 0;
  for (int y = pixels->rect.y; y < pixels->rect.y + pixels->rect.height; y++)
    for (int x = pixels->rect.x; x < pixels->rect.x + pixels->rect.width; x++)
      area += color_at(pixels, x, y).a > 0.9f;
  return area;
}

/* A small figure is nearly an ellipse, which some turn and squash always lays on the next. */
static void test_a_small_walker_stays_upright_and_solid(void) {
  for (int step = 0; step < 6; step++) {
    Cartoon from = {10.0f * step - 20, 0, 24 - 9.0f * step, 100, 0.17f, .outline = 6}, to = from;
    to.arm += 10;
    to.legs -= 9;
    to.x += 11 * (step % 2);
    g_autoptr(IbSnapshot) image = cartoons(from, to);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbPixels) key = render(animation, 0);
    g_autoptr(IbPixels) frame = render(animation, 0.5);
    g_assert_cmpfloat(opaque_area(frame), >, 0.8 * opaque_area(key));
    g_assert_cmpfloat(color_at(frame, (int)(from.x + to.x) / 2, 186).a, >, 0.9);
  }
}

static void test_a_blink_cuts_and_does_not_ghost(void) {
  Cartoon poses[] = {POSE(.legs = 20), POSE(.legs = 24, .blinks = TRUE)};
  g_autoptr(IbSnapshot) image = cartoons(poses[0], poses[1]);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) key = render(animation, 0);
  IbColor head = color_at(key, 195, 110);
  for (int quarter = 1; quarter < 4; quarter++) {
    g_autoptr(IbPixels) frame = render(animation, quarter / 4.0);
    int mixed = 0;
    for (int y = 106; y < 126; y++)
      for (int x = 200; x < 219; x++)
        mixed += MIN(ib_color_distance(color_at(frame, x, y), white),
                     ib_color_distance(color_at(frame, x, y), head)) > 0.15f;
    g_assert_cmpint(mixed, <, 55);
  }
  g_assert_cmpuint(animation->warnings->len, ==, 0);
}

static void test_a_change_of_color_still_blends(void) {
  g_autoptr(IbSnapshot) image = cartoons(POSE(.legs = 20), POSE(.legs = 28, .has_red_coat = TRUE));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  g_assert_cmpfloat(share_in_place(frame, POSE(.legs = 24), skin), >, 0.9);
  assert_near(ib_color_distance(color_at(frame, 210, 195), ib_color_mix(coat, red, 0.5f)), 0, 0.03);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
}

/* A disc with upright bars in its lower half, and one with level bars of another colour. */
static IbColor upright_bars(IbPoint p) {
  return ib_norm(p) > 60 ? (IbColor){0} : p.y > 0 && fmodf(p.x + 72, 24) < 12 ? red : blue;
}

static IbColor level_bars(IbPoint p) {
  return ib_norm(p) > 60 ? (IbColor){0} : p.y > 0 && fmodf(p.y, 24) < 12 ? green : blue;
}

static void test_what_cannot_be_matched_is_located(void) {
  g_autoptr(IbSnapshot) image = new_image();
  paint_on(image, add_picture(image, "a", upright_bars, AT(200, 200)), badge, AT(200, 160), TRUE);
  paint_on(image, add_picture(image, "b", level_bars, AT(200, 200)), badge, AT(200, 160), TRUE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "from “a” to “b” may look wrong. Part of the drawing"));
  g_autoptr(GArray) problems = ib_plan_problems(animation->plan);
  IbRect box = g_array_index(problems, IbTrackProblem, 0).problem.box;
  g_assert_true(ib_rect_has(box, 220, 220) && !ib_rect_has(box, 200, 140));
}

static IbColor collared(IbPoint p) {
  return ib_norm(p) < 40                          ? (ib_distance(p, P(12, -8)) < 6 ? black : skin)
         : fabsf(p.x) < 60 && fabsf(p.y - 54) < 8 ? black
                                                  : (IbColor){0};
}

static IbColor bare(IbPoint p) {
  return p.y < 45 ? collared(p) : (IbColor){0};
}

static void test_a_piece_that_one_key_lacks_is_not_dragged(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_picture(image, "a", collared, AT(200, 200));
  add_picture(image, "b", bare, placed(0.9f, 1, 0, P(215, 200)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  for (int y = 205; y < 235; y++)
    assert_near(ib_color_distance(color_at(frame, 207, y), skin), 0, 0.03);
  assert_near(color_at(frame, 207, 254).a, 0.5, 0.1);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/conflicts/a-small-walker-stays-upright-and-solid",
                  test_a_small_walker_stays_upright_and_solid);
  g_test_add_func("/conflicts/a-blink-cuts-and-does-not-ghost",
                  test_a_blink_cuts_and_does_not_ghost);
  g_test_add_func("/conflicts/a-change-of-color-still-blends", test_a_change_of_color_still_blends);
  g_test_add_func("/conflicts/what-cannot-be-matched-is-located",
                  test_what_cannot_be_matched_is_located);
  g_test_add_func("/conflicts/a-piece-that-one-key-lacks-is-not-dragged",
                  test_a_piece_that_one_key_lacks_is_not_dragged);
  return g_test_run();
}
