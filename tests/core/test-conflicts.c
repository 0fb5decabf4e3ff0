/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/mask.h"
#include "core/plan/problem-log.h"
#include "tests/core/cartoon.h"
#include "tests/core/flows.h"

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

/* The pixels that mix the two keys' colours. */
static int count_mixed(const Gap *gap, float t) {
  g_autoptr(IbRaster) frame = frame_at(gap, t);
  int mixed = 0;
  for (const IbColor *c = frame->colors; c < frame->colors + ib_rect_area(frame->rect); c++)
    mixed += c->r > 0.02f && c->g > 0.02f;
  return mixed;
}

static void test_a_flow_that_is_cut_whole_shows_one_key_at_a_time(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbPixels *first = add_picture(image, "a", upright_bars, AT(200, 200))->picture.pixels,
           *second = add_picture(image, "b", level_bars, AT(200, 200))->picture.pixels;
  g_autoptr(Gap) gap = gap_new(image->canvas, ib_pixels_ref(first), ib_pixels_ref(second), NULL);
  gap->flow->dissolves = FALSE;
  g_assert_cmpint(count_mixed(gap, 0.3f), >, 100);
  ib_flow_cut_whole(gap->flow);
  g_assert_cmpint(count_mixed(gap, 0.3f) + count_mixed(gap, 0.7f), ==, 0);
}

/* A large striped body with a small foot. */
static IbColor striped_foot(IbPoint p) {
  if (ib_norm(p) < 90)
    return fmodf(p.x + p.y + 400, 40) < 20 ? blue : green;
  if (p.y < 80 || p.y > 108 || fabsf(p.x) > 36)
    return (IbColor){0};
  return fabsf(p.x) < 15 ? white : red;
}

/* The guides hold the body, and swap the sides of the foot, which is crushed halfway. */
static void test_one_small_bad_part_of_a_good_drawing_is_located(void) {
  g_autoptr(GArray) guides = g_array_new(FALSE, FALSE, sizeof(IbGuide));
  for (int i = 0; i < 60; i++) {
    IbPoint rim = ib_step(P(200, 200), TURN(6 * i), 100);
    g_array_append_vals(guides, &(IbGuide){rim, rim}, 1);
  }
  for (int x = -40; x <= 40; x += 5)
    g_array_append_vals(guides, &(IbGuide){P(200 + x, 328), P(200 - x, 328)}, 1);
  g_autoptr(IbSnapshot) image = new_image();
  IbPixels *pixels =
      add_picture(image, "a", striped_foot, placed(1.2f, 1.2f, 0, P(200, 200)))->picture.pixels;
  g_autoptr(Gap) gap = gap_new(image->canvas, ib_pixels_ref(pixels), ib_pixels_ref(pixels), guides);
  g_assert_cmpuint(gap->flow->defects->len, ==, 1);
  IbRect box = g_array_index(gap->flow->defects, IbRect, 0);
  g_assert_true(ib_rect_has(box, 200, 320) && !ib_rect_has(box, 200, 250));
}

/* No limb is lifted off a key in Multiply, so one sheet must carry the arm across the body. */
static void test_a_limb_that_cannot_be_matched_leaves_no_scraps_or_holes(void) {
  Cartoon from = {.x = 200, .size = 1, .arm = 45, .legs = 20}, to = from;
  to.arm = -35;
  g_autoptr(IbSnapshot) image = cartoons(from, to);
  for (guint i = 0; i < image->layers->len; i++)
    ((IbLayer *)image->layers->pdata[i])->picture.blend = in_mode(IB_MODE_MULTIPLY);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int twelfth = 1; twelfth < 12; twelfth++) {
    g_autoptr(IbPixels) frame = render(animation, twelfth / 12.0);
    g_autoptr(IbMask) paint = ib_mask_new(frame->rect);
    for (gsize i = 0; i < ib_rect_area(frame->rect); i++)
      paint->values[i] = frame->data[4 * i + 3];
    g_autoptr(IbMask) coat_area = ib_mask_crop(paint, (IbRect){180, 155, 40, 60});
    g_assert_cmpuint(ib_mask_count(coat_area), ==, 40 * 60);
    guint pieces;
    g_free(ib_mask_label(paint, &pieces));
    g_assert_cmpuint(pieces, ==, 1);
  }
}

/* A hand that rests on a head, and is then held out. */
static IbColor waver(IbPoint p, IbPoint hand) {
  IbPoint shoulder = P(40, 70), arm = ib_sub(hand, shoulder);
  float along = ib_clamp01(ib_dot(ib_sub(p, shoulder), arm) / ib_dot(arm, arm));
  if (ib_norm(p) < 50)
    return ib_distance(p, P(-15, -10)) < 9 ? white : black;
  if (fabsf(p.x) < 45 && p.y > 45 && p.y < 150)
    return blue;
  return ib_distance(p, ib_step(shoulder, arm, along)) < 10 + 14 * along ? green : (IbColor){0};
}

static IbColor hand_on_head(IbPoint p) {
  return waver(p, P(60, -15));
}

static IbColor hand_held_out(IbPoint p) {
  return waver(p, P(126, 85));
}

static void test_parts_that_come_apart_leave_no_web(void) {
  g_autoptr(IbSnapshot) image = new_image();
  g_autoptr(Gap) gap = gap_new(
      image->canvas,
      ib_pixels_ref(add_picture(image, "a", hand_on_head, AT(200, 150))->picture.pixels),
      ib_pixels_ref(add_picture(image, "b", hand_held_out, AT(200, 150))->picture.pixels), NULL);
  g_autoptr(IbRaster) frame = frame_at(gap, 0.5f);
  float web = 0;
  for (int y = 100; y < 150; y++)
    for (int x = 258; x < 278; x++)
      web += ib_raster_at(frame, x, y)->a;
  g_assert_cmpfloat(web, <, 2);
}

