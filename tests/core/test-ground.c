/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keys that have their scenery painted in. */

#include "tests/core/flows.h"
#include "tests/core/paint.h"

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

static void test_a_tiny_sprite_crosses_a_large_picture(void) {
  g_autoptr(IbSnapshot) image = ib_snapshot_new(1280, 720, babl_format("R'G'B'A u8"));
  for (int key = 0; key < 2; key++)
    paint_on(image, add_scenery(image, key ? "b" : "a", photo, P(0, 0), 3), badge,
             placed(0.2f, 0.2f, 0, P(400 + 200 * key, 300)), TRUE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  g_autoptr(IbPixels) first = render(animation, 0);
  g_autoptr(IbPixels) second = render(animation, 1);
  assert_near(ib_color_distance(color_at(frame, 500, 300), color_at(first, 400, 300)), 0, 0.05);
  assert_near(ib_color_distance(color_at(frame, 400, 300), color_at(second, 400, 300)), 0, 0.02);
  assert_near(ib_color_distance(color_at(frame, 600, 300), color_at(first, 600, 300)), 0, 0.02);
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
    for (int at = 4; at < 400; at += 7) {
      IbPoint source = ib_scale(P(at - 199.5f, at - 199.5f), zooms ? 1 / 1.1f : 1);
      IbColor wanted = ib_color_mix(photo(source), dim_photo(source), 0.5f);
      assert_near(ib_color_distance(color_at(frame, at, at), wanted), 0, 0.04);
    }
  }
}

/* A ball on a busy ground, which is shifted by `pan`. */
static IbLayer *add_shot(IbSnapshot *image, const char *name, IbPoint pan, IbPoint centre,
                         float radius) {
  IbLayer *layer = add_layer(image, name);
  layer->picture.pixels = landscape(image->canvas, pan, 1);
  paint_ball(layer->picture.pixels, centre, radius);
  return layer;
}

typedef struct {
  IbPoint pan, centres[2];
  float radii[2];
  IbRect unknown; /* halfway, the ground that neither key shows */
} Shots;

/* Halfway, all that is clear of the ball's edge and its spot is exactly right. */
static void assert_ball_moves(Shots shots) {
  g_autoptr(IbSnapshot) image = new_image(), wanted = new_image();
  image->canvas = wanted->canvas = (IbRect){0, 0, 160, 120};
  IbLayer *keys[] = {add_shot(image, "a", P(0, 0), shots.centres[0], shots.radii[0]),
                     add_shot(image, "b", shots.pan, shots.centres[1], shots.radii[1])};
  IbPoint centre = ib_lerp(shots.centres[0], shots.centres[1], 0.5f);
  float radius = (shots.radii[0] + shots.radii[1]) / 2;
  const IbPixels *middle =
      add_shot(wanted, "a", ib_scale(shots.pan, 0.5f), centre, radius)->picture.pixels;
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  g_assert_cmpfloat(frame_error(animation, 1e-4, keys[0]), <, 0.003);
  g_assert_cmpfloat(frame_error(animation, 1 - 1e-4, keys[1]), <, 0.003);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  for (int y = 0; y < image->canvas.height; y++)
    for (int x = 0; x < image->canvas.width; x++) {
      IbPoint at = P(x + 0.5f, y + 0.5f);
      if ((ib_distance(at, centre) > radius + 4 && !ib_rect_has(shots.unknown, x, y)) ||
          ib_distance(at, ib_step(centre, P(-1, 1), radius / 3)) < radius / 4)
        assert_near(ib_color_distance(color_at(frame, x, y), color_at(middle, x, y)), 0, 0.01);
    }
}

static void test_a_ball_crosses_a_still_ground(void) {
  assert_ball_moves((Shots){P(0, 0), {P(30, 40), P(130, 80)}, .radii = {16, 20}});
  assert_ball_moves((Shots){P(0, 0), {P(70, 60), P(82, 60)}, .radii = {20, 20}});
}

static void test_a_ball_crosses_a_panning_ground(void) {
  assert_ball_moves((Shots){P(-46, 0), {P(70, 40), P(90, 70)}, .radii = {16, 16}});
}

static void test_a_ball_that_the_pan_cuts_off_stays_whole(void) {
  assert_ball_moves((Shots){P(-46, 0), {P(46, 60), P(80, 60)}, {16, 16}, {4, 40, 20, 40}});
}

