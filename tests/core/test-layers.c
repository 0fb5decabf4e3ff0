/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/cartoon.h"

#define POSE(...) ((Cartoon){.x = 200, .size = 1, __VA_ARGS__})

static Cartoon between(Cartoon from, Cartoon to, float t) {
  from.arm = ib_mix(from.arm, to.arm, t);
  from.elbow = ib_mix(from.elbow, to.elbow, t);
  from.legs = ib_mix(from.legs, to.legs, t);
  from.x = ib_mix(from.x, to.x, t);
  return from;
}

/* The arm is where it would be drawn, the coat behind it is whole, and nothing warns. */
static void assert_swings(Cartoon from, Cartoon to) {
  g_autoptr(IbSnapshot) image = cartoons(from, to);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int quarter = 1; quarter < 4; quarter++) {
    g_autoptr(IbPixels) frame = render(animation, quarter / 4.0);
    Cartoon wanted = between(from, to, quarter / 4.0f);
    g_assert_cmpfloat(share_in_place(frame, wanted, skin), >, 0.8);
    g_assert_cmpfloat(share_in_place(frame, wanted, coat), >, 0.93);
  }
  g_assert_cmpuint(animation->warnings->len, ==, 0);
}

static void test_any_swing_crosses_the_body(void) {
  for (int round = 0; round < 4; round++) {
    Cartoon from = POSE(.arm = random_between(35, 60), .legs = 20, .outline = round), to = from;
    to.arm = -random_between(20, 45);
    to.x += 9 * round;
    assert_swings(from, to);
  }
}

static void test_an_elbow_may_bend(void) {
  assert_swings(POSE(.arm = 45, .legs = 20, .outline = 2),
                POSE(.arm = -20, .elbow = -50, .legs = 20, .outline = 2));
}

static void test_a_sleeve_goes_with_its_arm(void) {
  assert_swings(POSE(.arm = 50, .elbow = -20, .legs = 20, .outline = 2, .has_sleeve = TRUE),
                POSE(.arm = -35, .elbow = -20, .legs = 20, .outline = 2, .has_sleeve = TRUE));
}

/* The mean error of the frame at `t`, against the pose that it should show. */
static float error_at(const IbAnimation *animation, Cartoon from, Cartoon to, float t) {
  g_autoptr(IbSnapshot) wanted = new_image();
  return frame_error(animation, t, add_cartoon(wanted, "wanted", between(from, to, t)));
}

static void test_a_shaded_arm_crosses_a_shaded_body(void) {
  for (int size = 2; size <= 3; size++) {
    Cartoon from = POSE(.arm = 50, .elbow = -10, .legs = 20, .outline = 2, .is_shaded = TRUE),
            to = from;
    from.size = to.size = size / 2.0f;
    to.arm = -30;
    to.elbow = -40;
    g_autoptr(IbSnapshot) image = cartoons(from, to);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    for (int quarter = 1; quarter < 4; quarter++)
      g_assert_cmpfloat(error_at(animation, from, to, quarter / 4.0f), <, 2 * RESAMPLED);
    g_assert_cmpuint(animation->warnings->len, ==, 0);
  }
}

static void test_an_overshoot_keeps_the_arm_in_shape(void) {
  Cartoon from = POSE(.arm = 60, .legs = 20, .outline = 2), to = from;
  to.arm = -45;
  g_autoptr(IbSnapshot) image = cartoons(from, to);
  IbSettings settings = ib_settings_default();
  settings.easing = IB_EASING_OVERSHOOT;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_autoptr(IbSnapshot) wanted = new_image();
  Cartoon past = between(from, to, ib_ease(IB_EASING_OVERSHOOT, 0.6));
  g_assert_cmpfloat(frame_error(animation, 0.6, add_cartoon(wanted, "wanted", past)), <,
                    1.5f * RESAMPLED);
}

static void test_legs_cross_in_their_order(void) {
  Cartoon from = POSE(.arm = 45, .legs = -25, .outline = 2),
          to = POSE(.arm = -35, .legs = 25, .outline = 2);
  g_autoptr(IbSnapshot) image = cartoons(from, to);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int fifth = 1; fifth < 5; fifth++) {
    g_autoptr(IbPixels) frame = render(animation, fifth / 5.0);
    Cartoon wanted = between(from, to, fifth / 5.0f);
    g_assert_cmpfloat(share_in_place(frame, wanted, near_leg), >, 0.85);
    g_assert_cmpfloat(share_in_place(frame, wanted, coat), >, 0.93);
    g_assert_cmpfloat(share_in_place(frame, wanted, skin), >, 0.8);
  }
}

static guint count_color(const IbPixels *frame, IbColor color) {
  guint count = 0;
  for (int y = frame->rect.y; y < frame->rect.y + frame->rect.height; y++)
    for (int x = frame->rect.x; x < frame->rect.x + frame->rect.width; x++)
      count += ib_color_distance(color_at(frame, x, y), color) < 0.12f;
  return count;
}

