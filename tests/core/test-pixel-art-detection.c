/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/dither.h"
#include "core/image/pixel-art.h"
#include "tests/core/paint.h"

static const char *const robot[] = {
    "....######....", "...#rrrrrr#...", "..#rrwwrwwr#..", "..#rrw#rw#r#..", "..#rrrrrrrr#..",
    "...#rr##rr#...", "....######....", "..##bbbbbb##..", ".#r#bbwwbb#r#.", ".#r#bbwwbb#r#.",
    "..##bbbbbb##..", "...#bb##bb#...", "...#bb##bb#...", "..####..####..",
};

#define SIDE ((int)G_N_ELEMENTS(robot))

static IbColor robot_color(int x, int y) {
  char ink = robot[y][x];
  if (ink == '.')
    return (IbColor){0};
  return ink == '#' ? black : ink == 'r' ? red : ink == 'b' ? blue : white;
}

/* The robot on a new layer, with `zoom` pixels to a cell. */
static IbLayer *add_robot(IbSnapshot *image, const char *name, int left, int top, float zoom) {
  int side = (int)ceilf(SIDE * zoom);
  IbLayer *layer = add_painted(image, name, (IbRect){left, top, side, side}, black);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) {
      IbColor color = robot_color((int)(x / zoom), (int)(y / zoom));
      ib_pixels_set(layer->picture.pixels, left + x, top + y, 1, &color);
    }
  return layer;
}

static IbSnapshot *two_robots(void) {
  IbSnapshot *image = new_image();
  add_robot(image, "robot 1", 10, 10, 1);
  add_robot(image, "robot 2", 21, 10, 1);
  return image;
}

/* The style of a shader that is sampled once at each pixel within 60 of the origin. */
static IbPixelStyle style_of(Shader shader) {
  g_autoptr(IbPixels) pixels = ib_pixels_new((IbRect){-60, -60, 120, 120}, babl_format("RGBA u8"));
  for (int y = -60; y < 60; y++)
    for (int x = -60; x < 60; x++) {
      IbColor color = shader(P(x, y));
      ib_pixels_set(pixels, x, y, 1, &color);
    }
  return ib_pixels_style(pixels);
}

static gboolean is_detected(IbSnapshot *image, const IbSettings *settings) {
  g_autoptr(IbAnimation) animation = animate(image, settings);
  return ib_plan_art(animation->plan)->is_detected_pixel_art;
}

/* Whether the frame halfway through the first gap has a translucent pixel. */
static gboolean is_filtered(IbSnapshot *image, const IbSettings *settings) {
  g_autoptr(IbAnimation) animation = animate(image, settings);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  g_autofree IbColor *colors = ib_pixels_colors(frame, frame->rect);
  for (gsize i = 0; i < ib_rect_area(frame->rect); i++)
    if (colors[i].a > 0 && colors[i].a < 0.99f)
      return TRUE;
  return FALSE;
}

static void test_a_sprite_is_pixel_art_at_any_zoom_and_crop(void) {
  for (int quarters = 4; quarters <= 80; quarters++) {
    g_autoptr(IbSnapshot) image = new_image();
    const IbPixels *sprite = add_robot(image, "a", 7, 2, quarters / 4.0f)->picture.pixels;
    g_assert_cmpint(ib_pixels_style(sprite), ==, IB_PIXEL_STYLE_ART);

    g_autoptr(IbPixels) framed = ib_pixels_new((IbRect){0, 3, 301, 299}, sprite->format);
    ib_pixels_paste(framed, sprite);
    g_assert_cmpint(ib_pixels_style(framed), ==, IB_PIXEL_STYLE_ART);
  }
}

static void test_colors_under_transparency_do_not_count(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbPixels *sprite = add_robot(image, "a", 0, 0, 4)->picture.pixels;
  for (gsize i = 0; i < ib_rect_area(sprite->rect); i++)
    if (sprite->data[4 * i + 3] == 0)
      sprite->data[4 * i] = (guint8)g_test_rand_int();
  g_assert_cmpint(ib_pixels_style(sprite), ==, IB_PIXEL_STYLE_ART);
}

/* Red and white rings, anti-aliased in that many steps. */
static IbColor rings(IbPoint point, int steps) {
  float cover = ib_clamp01(fabsf(fmodf(ib_norm(point), 10) - 5) - 2);
  return ib_color_mix(red, white, roundf(steps * cover) / steps);
}

/* It is cut out as in a GIF. */
static IbColor indexed_cartoon(IbPoint point) {
  return ib_norm(point) > 50 ? (IbColor){0} : rings(point, 199);
}

static IbColor opaque_cartoon_in_few_colors(IbPoint point) {
  return rings(point, 31);
}

static IbColor dithered_photo(IbPoint point) {
  IbColor color = photo(point);
  float threshold = ib_dither_threshold((int)point.x + 64, (int)point.y + 64);
  return (IbColor){color.r > threshold, color.g > threshold, color.b > threshold, 1};
}

static IbColor gradient(IbPoint point) {
  return ib_color_mix(red, blue, 0.5f + roundf((point.x + point.y) / 5) / 100);
}

static void test_continuous_tone_is_smooth_in_any_palette(void) {
  Shader shaders[] = {photo, indexed_cartoon, opaque_cartoon_in_few_colors, dithered_photo,
                      gradient};
  for (gsize i = 0; i < G_N_ELEMENTS(shaders); i++)
    g_assert_cmpint(style_of(shaders[i]), ==, IB_PIXEL_STYLE_SMOOTH);
}

static IbColor dithered_sprite(IbPoint point) {
  return ib_norm(point) > 25 ? (IbColor){0} : dithered_photo(point);
}

static void test_a_small_sprite_may_be_dithered(void) {
  g_assert_cmpint(style_of(dithered_sprite), ==, IB_PIXEL_STYLE_ART);
}

