/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/flows.h"

#define PEN 3
#define SHOULDER P(200, 138)

static const IbRect paper = {0, 0, 400, 400}, film = {0, 0, 160, 120};

/* The directions of its straight left and right arms, in degrees. */
static Art *waving(float left, float right) {
  return stick_figure((Stance){P(200, 220), {{left, left}, {right, right}, {110, 100}, {70, 80}}},
                      FALSE);
}

static Gap *inked_gap(Art *first, Art *second, const GArray *guides) {
  return gap_new(paper, inked(first, PEN), second ? inked(second, PEN) : NULL, guides);
}

/* In any channel of the pixels in `area`. */
static float difference(const IbRaster *a, const IbRaster *b, IbRect area) {
  float most = 0;
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++) {
      IbColor miss = ib_color_sub(*ib_raster_at(a, x, y), *ib_raster_at(b, x, y));
      g_assert_true(isfinite(ib_color_dot(miss, miss)));
      most = MAX(most, MAX(MAX(fabsf(miss.r), fabsf(miss.g)), MAX(fabsf(miss.b), fabsf(miss.a))));
    }
  return most;
}

static float off_picture(const Gap *gap, float t, const IbPixels *wanted, IbRect area) {
  g_autoptr(IbRaster) frame = frame_at(gap, t);
  g_autoptr(IbRaster) colors = ib_raster_of(wanted, gap->canvas);
  return difference(frame, colors, area);
}

static void assert_ends_are_keys(const Gap *gap) {
  for (int side = 0; side < 2 && gap->textures[side]; side++)
    g_assert_cmpfloat(off_picture(gap, side, gap->textures[side]->pixels, gap->canvas), <, 0.005);
}

/* The sum of squared opacity, which two faint lines have half as much of as one whole line. */
static double strength(const IbRaster *raster) {
  double sum = 0;
  for (gsize i = 0; i < ib_rect_area(raster->rect); i++)
    sum += raster->colors[i].a * raster->colors[i].a;
  return sum;
}

static double ink_outside(const IbRaster *ink, const IbPixels *bounds) {
  g_autoptr(IbRaster) inside = ib_raster_of(bounds, ink->rect);
  double sum = 0;
  for (gsize i = 0; i < ib_rect_area(ink->rect); i++)
    sum += inside->colors[i].a > 0 ? 0 : ink->colors[i].a;
  return sum;
}

static gboolean has_ink_near(const IbRaster *frame, IbPoint point, float reach) {
  IbRect near = ib_rect_intersect(ib_rect_around(&point, 1, reach), frame->rect);
  for (int y = near.y; y < near.y + near.height; y++)
    for (int x = near.x; x < near.x + near.width; x++)
      if (ib_raster_at(frame, x, y)->a > 0.75f)
        return TRUE;
  return FALSE;
}

/* The frame has all of the art's lines at full strength and nothing else, within `reach` pixels.
 * Takes over the art. */
static void assert_shows(const Gap *gap, float t, Art *wanted, float reach) {
  g_autoptr(IbRaster) frame = frame_at(gap, t);
  for (guint i = 0; i < wanted->len; i++) {
    g_autoptr(IbLine) line = ib_curve_flatten(wanted->pdata[i], 1);
    for (guint k = 0; k < line->n; k++)
      g_assert_true(has_ink_near(frame, line->points[k], reach));
  }
  g_autoptr(IbPixels) bounds = inked(art_copy(wanted), PEN + 2 * reach);
  g_autoptr(IbPixels) pixels = inked(wanted, PEN);
  g_autoptr(IbRaster) lines = ib_raster_of(pixels, gap->canvas);
  g_assert_cmpfloat(ink_outside(frame, bounds), <, 0.005 * strength(lines));
  assert_near(strength(frame) / strength(lines), 1, 0.13);
}

static void test_an_arm_swings(void) {
  g_autoptr(Gap) gap = inked_gap(waving(130, 55), waving(130, -35), NULL);
  g_assert_true(ib_flow_is_reliable(gap->flow));
  g_assert_cmpfloat(
      ib_affine_distance(ib_flow_global_motion(gap->flow), ib_affine_identity(), paper), ==, 0);
  assert_ends_are_keys(gap);
  for (int step = -1; step <= 11; step += 2)
    assert_shows(gap, step / 10.0f, waving(130, 55 - 9 * step), step < 0 || step > 10 ? 7 : 4);

  IbRect legs = {140, 230, 120, 100};
  g_assert_cmpfloat(off_picture(gap, 0.4f, gap->textures[0]->pixels, legs), <, 0.005);
}

static void test_both_arms_go_up(void) {
  g_autoptr(Gap) gap =
      inked_gap(waving(120, 60), art_moved(waving(220, -40), MIDDLE, UNTURNED, P(40, 0)), NULL);
  assert_shows(gap, 0.5f, art_moved(waving(170, 10), MIDDLE, UNTURNED, P(20, 0)), 4);
}