static void test_a_limb_that_one_key_hides_moves_behind_the_body(void) {
  Cartoon poses[] = {POSE(.arm = 50, .legs = 20, .outline = 2, .far_arm = -80),
                     POSE(.arm = 10, .legs = 10, .outline = 2, .far_arm = -1)};
  for (int hidden = 0; hidden < 2; hidden++) {
    g_autoptr(IbSnapshot) image = cartoons(poses[!hidden], poses[hidden]);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    guint shown[11];
    for (int tenth = 0; tenth <= 10; tenth++) {
      g_autoptr(IbPixels) frame = render(animation, (hidden ? tenth : 10 - tenth) / 10.0);
      shown[tenth] = count_color(frame, red);
    }
    g_assert_cmpuint(shown[10], ==, 0);
    for (int tenth = 1; tenth <= 10; tenth++)
      g_assert_cmpuint(shown[tenth] + shown[0] / 3, >, shown[tenth - 1]);
    g_assert_cmpuint(animation->warnings->len, ==, 0);
  }
}

static gboolean has_ink_near(const IbPixels *picture, int x, int y, int radius) {
  for (int row = y - radius; row <= y + radius; row++)
    for (int column = x - radius; column <= x + radius; column++)
      if (ib_color_distance(color_at(picture, column, row), black) < 0.4f)
        return TRUE;
  return FALSE;
}

static void test_outlines_stay_whole_and_leave_no_scraps(void) {
  for (int size = 2; size <= 3; size++) {
    Cartoon from = POSE(.arm = 55, .elbow = -15, .legs = -25, .outline = 3, .has_sleeve = TRUE);
    from.size = size / 2.0f;
    Cartoon to = from;
    to.arm = -35;
    to.elbow = -45;
    to.legs = 25;
    g_autoptr(IbSnapshot) image = cartoons(from, to), wanted = new_image();
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    for (int fifth = 1; fifth < 5; fifth++) {
      g_autoptr(IbPixels) frame = render(animation, fifth / 5.0);
      const IbPixels *right =
          add_cartoon(wanted, "", between(from, to, fifth / 5.0f))->picture.pixels;
      guint bare = 0, scraps = 0;
      for (int y = 0; y < image->canvas.height; y++)
        for (int x = 0; x < image->canvas.width; x++) {
          IbColor color = color_at(frame, x, y);
          float beside = MIN(color_at(frame, x - 1, y).a, color_at(frame, x + 1, y).a);
          bare += color.a > 0.5f && beside < 0.5f && !has_ink_near(frame, x, y, 2);
          scraps += ib_color_distance(color, black) < 0.15f && !has_ink_near(right, x, y, 4);
        }
      g_assert_cmpuint(bare, ==, 0);
      g_assert_cmpuint(scraps, ==, 0);
    }
  }
}

static void test_the_layers_add_up_to_each_key(void) {
  Cartoon poses[] = {POSE(.arm = 50, .legs = -25, .outline = 2),
                     POSE(.arm = -30, .legs = 25, .outline = 2)};
  g_autoptr(IbSnapshot) image = cartoons(poses[0], poses[1]);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int side = 0; side < 2; side++) {
    double position = side ? 0.9999 : 0.0001;
    g_autoptr(IbDrawing) drawing = drawing_at(animation, position);
    g_assert_cmpuint(drawing->sprites->len, >, 1);
    g_autoptr(IbSnapshot) wanted = new_image();
    g_assert_cmpfloat(frame_error(animation, position, add_cartoon(wanted, "key", poses[side])), <,
                      2 * RESAMPLED);
  }
}

static void test_pixel_art_on_paper_gains_no_colors(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int key = 0; key < 2; key++) {
    Cartoon pose = {key ? -30 : 50, .legs = 20, .x = 200, 0.5f, 2, .is_aliased = TRUE};
    IbLayer *layer = add_cartoon(image, key ? "b" : "a", pose);
    g_autoptr(IbPixels) figure = layer->picture.pixels;
    layer->picture.pixels = ib_pixels_new(image->canvas, image->format);
    for (int i = 0; i < (int)ib_rect_area(image->canvas); i++) {
      int x = i % image->canvas.width, y = i / image->canvas.width;
      IbColor color = ib_color_over(color_at(figure, x, y), white);
      ib_pixels_set(layer->picture.pixels, x, y, 1, &color);
    }
  }
  IbSettings settings = ib_settings_default();
  settings.pixel_art = TRUE;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_autoptr(GHashTable) colors = g_hash_table_new(NULL, NULL);
  guint in_key = 0;
  for (int step = 0; step < 5; step++) {
    g_autoptr(IbPixels) frame = render(animation, step / 5.0);
    for (gsize i = 0; i < ib_rect_area(frame->rect); i++) {
      guint32 color;
      memcpy(&color, frame->data + i * frame->pixel_size, sizeof color);
      g_hash_table_add(colors, GUINT_TO_POINTER(color));
    }
    in_key = step == 0 ? g_hash_table_size(colors) : in_key;
  }
  g_assert_cmpuint(g_hash_table_size(colors), ==, in_key);
}