/* The figures are where `places` has them: in the first key, halfway, and in the second. */
static void assert_figures_move(Shader ground, Shader figure, const IbAffine (*places)[3], guint n,
                                float tolerance) {
  g_autoptr(IbSnapshot) image = new_image(), wanted = new_image();
  IbLayer *layers[] = {add_scenery(image, "a", ground, P(200, 200), 1),
                       add_scenery(wanted, "a", ground, P(200, 200), 1),
                       add_scenery(image, "b", ground, P(200, 200), 1)};
  for (guint i = 0; i < n; i++)
    for (int k = 0; k < 3; k++)
      paint_on(image, layers[k], figure, places[i][k], TRUE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  g_assert_cmpfloat(frame_error(animation, 0.5, layers[1]), <, tolerance);
}

#define ACROSS(from, to, y) {AT(from, y), AT(((from) + (to)) / 2.0f, y), AT(to, y)}

static void test_two_figures_go_their_own_ways(void) {
  assert_figures_move(photo, badge, (IbAffine[][3]){ACROSS(70, 190, 90), ACROSS(330, 210, 310)}, 2,
                      0.001f);
}

static void test_a_mirror_image_is_not_flipped_if_its_ground_is_still(void) {
  assert_figures_move(spotlight, red_ball, (IbAffine[][3]){ACROSS(110, 290, 200)}, 1, 0.001f);
}

/* Smooth sky above, and busy land in the lowest two fifths. */
static IbColor sky_and_land(IbPoint point) {
  return point.y > 40 ? photo(point) : ib_color_mix(blue, white, 0.3f + point.y / 1500);
}

static void test_a_sky_is_not_paper_under_a_figure(void) {
  assert_figures_move(sky_and_land, badge, (IbAffine[][3]){ACROSS(80, 300, 260)}, 1, 0.001f);
}

static IbColor sunset(IbPoint point) {
  return ib_color_mix((IbColor){0.02f, 0.08f, 0.6f, 1}, (IbColor){0.9f, 0.6f, 0.3f, 1},
                      glm_pow2(0.5f + point.y / 400));
}

static IbColor sun(IbPoint point) {
  return ib_color_scale((IbColor){1, 1, 0.8f, 1},
                        glm_pow2(glm_pow2(ib_clamp01(1.2f - ib_norm(point) / 70))));
}

static void test_a_glow_crosses_a_gradient(void) {
  assert_figures_move(sunset, sun, (IbAffine[][3]){{AT(100, 110), AT(200, 160), AT(300, 210)}}, 1,
                      0.003f);
}

static IbColor hill(IbPoint point) {
  return ib_distance(point, P(0, 150)) < 170 && point.y < 150 ? photo(point) : (IbColor){0};
}

static void test_a_figure_crosses_scenery_on_its_own_layer(void) {
  assert_figures_move(hill, badge, (IbAffine[][3]){ACROSS(110, 290, 230)}, 1, 0.003f);
}

/* Bands of scenery that slide at different speeds, as far things and near ones do. */
static IbLayer *add_parallax(IbSnapshot *image, const char *name, float slide) {
  IbLayer *layer = add_painted(image, name, image->canvas, black);
  for (int y = 0; y < image->canvas.height; y++)
    for (int x = 0; x < image->canvas.width; x++) {
      IbColor color = photo(P(x + 0.5f - slide * MAX(y / 80 - 2, 0), y + 0.5f));
      ib_pixels_set(layer->picture.pixels, x, y, 1, &color);
    }
  return layer;
}

static void test_parallax_is_not_cut_into_figures(void) {
  g_autoptr(IbSnapshot) image = new_image(), wanted = new_image();
  paint_on(image, add_parallax(image, "a", 0), ball, AT(100, 60), TRUE);
  paint_on(image, add_parallax(image, "b", 4), ball, AT(130, 60), TRUE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  const IbPixels *middle = add_parallax(wanted, "a", 2)->picture.pixels;
  for (int y = 280; y < 400; y += 80)
    for (int x = 20; x < 380; x++)
      assert_near(ib_color_distance(color_at(frame, x, y), color_at(middle, x, y)), 0, 0.04);
}

static void test_a_figure_that_only_one_key_has_fades_in(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbColor under =
      color_at(add_scenery(image, "a", photo, P(200, 200), 1)->picture.pixels, 200, 200);
  paint_on(image, add_scenery(image, "b", photo, P(200, 200), 1), red_ball, AT(200, 200), TRUE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  assert_near(ib_color_distance(color_at(frame, 200, 200), ib_color_mix(under, red, 0.5f)), 0,
              0.01);
}

static IbColor tiled_floor(IbPoint point) {
  float ripple = (1 + cosf(point.x * IB_PI / 10)) * (1 + sinf(point.y / 5)) / 4;
  return point.y > 120 ? ib_color_mix(green, black, ripple) : white;
}

static IbColor pool_of_light(IbPoint point) {
  return ib_color_mix(black, white, 0.01f + 0.9f * expf(-ib_dot(point, point) / 9000));
}

static IbColor moth(IbPoint point) {
  float wing = MAX(fabsf(point.y + 0.3f * fabsf(point.x)) - 14 + fabsf(point.x) / 6,
                   fabsf(point.x) - 84),
        body = ib_norm(P(point.x, point.y / 2)) - 15;
  return body < 0                              ? red
         : body < 2 || (wing < 2 && wing >= 0) ? black
         : wing < 0                            ? blue
                                               : (IbColor){0};
}

static void test_a_symmetric_figure_crosses_a_spotlight_unflipped(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int key = 0; key < 2; key++)
    paint_on(image, add_scenery(image, key ? "b" : "a", pool_of_light, P(200, 200), 1), moth,
             AT(140 + 120 * key, 200), TRUE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  for (int side = -1; side <= 1; side += 2)
    assert_near(ib_color_distance(color_at(frame, 200 + 40 * side, 188), blue), 0, 0.1);
}

/* A shader has no arguments, so these are the glow's place and its squared radius. */
static IbPoint glow_centre;
static float glow_size;

static IbColor glow_at_dusk(IbPoint point) {
  IbColor sky = ib_color_mix((IbColor){0.02f, 0.02f, 0.06f, 1}, (IbColor){1, 0.25f, 0.02f, 1},
                             glm_pow2(point.y / 400));
  return ib_color_mix(sky, (IbColor){1, 0.95f, 0.6f, 1},
                      0.8f * expf(-ib_distance2(point, glow_centre) / glow_size));
}

static void test_a_wide_glow_leaves_no_blotches(void) {
  for (int round = 0; round < 4; round++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbPoint move = round % 2 ? P(160, -100) : P(80, -40);
    glow_size = round < 2 ? 12000 : 20000;
    for (int key = 0; key < 2; key++) {
      glow_centre = ib_step(P(200, 200), move, key - 0.5f);
      add_scenery(image, key ? "b" : "a", glow_at_dusk, P(0, 0), 1);
    }
    assert_is_smooth_and_opaque(image);
  }
}

static void test_a_tiled_floor_is_not_flipped(void) {
  assert_figures_move(tiled_floor, badge, (IbAffine[][3]){ACROSS(310, 340, 300)}, 1, 0.005f);
}

static IbColor stone(IbPoint point) {
  return ib_norm(point) < 12 ? black : (IbColor){0};
}

static void test_what_moves_passes_in_front_of_what_is_still(void) {
  assert_figures_move(stone, red_ball, (IbAffine[][3]){ACROSS(80, 320, 200)}, 1, 0.001f);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/ground/a-ball-crosses-a-plain-horizon", test_a_ball_crosses_a_plain_horizon);
  g_test_add_func("/ground/gradients-gain-no-edges", test_gradients_gain_no_edges);
  g_test_add_func("/ground/a-photograph-on-a-studio-backdrop-zooms-as-one",
                  test_a_photograph_on_a_studio_backdrop_zooms_as_one);
  g_test_add_func("/ground/a-darkened-photograph-blends-and-stays-opaque",
                  test_a_darkened_photograph_blends_and_stays_opaque);
  g_test_add_func("/ground/a-figure-crosses-a-radial-gradient",
                  test_a_figure_crosses_a_radial_gradient);
  g_test_add_func("/ground/a-ball-crosses-a-still-ground", test_a_ball_crosses_a_still_ground);
  g_test_add_func("/ground/a-ball-crosses-a-panning-ground", test_a_ball_crosses_a_panning_ground);
  g_test_add_func("/ground/a-ball-that-the-pan-cuts-off-stays-whole",
                  test_a_ball_that_the_pan_cuts_off_stays_whole);
  g_test_add_func("/ground/two-figures-go-their-own-ways", test_two_figures_go_their_own_ways);
  g_test_add_func("/ground/a-mirror-image-is-not-flipped-if-its-ground-is-still",
                  test_a_mirror_image_is_not_flipped_if_its_ground_is_still);
  g_test_add_func("/ground/a-sky-is-not-paper-under-a-figure",
                  test_a_sky_is_not_paper_under_a_figure);
  g_test_add_func("/ground/a-glow-crosses-a-gradient", test_a_glow_crosses_a_gradient);
  g_test_add_func("/ground/a-figure-crosses-scenery-on-its-own-layer",
                  test_a_figure_crosses_scenery_on_its_own_layer);
  g_test_add_func("/ground/what-moves-passes-in-front-of-what-is-still",
                  test_what_moves_passes_in_front_of_what_is_still);
  g_test_add_func("/ground/parallax-is-not-cut-into-figures",
                  test_parallax_is_not_cut_into_figures);
  g_test_add_func("/ground/a-figure-that-only-one-key-has-fades-in",
                  test_a_figure_that_only_one_key_has_fades_in);
  g_test_add_func("/ground/a-symmetric-figure-crosses-a-spotlight-unflipped",
                  test_a_symmetric_figure_crosses_a_spotlight_unflipped);
  g_test_add_func("/ground/a-wide-glow-leaves-no-blotches", test_a_wide_glow_leaves_no_blotches);
  g_test_add_func("/ground/a-tiled-floor-is-not-flipped", test_a_tiled_floor_is_not_flipped);
  g_test_add_func("/ground/a-tiny-sprite-crosses-a-large-picture",
                  test_a_tiny_sprite_crosses_a_large_picture);
  return g_test_run();
}
