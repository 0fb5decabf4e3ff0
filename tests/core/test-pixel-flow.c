/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/mask.h"
#include "tests/core/paint.h"

/* A sprite with limbs that are one pixel thick. Angles are in degrees. */
typedef struct {
  float arm, other_arm, legs;
  int x, nod; /* in its own pixels */
  int zoom;
} Pose;

static const IbRect bounds = {0, 0, 64, 56};

static void plot(IbPixels *pixels, Pose pose, int x, int y, IbColor color) {
  for (int i = 0; i < pose.zoom * pose.zoom; i++)
    ib_pixels_set(pixels, (pose.x + x) * pose.zoom + i % pose.zoom, y * pose.zoom + i / pose.zoom,
                  1, &color);
}

static void plot_limb(IbPixels *pixels, Pose pose, IbPoint from, float degrees) {
  IbPoint way = ib_polar(15, glm_rad(degrees));
  int steps = (int)roundf(MAX(fabsf(way.x), fabsf(way.y)));
  way = ib_scale(way, 1 / MAX(fabsf(way.x), fabsf(way.y)));
  for (int i = 0; i <= steps; i++)
    plot(pixels, pose, (int)roundf(from.x + i * way.x), (int)roundf(from.y + i * way.y), black);
}

static void plot_box(IbPixels *pixels, Pose pose, IbRect box, IbColor color) {
  for (int y = box.y; y < box.y + box.height; y++)
    for (int x = box.x; x < box.x + box.width; x++)
      plot(pixels, pose, x, y, ib_rect_has(ib_rect_grow(box, -1), x, y) ? color : black);
}

static IbPixels *draw(const IbSnapshot *image, Pose pose) {
  g_autoptr(IbPixels) pixels = ib_pixels_new(
      (IbRect){0, 0, bounds.width * pose.zoom, bounds.height * pose.zoom}, image->format);
  plot_limb(pixels, pose, P(23, 34), 90 + pose.legs);
  plot_limb(pixels, pose, P(28, 34), 90 - pose.legs);
  plot_limb(pixels, pose, P(30, 23), pose.arm);
  plot_limb(pixels, pose, P(21, 23), 180 - pose.other_arm);
  plot_box(pixels, pose, (IbRect){21, 19, 10, 16}, red);
  for (int i = 0; i < 24; i++)
    plot(pixels, pose, 22 + i % 8, 22 + i / 8 * 4, green);
  plot_box(pixels, pose, (IbRect){20, 9 + pose.nod, 12, 11}, white);
  for (int i = 0; i < 4; i++)
    plot(pixels, pose, 23 + 2 * i, 13 + pose.nod + i % 2, blue);
  return ib_pixels_trim(pixels);
}

static IbSnapshot *sprites(Pose from, Pose to) {
  IbSnapshot *image = new_image();
  add_layer(image, "a")->picture.pixels = draw(image, from);
  add_layer(image, "b")->picture.pixels = draw(image, to);
  return image;
}

static IbMask *mask_of(const IbPixels *frame, const IbColor *color) {
  IbMask *mask = ib_mask_new(frame->rect);
  g_autofree IbColor *colors = ib_pixels_colors(frame, frame->rect);
  for (gsize i = 0; i < ib_rect_area(frame->rect); i++)
    mask->values[i] =
        IB_MASK_FULL * (color ? ib_color_distance(colors[i], *color) < 0.01f : colors[i].a > 0);
  return mask;
}

static void test_thin_limbs_stay_in_one_piece(void) {
  static const Pose poses[][2] = {{{0, 40, 10, .zoom = 1}, {-60, 0, 35, .zoom = 1}},
                                  {{45, 60, 30, .zoom = 1}, {-20, 10, 8, .zoom = 1}},
                                  {{-45, -30, 5, .zoom = 1}, {20, 30, 40, .x = 4, .zoom = 1}}};
  for (guint i = 0; i < G_N_ELEMENTS(poses); i++) {
    g_autoptr(IbSnapshot) image = sprites(poses[i][0], poses[i][1]);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    for (int quarter = 1; quarter < 4; quarter++) {
      g_autoptr(IbPixels) frame = render(animation, quarter / 4.0);
      g_autoptr(IbMask) paint = mask_of(frame, NULL);
      guint pieces;
      g_free(ib_mask_label(paint, &pieces));
      g_assert_cmpuint(pieces, ==, 1);
    }
  }
}