static void test_a_see_through_key_does_not_show_itself(void) {
  for (int multiplies = FALSE; multiplies <= TRUE; multiplies++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "Background", image->canvas, white);
    for (int key = 0; key < 2; key++) {
      IbLayer *layer = add_cartoon(image, key ? "b" : "a", POSE(.arm = key ? -30 : 50, .legs = 20));
      layer->picture.opacity = multiplies ? 1 : 0.5f;
      layer->picture.blend = multiplies ? in_mode(IB_MODE_MULTIPLY) : IB_BLEND_NORMAL;
    }
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbPixels) key = render(animation, 0);
    g_autoptr(IbPixels) frame = render(animation, 0.05);
    assert_near(ib_color_distance(color_at(frame, 194, 165), color_at(key, 194, 165)), 0, 0.03);
  }
}

static void test_a_passing_ball_is_not_drawn_between_the_layers(void) {
  Cartoon poses[] = {POSE(.arm = 50, .legs = -25, .outline = 2),
                     POSE(.arm = -30, .legs = 25, .outline = 2)};
  g_autoptr(IbSnapshot) image = new_image();
  for (int key = 0; key < 2; key++)
    paint_on(image, add_cartoon(image, key ? "b" : "a", poses[key]), ball, AT(40 + 320 * key, 190),
             TRUE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbDrawing) drawing = drawing_at(animation, 0.5);
  const IbSprite *sprites = (IbSprite *)drawing->sprites->data, *copy = sprites;
  guint n = drawing->sprites->len, behind = 0;
  g_assert_cmpuint(n, >, 3);
  for (guint i = 0; i < n; i++)
    copy = sprites[i].flow ? copy : &sprites[i];
  for (guint i = 0; i < n; i++)
    behind += &sprites[i] != copy && sprites[i].depth <= copy->depth;
  g_assert_true(behind == 0 || behind == n - 1);
}

static void test_extra_turns_spin_the_whole_figure(void) {
  g_autoptr(IbSnapshot) image = cartoons(POSE(.arm = 50, .legs = 20, .outline = 2),
                                         POSE(.arm = -30, .legs = 20, .outline = 2));
  IbSettings settings = ib_settings_default();
  settings.turns = 1;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_autoptr(IbDrawing) drawing = drawing_at(animation, 0.5);
  g_assert_cmpuint(drawing->sprites->len, >=, 2);
  for (guint i = 0; i < drawing->sprites->len; i++)
    g_assert_cmpfloat(g_array_index(drawing->sprites, IbSprite, i).sources[0].transform.y.y, <, 0);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  g_autoptr(IbPixels) key = render(animation, 0);
  g_assert_cmpfloat(total_alpha(frame), <, total_alpha(key));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/layers/any-swing-crosses-the-body", test_any_swing_crosses_the_body);
  g_test_add_func("/layers/an-elbow-may-bend", test_an_elbow_may_bend);
  g_test_add_func("/layers/a-sleeve-goes-with-its-arm", test_a_sleeve_goes_with_its_arm);
  g_test_add_func("/layers/a-shaded-arm-crosses-a-shaded-body",
                  test_a_shaded_arm_crosses_a_shaded_body);
  g_test_add_func("/layers/an-overshoot-keeps-the-arm-in-shape",
                  test_an_overshoot_keeps_the_arm_in_shape);
  g_test_add_func("/layers/legs-cross-in-their-order", test_legs_cross_in_their_order);
  g_test_add_func("/layers/a-limb-that-one-key-hides-moves-behind-the-body",
                  test_a_limb_that_one_key_hides_moves_behind_the_body);
  g_test_add_func("/layers/outlines-stay-whole-and-leave-no-scraps",
                  test_outlines_stay_whole_and_leave_no_scraps);
  g_test_add_func("/layers/the-layers-add-up-to-each-key", test_the_layers_add_up_to_each_key);
  g_test_add_func("/layers/pixel-art-on-paper-gains-no-colors",
                  test_pixel_art_on_paper_gains_no_colors);
  g_test_add_func("/layers/a-see-through-key-does-not-show-itself",
                  test_a_see_through_key_does_not_show_itself);
  g_test_add_func("/layers/extra-turns-spin-the-whole-figure",
                  test_extra_turns_spin_the_whole_figure);
  g_test_add_func("/layers/a-passing-ball-is-not-drawn-between-the-layers",
                  test_a_passing_ball_is_not_drawn_between_the_layers);
  return g_test_run();
}