static void test_a_smile_turns_down(void) {
  g_autoptr(Gap) gap = inked_gap(face(16), face(-12), NULL);
  assert_shows(gap, 0.25f, face(9), 2);
  assert_shows(gap, 0.5f, face(2), 2);
}

static void test_a_circle_becomes_a_square(void) {
  g_autoptr(Gap) gap = inked_gap(ART(circle(MIDDLE, 60)), ART(box(140, 140, 260, 260)), NULL);
  g_assert_true(ib_flow_is_reliable(gap->flow));
  g_autoptr(IbRaster) frame = frame_at(gap, 0.5f);
  for (int eighth = 0; eighth < 8; eighth++)
    g_assert_true(has_ink_near(frame, ib_step(MIDDLE, TURN(45 * eighth), eighth % 2 ? 72 : 60), 2));
}

static void test_the_carry_turns_with_the_drawing(void) {
  IbPoint turn = ib_scale(TURN(100), 1.25f);
  g_autoptr(Gap) gap = inked_gap(face(14), art_moved(face(6), MIDDLE, turn, P(30, 10)), NULL);
  assert_at(ib_flow_global_motion(gap->flow).x, turn, 0.2);
  assert_at(ib_affine_apply(ib_flow_global_motion(gap->flow), MIDDLE), P(230, 210), 3);
  assert_ends_are_keys(gap);
}

static void test_a_new_line_grows(void) {
  g_autoptr(Gap) gap =
      inked_gap(face(10), art_join(face(10), ART(OPEN(P(200, 115), P(200, 55)))), NULL);
  g_autoptr(IbRaster) frame = frame_at(gap, 0.5f);
  g_assert_cmpfloat(ib_raster_at(frame, 200, 100)->a, >, 0.9);
  g_assert_cmpfloat(ib_raster_at(frame, 200, 60)->a, <, 0.1);
}

static void test_frames_are_continuous_and_repeatable(void) {
  g_autoptr(Gap) gap =
      inked_gap(face(14), art_join(face(-5), ART(OPEN(P(130, 200), P(100, 190)))), NULL);
  g_autoptr(Gap) again =
      inked_gap(face(14), art_join(face(-5), ART(OPEN(P(130, 200), P(100, 190)))), NULL);
  for (int step = 0; step <= 4; step++) {
    g_autoptr(IbRaster) before = frame_at(gap, step / 4.0f - 0.0002f);
    g_autoptr(IbRaster) after = frame_at(gap, step / 4.0f + 0.0002f);
    g_autoptr(IbRaster) same = frame_at(again, step / 4.0f + 0.0002f);
    g_assert_cmpfloat(difference(before, after, paper), <, 0.1);
    g_assert_cmpfloat(difference(after, same, paper), ==, 0);
  }
}

static void add_guides(GArray *guides, IbPoint from_root, IbPoint from_tip, IbPoint to_root,
                       IbPoint to_tip) {
  for (int i = 0; i <= 30; i++) {
    IbGuide guide = {ib_lerp(from_root, from_tip, i / 30.0f), ib_lerp(to_root, to_tip, i / 30.0f)};
    g_array_append_val(guides, guide);
  }
}

static IbPoint hand(float degrees) {
  return ib_step(SHOULDER, TURN(degrees), 2 * HALF_LIMB);
}

static void test_guides_overrule_the_pixels(void) {
  g_autoptr(GArray) guides = g_array_new(FALSE, FALSE, sizeof(IbGuide));
  add_guides(guides, P(100, 150), P(100, 250), P(300, 150), P(300, 250));
  add_guides(guides, P(300, 150), P(300, 250), P(100, 150), P(100, 250));
  g_autoptr(Art) bars = ART(OPEN(P(100, 150), P(100, 250)), OPEN(P(300, 150), P(300, 250)));
  g_autoptr(Gap) gap = inked_gap(art_copy(bars), art_copy(bars), guides);
  assert_shows(gap, 0.25f, ART(OPEN(P(150, 150), P(150, 250)), OPEN(P(250, 150), P(250, 250))), 1);
}

static void test_a_puppet_follows_its_guides(void) {
  g_autoptr(GArray) guides = g_array_new(FALSE, FALSE, sizeof(IbGuide));
  add_guides(guides, SHOULDER, hand(40), SHOULDER, hand(-30));
  add_guides(guides, P(200, 100), P(200, 220), P(200, 100), P(200, 220));
  add_guides(guides, SHOULDER, hand(130), SHOULDER, hand(130));
  g_autoptr(Gap) gap = inked_gap(waving(130, 40), NULL, guides);
  assert_ends_are_keys(gap);
  assert_shows(gap, 0.5f, waving(130, 5), 3);
  assert_shows(gap, 1, waving(130, -30), 3);

  /* Its paths may take another way than the flow would. */
  g_autofree IbPoint *now = gap->guides = g_new(IbPoint, guides->len);
  for (guint i = 0; i < guides->len; i++)
    now[i] =
        i <= 30 ? ib_lerp(SHOULDER, hand(20), i / 30.0f) : g_array_index(guides, IbGuide, i).from;
  assert_shows(gap, 0.5f, waving(130, 20), 3);
}

