/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/flow.h"
#include "tests/core/flows.h"

static const IbRect film = {0, 0, 320, 200};

/* Each row is shifted by up to `sway` pixels. */
static IbPixels *rippled(float sway) {
  IbPixels *pixels = ib_pixels_new(film, babl_format("R'G'B'A u8"));
  for (int y = 0; y < film.height; y++) {
    g_autoptr(IbPixels) row =
        landscape((IbRect){0, y, film.width, 1}, P(sway * sinf(y / 30.0f), 0), 1);
    ib_pixels_paste(pixels, row);
  }
  return pixels;
}

/* Takes over the pixels. */
static Gap *direct_gap(IbPixels *first, IbPixels *second) {
  Gap *gap = g_new(Gap, 1);
  *gap = (Gap){{ib_texture_new(first, IB_CUT_ALL), ib_texture_new(second, IB_CUT_ALL)},
               .canvas = film};
  gap->flow = ib_flow_new_direct((const IbTexture *[]){gap->textures[0], gap->textures[1]});
  ib_pixels_unref(first);
  ib_pixels_unref(second);
  return gap;
}

static float mean_error(const IbRaster *frame, const IbPixels *wanted) {
  float sum = 0;
  for (int y = 0; y < film.height; y++)
    for (int x = 0; x < film.width; x++)
      sum += ib_color_distance(*ib_raster_at(frame, x, y), color_at(wanted, x, y));
  return sum / ib_rect_area(film);
}

static void test_optical_flow_alone_follows_a_ripple(void) {
  g_autoptr(Gap) gap = direct_gap(rippled(0), rippled(6));
  g_assert_true(ib_flow_is_reliable(gap->flow));
  g_assert_cmpfloat(gap->flow->conflict, <, 0.0005);
  g_autoptr(IbRaster) frame = frame_at(gap, 0.5f);
  g_autoptr(IbRaster) key = frame_at(gap, 0);
  g_autoptr(IbPixels) wanted = rippled(3);
  g_assert_cmpfloat(mean_error(frame, wanted), <, 0.4 * mean_error(key, wanted));
}

static void test_it_conflicts_where_a_small_thing_moves_far(void) {
  IbPixels *keys[] = {rippled(0), rippled(0)};
  paint_ball(keys[0], P(60, 100), 9);
  paint_ball(keys[1], P(200, 100), 9);
  g_autoptr(Gap) gap = direct_gap(keys[0], keys[1]);
  g_assert_cmpfloat(gap->flow->largest_conflict, >, 0.001);
}

static IbPixels *portrait(float brightness, guint seed) {
  IbPixels *pixels = landscape(film, P(0, 0), seed);
  for (int y = 0; y < film.height; y++)
    for (int x = 0; x < film.width; x++) {
      float level = brightness + 0.1f * MIN(color_at(pixels, x, y).g, 1);
      ib_pixels_set(pixels, x, y, 1, &(IbColor){level, level, level, 1});
    }
  return pixels;
}

/* One picture is dark and the other light, so any preference for either would show. */
static void test_guided_photographs_mix_evenly_to_the_border(void) {
  g_autoptr(GArray) guides = g_array_new(FALSE, FALSE, sizeof(IbGuide));
  for (int i = 0; i <= 60; i++) {
    IbGuide guide = {ib_step(P(130, 100), TURN(6 * i), 75), ib_step(P(180, 90), TURN(6 * i), 35)};
    g_array_append_val(guides, guide);
  }
  IbPixels *keys[] = {portrait(0.05f, 1), portrait(0.8f, 9)};
  ib_pixels_set(keys[0], 130, 100, 3, (IbColor[]){white, white, white});
  g_autoptr(Gap) gap = gap_new(film, keys[0], keys[1], guides);
  for (int quarter = 1; quarter < 4; quarter++) {
    float t = quarter / 4.0f;
    g_autoptr(IbRaster) frame = frame_at(gap, t);
    IbPoint mark = ib_lerp(P(131.5f, 100.5f), P(180.7f, 90.2f), t);
    g_assert_cmpfloat(ib_raster_sample(frame, mark).g, >, ib_mix(0.15f, 0.9f, t));
    for (int y = 0; y < film.height; y++)
      for (int x = 0; x < film.width; x++)
        if (ib_distance(P(x, y), mark) > 6)
          assert_near(ib_raster_at(frame, x, y)->g, ib_mix(0.1f, 0.85f, t), 0.06);
  }
}

static void test_reduced_levels_need_no_full_size_one(void) {
  for (IbCuts cuts = 0; cuts <= IB_CUT_ALL; cuts += 3) {
    g_autoptr(IbPixels) pixels = landscape((IbRect){-7, 3, 37, 22}, P(0, 0), 1);
    g_autoptr(IbTexture) texture = ib_texture_new(pixels, cuts);
    const IbRaster *half = ib_texture_level(texture, 1);
    g_assert_null(texture->levels[0]);
    g_autoptr(IbRaster) wanted =
        ib_raster_halve(ib_texture_level(texture, 0), IB_TEXTURE_MARGIN / 2);
    g_assert_cmpmem(half->colors, ib_rect_area(half->rect) * sizeof(IbColor), wanted->colors,
                    ib_rect_area(wanted->rect) * sizeof(IbColor));
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/footage/optical-flow-alone-follows-a-ripple",
                  test_optical_flow_alone_follows_a_ripple);
  g_test_add_func("/footage/it-conflicts-where-a-small-thing-moves-far",
                  test_it_conflicts_where_a_small_thing_moves_far);
  g_test_add_func("/footage/guided-photographs-mix-evenly-to-the-border",
                  test_guided_photographs_mix_evenly_to_the_border);
  g_test_add_func("/footage/reduced-levels-need-no-full-size-one",
                  test_reduced_levels_need_no_full_size_one);
  return g_test_run();
}