static void test_a_face_keeps_its_pixels(void) {
  g_autoptr(IbSnapshot) image =
      sprites((Pose){0, 40, 10, .zoom = 1}, (Pose){-30, 10, 25, .x = 3, .nod = 1, .zoom = 1});
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int step = 1; step < 12; step++) {
    g_autoptr(IbPixels) frame = render(animation, step / 12.0);
    g_autoptr(IbMask) eyes = mask_of(frame, &blue);
    g_assert_cmpuint(ib_mask_count(eyes), ==, 4);
    gsize first = 0;
    while (!ib_mask_has(eyes, first))
      first++;
    for (gsize i = 0; i < 4; i++)
      g_assert_true(ib_mask_has(eyes, first + 2 * i + i % 2 * frame->rect.width));
  }
}

static void assert_on_grid(const IbPixels *frame, int zoom) {
  for (int y = 0; y < bounds.height * zoom; y++)
    for (int x = 0; x < bounds.width * zoom; x++)
      g_assert_cmpfloat(
          ib_color_distance(color_at(frame, x, y), color_at(frame, x - x % zoom, y - y % zoom)), ==,
          0);
}

static void test_an_enlarged_sprite_keeps_to_its_grid(void) {
  for (int zoom = 2; zoom <= 3; zoom++) {
    g_autoptr(IbSnapshot) image =
        sprites((Pose){0, 40, 10, .zoom = zoom}, (Pose){-50, 0, 35, .x = 5, .zoom = zoom});
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    for (int fifth = 1; fifth < 5; fifth++) {
      g_autoptr(IbPixels) frame = render(animation, fifth / 5.0);
      assert_on_grid(frame, zoom);
      g_autoptr(IbMask) eyes = mask_of(frame, &blue);
      g_assert_cmpuint(ib_mask_count(eyes), ==, (gsize)4 * zoom * zoom);
    }
  }
}

static void test_specks_do_not_hide_the_grid(void) {
  g_autoptr(IbSnapshot) image =
      sprites((Pose){0, 40, 10, .zoom = 5}, (Pose){-50, 0, 35, .x = 5, .zoom = 5});
  for (guint key = 0; key < 2; key++) {
    IbPixels *pixels = ((IbLayer *)image->layers->pdata[key])->picture.pixels;
    for (int speck = 0; speck < 6; speck++)
      ib_pixels_set(pixels, 131 + 6 * speck % 4, 101 + 5 * speck, 1, &green);
  }
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.4);
  assert_on_grid(frame, 5);
}

static void test_the_camera_enlarges_whole_pixels(void) {
  g_autoptr(IbSnapshot) image =
      sprites((Pose){0, 40, 10, .zoom = 1}, (Pose){-50, 0, 35, .x = 5, .zoom = 1});
  add_path(image, "a: camera", box(0, 0, image->canvas.width / 4.0f, image->canvas.height / 4.0f));
  add_path(image, "b: camera", box(0, 0, image->canvas.width / 4.0f, image->canvas.height / 4.0f));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.4);
  assert_on_grid(frame, 4);
  g_autoptr(IbMask) eyes = mask_of(frame, &blue);
  g_assert_cmpuint(ib_mask_count(eyes), ==, 64);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/pixel-flow/thin-limbs-stay-in-one-piece", test_thin_limbs_stay_in_one_piece);
  g_test_add_func("/pixel-flow/a-face-keeps-its-pixels", test_a_face_keeps_its_pixels);
  g_test_add_func("/pixel-flow/an-enlarged-sprite-keeps-to-its-grid",
                  test_an_enlarged_sprite_keeps_to_its_grid);
  g_test_add_func("/pixel-flow/specks-do-not-hide-the-grid", test_specks_do_not_hide_the_grid);
  g_test_add_func("/pixel-flow/the-camera-enlarges-whole-pixels",
                  test_the_camera_enlarges_whole_pixels);
  return g_test_run();
}
