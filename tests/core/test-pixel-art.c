/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/paint.h"

static IbAnimation *animate_pixels(IbSnapshot *image, int turns) {
  IbSettings settings = ib_settings_default();
  settings.pixel_art = TRUE;
  settings.turns = turns;
  settings.fill_color = red;
  return animate(image, &settings);
}

/* A red square of 15 pixels in a black outline, with a white diagonal. */
static IbLayer *add_sprite(IbSnapshot *image, const char *name, int left, int top) {
  IbLayer *layer = add_painted(image, name, (IbRect){left, top, 15, 15}, black);
  for (int y = 1; y < 14; y++)
    for (int x = 1; x < 14; x++)
      ib_pixels_set(layer->picture.pixels, left + x, top + y, 1, x == y ? &white : &red);
  return layer;
}

static guint count_color(const IbPixels *frame, IbColor color) {
  g_autofree IbColor *colors = ib_pixels_colors(frame, frame->rect);
  guint count = 0;
  for (gsize i = 0; i < ib_rect_area(frame->rect); i++)
    count += ib_color_distance(colors[i], color) < 1e-3f;
  return count;
}

static void assert_no_new_colors(const IbAnimation *animation) {
  for (int i = 0; i <= 7; i++) {
    g_autoptr(IbPixels) frame = render(animation, i / 7.0);
    guint known = count_color(frame, (IbColor){0}) + count_color(frame, black) +
                  count_color(frame, white) + count_color(frame, red) + count_color(frame, blue);
    g_assert_cmpuint(known, ==, ib_rect_area(frame->rect));
  }
}

static void test_a_sprite_moves_whole(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_sprite(image, "a", 10, 10);
  add_sprite(image, "b", 21, 15);
  g_autoptr(IbAnimation) animation = animate_pixels(image, 0);
  for (int i = 1; i < 8; i++) {
    g_autoptr(IbPixels) frame = render(animation, i / 8.0);
    g_autoptr(IbPixels) sprite = ib_pixels_trim(frame);
    assert_near(sprite->rect.x, 10 + 11 * i / 8.0, 0.51);
    g_autoptr(IbSnapshot) wanted = new_image();
    g_assert_true(ib_pixels_equal(
        sprite, add_sprite(wanted, "wanted", sprite->rect.x, sprite->rect.y)->picture.pixels));
  }
}

static void test_a_turn_keeps_thin_lines(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_sprite(image, "a", 10, 10);
  add_sprite(image, "b", 10, 10);
  g_autoptr(IbAnimation) animation = animate_pixels(image, 1);
  assert_no_new_colors(animation);
  for (int i = 1; i < 16; i++) {
    g_autoptr(IbPixels) frame = render(animation, i / 16.0);
    g_assert_cmpuint(count_color(frame, white), >=, 12);
    assert_at(balance_at(animation, i / 16.0), P(17.5f, 17.5f), 0.01f);
  }
}

static void test_a_fade_dissolves(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Background", image->canvas, blue);
  add_sprite(image, "a (key)", 10, 10);
  add_sprite(image, "b (key)", 50, 10)->picture.opacity = 0;
  g_autoptr(IbAnimation) animation = animate_pixels(image, 0);
  assert_no_new_colors(animation);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  assert_near(ib_rect_area(frame->rect) - count_color(frame, blue), 225 / 2.0, 10);
}

static void test_strokes_and_the_camera_add_no_colors(void) {
  g_autoptr(IbSnapshot) image = IMAGE(ART(circle(P(100, 100), 30)), ART(box(200, 200, 333, 301)));
  add_sprite(image, "sign (still)", 200, 100);
  add_path(image, "b: camera", moved(box(100, 80, 350, 330), MIDDLE, TURN(20), P(0, 0)));
  g_autoptr(IbAnimation) animation = animate_pixels(image, 0);
  assert_no_new_colors(animation);
}

static void test_a_stroke_that_moves_keeps_its_pixels(void) {
  g_autoptr(IbSnapshot) image = IMAGE(ART(circle(P(100, 100), 9)), ART(circle(P(111, 105), 9)));
  g_autoptr(IbAnimation) animation = animate_pixels(image, 0);
  g_autoptr(IbPixels) key = render(animation, 0);
  for (int i = 1; i < 7; i++) {
    g_autoptr(IbPixels) frame = render(animation, i / 7.0);
    g_assert_cmpuint(count_color(frame, black), ==, count_color(key, black));
  }
}

static void test_bones_add_no_colors(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_sprite(image, "a", 100, 100);
  add_layer(image, "b");
  add_path(image, "a: bones", OPEN(P(100, 107), P(107, 107), P(115, 107)));
  add_path(image, "b: bones", OPEN(P(120, 107), P(126, 110), P(128, 118)));
  g_autoptr(IbAnimation) animation = animate_pixels(image, 0);
  assert_no_new_colors(animation);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/pixel-art/a-sprite-moves-whole", test_a_sprite_moves_whole);
  g_test_add_func("/pixel-art/a-turn-keeps-thin-lines", test_a_turn_keeps_thin_lines);
  g_test_add_func("/pixel-art/a-fade-dissolves", test_a_fade_dissolves);
  g_test_add_func("/pixel-art/strokes-and-the-camera-add-no-colors",
                  test_strokes_and_the_camera_add_no_colors);
  g_test_add_func("/pixel-art/a-stroke-that-moves-keeps-its-pixels",
                  test_a_stroke_that_moves_keeps_its_pixels);
  g_test_add_func("/pixel-art/bones-add-no-colors", test_bones_add_no_colors);
  return g_test_run();
}