static IbColor hand_at_side(IbPoint p) {
  return waver(p, P(84, 78));
}

static IbColor hand_on_chest(IbPoint p) {
  return waver(p, P(45, 100));
}

/* In Multiply no limb is lifted off, so one sheet must take the arm in, and bring it out. */
static void test_a_limb_that_is_tucked_in_moves_steadily(void) {
  for (int out = 0; out < 2; out++) {
    g_autoptr(IbSnapshot) image = new_image();
    for (int key = 0; key < 2; key++)
      add_picture(image, key ? "b" : "a", key == out ? hand_at_side : hand_on_chest, AT(200, 150))
          ->picture.blend = in_mode(IB_MODE_MULTIPLY);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    for (int fifth = 1; fifth < 4; fifth++) {
      g_autoptr(IbPixels) frame = render(animation, fabs(out - fifth / 5.0));
      int reach = 0;
      for (int y = 200; y < 300; y++)
        for (int x = 200; x < 400; x++)
          reach = color_at(frame, x, y).a > 0.5f ? MAX(reach, x) : reach;
      assert_near(reach, ib_mix(308, 269, fifth / 5.0f), 6);
    }
  }
}

static void test_a_figure_that_tips_over_and_changes_its_pose_does_not_fade(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_picture(image, "a", hand_on_head, AT(150, 200));
  add_picture(image, "b", hand_at_side, placed(1, 1, 45, P(250, 200)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  g_assert_cmpfloat(color_at(frame, 200, 200).a, >, 0.99);
  g_assert_false(has_warning(animation, "fades"));
}

static IbColor collared(IbPoint p) {
  return ib_norm(p) < 40                          ? (ib_distance(p, P(12, -8)) < 6 ? black : skin)
         : fabsf(p.x) < 60 && fabsf(p.y - 54) < 8 ? black
                                                  : (IbColor){0};
}

static IbColor bare(IbPoint p) {
  return p.y < 45 ? collared(p) : (IbColor){0};
}

static void test_the_key_whose_limbs_are_apart_shows_longer(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbPixels *keys[] = {add_cartoon(image, "joined", POSE(.legs = 4))->picture.pixels,
                      add_cartoon(image, "apart", POSE(.legs = 32))->picture.pixels};
  for (int apart = 0; apart < 2; apart++) {
    g_autoptr(Gap) gap =
        gap_new(image->canvas, ib_pixels_ref(keys[!apart]), ib_pixels_ref(keys[apart]), NULL);
    g_assert_cmpfloat(fabsf(gap->flow->cut_time - apart), >, 0.65);
  }
}

static IbColor ground_shadow(IbPoint point) {
  return ib_color_scale(black, 0.11f * (ib_norm(P(point.x / 5, point.y)) < 18));
}

static void test_a_faint_shadow_stays_under_the_feet(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int key = 0; key < 2; key++) {
    IbLayer *layer = add_picture(image, key ? "b" : "a", ground_shadow, AT(200, 305));
    g_autoptr(IbSnapshot) other = new_image();
    const IbPixels *figure = add_cartoon(other, "", POSE(.legs = 10 + 16 * key))->picture.pixels;
    g_autoptr(IbPixels) shadow = layer->picture.pixels;
    IbPixels *both = layer->picture.pixels =
        ib_pixels_new(ib_rect_union(shadow->rect, figure->rect), image->format);
    for (int y = both->rect.y; y < both->rect.y + both->rect.height; y++)
      for (int x = both->rect.x; x < both->rect.x + both->rect.width; x++)
        ib_pixels_set(both, x, y, 1,
                      (IbColor[]){ib_color_over(color_at(figure, x, y), color_at(shadow, x, y))});
  }
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  for (int x = 100; x <= 300; x += 2)
    if (ABS(ABS(x - 200) - 70) > 6)
      assert_near(color_at(frame, x, 316).a, 0.11 * (ABS(x - 200) < 70), 0.03);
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
  g_test_add_func("/conflicts/one-small-bad-part-of-a-good-drawing-is-located",
                  test_one_small_bad_part_of_a_good_drawing_is_located);
  g_test_add_func("/conflicts/parts-that-come-apart-leave-no-web",
                  test_parts_that_come_apart_leave_no_web);
  g_test_add_func("/conflicts/a-repaired-flow-shows-one-key-at-a-time",
                  test_a_flow_that_is_cut_whole_shows_one_key_at_a_time);
  g_test_add_func("/conflicts/a-limb-that-cannot-be-matched-leaves-no-scraps-or-holes",
                  test_a_limb_that_cannot_be_matched_leaves_no_scraps_or_holes);
  g_test_add_func("/conflicts/the-key-whose-limbs-are-apart-shows-longer",
                  test_the_key_whose_limbs_are_apart_shows_longer);
  g_test_add_func("/conflicts/a-faint-shadow-stays-under-the-feet",
                  test_a_faint_shadow_stays_under_the_feet);
  g_test_add_func("/conflicts/tucked-limb", test_a_limb_that_is_tucked_in_moves_steadily);
  g_test_add_func("/conflicts/tipped-figure",
                  test_a_figure_that_tips_over_and_changes_its_pose_does_not_fade);
  return g_test_run();
}