/* Bricks in four colours, with few corners for their area. */
static IbColor blocky_sprite(IbPoint point) {
  int row = (int)(point.y + 60) / 13, column = (int)(point.x + 60 + 8 * row) / 17;
  IbColor colors[] = {red, white, blue, black};
  return ib_norm(point) > 45 ? (IbColor){0} : colors[(2 * row + column) % 4];
}

static void test_a_small_sprite_may_be_blocky(void) {
  g_assert_cmpint(style_of(blocky_sprite), ==, IB_PIXEL_STYLE_ART);
}

/* Rows of the letter O with no anti-aliasing, in two colours on white. */
static IbColor text(IbPoint point) {
  IbPoint within = P(fmodf(point.x + 60, 12), fmodf(point.y + 60, 12));
  gboolean is_ink = fabsf(ib_distance(within, P(6, 6)) - 3.5f) < 0.7f;
  return !is_ink ? white : point.y < 0 ? black : red;
}

static IbColor outlined_disc(IbPoint point) {
  float radius = ib_distance(point, P(0, 0));
  return radius > 55 ? (IbColor){0} : radius > 54 ? black : red;
}

static IbColor color_chart(IbPoint point) {
  IbColor colors[] = {red, white, green, black, blue};
  return colors[((int)(point.x + 60) / 20 + 2 * ((int)(point.y + 60) / 20)) % 5];
}

static void test_text_and_large_shapes_are_plain(void) {
  Shader shaders[] = {text, outlined_disc, color_chart};
  for (gsize i = 0; i < G_N_ELEMENTS(shaders); i++)
    g_assert_cmpint(style_of(shaders[i]), ==, IB_PIXEL_STYLE_PLAIN);
}

static void test_a_sprite_stays_crisp_unless_detection_is_off(void) {
  g_autoptr(IbSnapshot) image = two_robots();
  IbSettings settings = ib_settings_default();
  g_assert_false(is_filtered(image, &settings));
  settings.detect_pixel_art = FALSE;
  g_assert_true(is_filtered(image, &settings));
  settings.pixel_art = TRUE;
  g_assert_false(is_filtered(image, &settings));
}

static void test_a_rectangle_slides_smoothly(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "a", (IbRect){10, 10, 40, 20}, red);
  add_painted(image, "b", (IbRect){21, 10, 40, 20}, red);
  g_assert_true(is_filtered(image, NULL));
}

static void test_anything_smooth_that_moves_rules_it_out(void) {
  g_autoptr(IbSnapshot) painted = two_robots(), stroked = two_robots();
  add_picture(painted, "badge 1", badge, AT(200, 200));
  add_picture(painted, "badge 2", badge, AT(300, 200));
  g_assert_false(is_detected(painted, NULL));
  add_key(stroked, "line 1", bar(100));
  add_key(stroked, "line 2", bar(200));
  g_assert_false(is_detected(stroked, NULL));
}

static void test_a_still_layer_counts_only_under_a_camera(void) {
  g_autoptr(IbSnapshot) image = two_robots();
  add_picture(image, "sign (still)", badge, AT(200, 200));
  g_assert_true(is_detected(image, NULL));
  add_path(image, "robot 2: camera", box(0, 0, 300, 300));
  g_assert_false(is_detected(image, NULL));
}

static void test_a_posed_sprite_is_detected(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_robot(image, "robot", 100, 100, 1);
  add_path(image, "bones", OPEN(P(107, 113), P(107, 107), P(107, 100)));
  add_path(image, "bones copy", OPEN(P(107, 113), P(107, 107), P(111, 101)));
  g_assert_false(is_filtered(image, NULL));
}

static void test_a_placed_sprite_stays_crisp_beside_smooth_art(void) {
  g_autoptr(IbSnapshot) image = PICTURES(photo, AT(0, 0), AT(20, 0));
  add_robot(image, "robot", 50, 50, 1);
  set_document(
      image,
      "'tracks': [{'name': 'r', 'layers': ['robot'], 'transforms': [{'time': 0, 'scale': 3}]}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_false(lead_of(animation)->settings.pixel_art);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  for (int x = 3; x < 3 * (SIDE - 1); x++)
    assert_near(ib_color_distance(color_at(frame, 36 + x, 36 + 3 * 8), robot_color(x / 3, 8)), 0,
                0.01);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/detection/any-zoom-and-crop", test_a_sprite_is_pixel_art_at_any_zoom_and_crop);
  g_test_add_func("/detection/hidden-colors", test_colors_under_transparency_do_not_count);
  g_test_add_func("/detection/continuous-tone", test_continuous_tone_is_smooth_in_any_palette);
  g_test_add_func("/detection/a-dithered-sprite", test_a_small_sprite_may_be_dithered);
  g_test_add_func("/detection/text-and-large-shapes", test_text_and_large_shapes_are_plain);
  g_test_add_func("/detection/can-be-off", test_a_sprite_stays_crisp_unless_detection_is_off);
  g_test_add_func("/detection/a-rectangle-slides-smoothly", test_a_rectangle_slides_smoothly);
  g_test_add_func("/detection/smooth-art-moves", test_anything_smooth_that_moves_rules_it_out);
  g_test_add_func("/detection/still-layers", test_a_still_layer_counts_only_under_a_camera);
  g_test_add_func("/detection/a-posed-sprite", test_a_posed_sprite_is_detected);
  g_test_add_func("/pixel-art-detection/a-placed-sprite-stays-crisp-beside-smooth-art",
                  test_a_placed_sprite_stays_crisp_beside_smooth_art);
  g_test_add_func("/detection/a-small-sprite-may-be-blocky", test_a_small_sprite_may_be_blocky);
  return g_test_run();
}