static void test_unrelated_pictures_are_unsound(void) {
  g_autoptr(Gap) scenes =
      gap_new(film, landscape(film, P(0, 0), 1), landscape(film, P(0, 0), 9), NULL);
  g_autoptr(Gap) drawings = inked_gap(face(10), waving(130, 50), NULL);
  g_assert_false(ib_flow_is_reliable(scenes->flow));
  g_assert_false(ib_flow_is_reliable(drawings->flow));
}

static IbPixels *small_ball(IbPoint centre, float radius) {
  IbPixels *pixels = ib_pixels_new(film, babl_format("R'G'B'A u8"));
  paint_ball(pixels, centre, radius);
  return pixels;
}

static void test_pixel_art_gains_no_colours(void) {
  g_autoptr(Gap) gap = gap_new(film, small_ball(P(20, 20), 7), small_ball(P(31, 23), 11), NULL);
  gap->pixel_art = TRUE;
  assert_ends_are_keys(gap);
  for (int step = 1; step < 8; step++) {
    g_autoptr(IbRaster) frame = frame_at(gap, step / 8.0f);
    for (const IbColor *c = frame->colors; c < frame->colors + ib_rect_area(film); c++)
      g_assert_true(c->a == 0 ||
                    MIN(ib_color_distance(*c, red), ib_color_distance(*c, white)) < 0.002f);
    assert_near(sqrt(strength(frame) / G_PI), 7 + step / 2.0, 0.7);
  }
}

static IbPixels *spray(IbPoint centre) {
  IbPixels *pixels = ib_pixels_new(paper, babl_format("R'G'B'A u8"));
  for (int i = 0; i < 5000; i++) {
    IbPoint dot = ib_add(centre, ib_polar(120 * sqrtf(random_between(0, 1)), random_between(0, 7)));
    ib_pixels_set(pixels, (int)dot.x, (int)dot.y, 1, &black);
  }
  return pixels;
}

static void test_a_spray_moves_as_one(void) {
  g_autoptr(Gap) gap = gap_new(paper, spray(P(150, 200)), spray(P(250, 200)), NULL);
  assert_at(ib_affine_apply(ib_flow_global_motion(gap->flow), P(150, 200)), P(250, 200), 8);
  assert_ends_are_keys(gap);
}

static void test_odd_sizes(void) {
  static const IbRect rects[][2] = {
      {{5, 5, 1, 1}, {9, 7, 1, 1}},
      {{5, 5, 1, 1}, {20, 20, 60, 40}},
      {{-4000, 9, 10000, 1}, {-4000, 30, 9000, 1}},
      {{9, -2000, 1, 5000}, {50, 50, 2, 2}},
      {{-90000, 70000, 20, 20}, {30, 30, 25, 15}},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(rects); i++) {
    g_autoptr(Gap) gap =
        gap_new(film, landscape(rects[i][0], P(0, 0), 1), landscape(rects[i][1], P(0, 0), 1), NULL);
    g_autoptr(IbRaster) frame = frame_at(gap, 0.5f);
    g_assert_true(isfinite(strength(frame)));
    g_assert_cmpfloat(off_picture(gap, 1, gap->textures[1]->pixels, film), <, 0.03);
  }
  IbRect dot = {0, 0, 1, 1};
  g_autoptr(Gap) gap = gap_new(dot, landscape(dot, P(0, 0), 1), landscape(dot, P(0, 0), 5), NULL);
  assert_ends_are_keys(gap);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/flow/an-arm-swings", test_an_arm_swings);
  g_test_add_func("/flow/both-arms-go-up", test_both_arms_go_up);
  g_test_add_func("/flow/a-smile-turns-down", test_a_smile_turns_down);
  g_test_add_func("/flow/a-circle-becomes-a-square", test_a_circle_becomes_a_square);
  g_test_add_func("/flow/the-carry-turns-with-the-drawing", test_the_carry_turns_with_the_drawing);
  g_test_add_func("/flow/a-new-line-grows", test_a_new_line_grows);
  g_test_add_func("/flow/frames-are-continuous-and-repeatable",
                  test_frames_are_continuous_and_repeatable);
  g_test_add_func("/flow/guides-overrule-the-pixels", test_guides_overrule_the_pixels);
  g_test_add_func("/flow/a-puppet-follows-its-guides", test_a_puppet_follows_its_guides);
  g_test_add_func("/flow/unrelated-pictures-are-unsound", test_unrelated_pictures_are_unsound);
  g_test_add_func("/flow/pixel-art-gains-no-colours", test_pixel_art_gains_no_colours);
  g_test_add_func("/flow/a-spray-moves-as-one", test_a_spray_moves_as_one);
  g_test_add_func("/flow/odd-sizes", test_odd_sizes);
  return g_test_run();
}
