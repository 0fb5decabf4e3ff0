/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/flow.h"
#include "tests/core/flows.h"
#include "tests/core/paint.h"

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

/* Takes over the pixels. The gap has no flow if optical flow alone does not fit. */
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
  g_assert_nonnull(gap->flow);
  g_autoptr(IbRaster) frame = frame_at(gap, 0.5f);
  g_autoptr(IbRaster) key = frame_at(gap, 0);
  g_autoptr(IbPixels) wanted = rippled(3);
  g_assert_cmpfloat(mean_error(frame, wanted), <, 0.4 * mean_error(key, wanted));
}

static void test_it_is_refused_when_a_small_thing_moves_far(void) {
  IbPixels *keys[] = {rippled(0), rippled(0)};
  paint_ball(keys[0], P(60, 100), 9);
  paint_ball(keys[1], P(200, 100), 9);
  g_autoptr(Gap) gap = direct_gap(keys[0], keys[1]);
  g_assert_null(gap->flow);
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

/* A layer that fills the canvas, where the shader is zoomed about a point. */
static IbLayer *add_scenery(IbSnapshot *image, const char *name, Shader shader, IbPoint origin,
                            float zoom) {
  IbLayer *layer = add_painted(image, name, image->canvas, black);
  for (int y = 0; y < image->canvas.height; y++)
    for (int x = 0; x < image->canvas.width; x++) {
      IbColor color = shader(ib_scale(ib_sub(P(x + 0.5f, y + 0.5f), origin), 1 / zoom));
      ib_pixels_set(layer->picture.pixels, x, y, 1, &color);
    }
  return layer;
}

static IbColor horizon(IbPoint point) {
  return ib_color_mix(blue, green, ib_ramp(150, 250, point.y));
}

static IbColor red_ball(IbPoint point) {
  return ib_norm(point) < 50 ? red : (IbColor){0};
}

static void test_a_ball_crosses_a_plain_horizon(void) {
  g_autoptr(IbSnapshot) image = new_image();
  paint_on(image, add_scenery(image, "a", horizon, P(0, 0), 1), red_ball, AT(100, 100), TRUE);
  paint_on(image, add_scenery(image, "b", horizon, P(0, 0), 1), red_ball, AT(290, 260), TRUE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbSnapshot) wanted = new_image();
  IbLayer *middle =
      paint_on(wanted, add_scenery(wanted, "a", horizon, P(0, 0), 1), red_ball, AT(195, 180), TRUE);
  g_assert_cmpfloat(frame_error(animation, 0.5, middle), <, 0.005);
}

static IbColor conical(IbPoint point, IbColor from, IbColor to) {
  return ib_color_mix(from, to, fabsf(atan2f(point.y, point.x)) / IB_PI);
}

static IbColor warm_cone(IbPoint point) {
  return conical(point, red, (IbColor){0.2f, 0.1f, 1, 1});
}

static IbColor cool_cone(IbPoint point) {
  return conical(ib_perpendicular(point), (IbColor){1, 1, 0.1f, 1}, (IbColor){0.1f, 0.3f, 0.1f, 1});
}

static IbColor glow(IbPoint point) {
  float level = 1 - 0.8f * ib_clamp01(ib_norm(point) / 240);
  return (IbColor){level * level, level * level, 0.3f, 1};
}

static void assert_is_smooth_and_opaque(IbSnapshot *image) {
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  for (int y = 0; y < 400; y += 3)
    for (int x = 1; x < 400; x++) {
      g_assert_cmpfloat(color_at(frame, x, y).a, ==, 1);
      if (ib_distance(P(x, y), P(200, 200)) > 30)
        assert_near(ib_color_distance(color_at(frame, x, y), color_at(frame, x - 1, y)), 0, 0.03);
    }
}

static void test_gradients_gain_no_edges(void) {
  g_autoptr(IbSnapshot) cones = new_image();
  add_scenery(cones, "a", warm_cone, P(200, 200), 1);
  add_scenery(cones, "b", cool_cone, P(200, 200), 1);
  assert_is_smooth_and_opaque(cones);
  g_autoptr(IbSnapshot) glows = new_image();
  add_scenery(glows, "a", glow, P(120, 120), 1);
  add_scenery(glows, "b", glow, P(280, 240), 1);
  assert_is_smooth_and_opaque(glows);
}

/* A dark shape with a soft shadow, on a backdrop that darkens downwards. */
static IbColor still_life(IbPoint point) {
  float level = (0.8f - point.y / 2500) * (1 - 0.5f * expf(-ib_distance2(point, P(70, 50)) / 2500));
  IbColor backdrop = {level, level, level, 1};
  return ib_color_over(badge(ib_scale(point, 0.4f)), backdrop);
}

static void test_a_photograph_on_a_studio_backdrop_zooms_as_one(void) {
  g_autoptr(IbSnapshot) image = new_image(), wanted = new_image();
  add_scenery(image, "a", still_life, P(200, 200), 1);
  add_scenery(image, "b", still_life, P(200, 200), 1.44f);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  IbLayer *middle = add_scenery(wanted, "a", still_life, P(200, 200), 1.2f);
  g_assert_cmpfloat(frame_error(animation, 0.5, middle), <, 0.003);
}

static IbColor spotlight(IbPoint point) {
  float level = 1 - 0.7f * ib_clamp01(ib_norm(point) / 200);
  return (IbColor){level * level, level * level, 0.4f, 1};
}

static void test_a_figure_crosses_a_radial_gradient(void) {
  g_autoptr(IbSnapshot) image = new_image(), wanted = new_image();
  paint_on(image, add_scenery(image, "a", spotlight, P(200, 200), 1), badge, AT(110, 200), TRUE);
  paint_on(image, add_scenery(image, "b", spotlight, P(200, 200), 1), badge, AT(290, 200), TRUE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  IbLayer *middle = paint_on(wanted, add_scenery(wanted, "a", spotlight, P(200, 200), 1), badge,
                             AT(200, 200), TRUE);
  g_assert_cmpfloat(frame_error(animation, 0.5, middle), <, 0.003);
}

static IbColor dim_photo(IbPoint point) {
  IbColor color = ib_color_scale(photo(point), 0.5f);
  color.a = 1;
  return color;
}

static void test_a_darkened_photograph_blends_and_stays_opaque(void) {
  for (int zooms = FALSE; zooms <= TRUE; zooms++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_scenery(image, "a", photo, P(200, 200), 1);
    add_scenery(image, "b", dim_photo, P(200, 200), zooms ? 1.21f : 1);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_assert_cmpuint(animation->warnings->len, ==, 0);
    g_autoptr(IbPixels) frame = render(animation, 0.5);
    g_assert_true(ib_pixels_cover(frame, image->canvas));
    for (int at = 60; at < 340; at += 7) {
      IbPoint source = ib_scale(P(at - 199.5f, at - 199.5f), zooms ? 1 / 1.1f : 1);
      IbColor wanted = ib_color_mix(photo(source), dim_photo(source), 0.5f);
      assert_near(ib_color_distance(color_at(frame, at, at), wanted), 0, 0.04);
    }
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/footage/optical-flow-alone-follows-a-ripple",
                  test_optical_flow_alone_follows_a_ripple);
  g_test_add_func("/footage/it-is-refused-when-a-small-thing-moves-far",
                  test_it_is_refused_when_a_small_thing_moves_far);
  g_test_add_func("/footage/guided-photographs-mix-evenly-to-the-border",
                  test_guided_photographs_mix_evenly_to_the_border);
  g_test_add_func("/footage/reduced-levels-need-no-full-size-one",
                  test_reduced_levels_need_no_full_size_one);
  g_test_add_func("/footage/a-ball-crosses-a-plain-horizon", test_a_ball_crosses_a_plain_horizon);
  g_test_add_func("/footage/gradients-gain-no-edges", test_gradients_gain_no_edges);
  g_test_add_func("/footage/a-photograph-on-a-studio-backdrop-zooms-as-one",
                  test_a_photograph_on_a_studio_backdrop_zooms_as_one);
  g_test_add_func("/footage/a-darkened-photograph-blends-and-stays-opaque",
                  test_a_darkened_photograph_blends_and_stays_opaque);
  g_test_add_func("/footage/a-figure-crosses-a-radial-gradient",
                  test_a_figure_crosses_a_radial_gradient);
  return g_test_run();
}
