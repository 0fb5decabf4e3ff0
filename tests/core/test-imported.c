/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/classifications.h"

static const IbRect canvas = {0, 0, 400, 400}, left = {10, 10, 20, 20}, right = {50, 10, 20, 20};

/* Names between commas. Each layer is a red spot, further right than the one before. */
static IbSnapshot *spots(const char *names) {
  IbSnapshot *image = new_image();
  g_auto(GStrv) list = g_strsplit(names, ",", 0);
  for (int i = 0; list[i]; i++)
    blot(add_layer(image, list[i]), (IbRect){10 + 40 * i, 10, 20, 20}, red);
  return image;
}

static void test_the_last_frame_shows_what_a_player_would(void) {
  static const char *const cases[][2] = {
      {"Background (50ms),Frame 2 (50ms),Frame 3 (50ms)", "xxx"},
      {"Background,Frame 2 (0ms),Frame 3 (0ms)", "xxx"},
      {"Hintergrund (50ms),Einzelbild 2 (50ms),Einzelbild 3 (50ms)", "xxx"},
      {"Tło (50ms),2. klatka (50ms),3. klatka (50ms)", "xxx"},
      {"背景（50ms）,帧 2（50ms）,帧 3（50ms）", "xxx"},
      {"Background (50ms),Frame 2 (50ms) (combine),Frame 3 (50ms) (replace)", "x.x"},
      {"Background (50ms),Frame 2 (50ms) (combine),Frame 3 (50ms) (combine) (!)", "x.x"},
      {"Background (50ms),Frame 2 (50ms) (replace),Frame 3 (50ms) (replace)", "..x"},
      {"Frame 1 (50ms),Frame 2 (50ms),Frame 3 (50ms)", "..x"},
      {"Frame 001 (40ms)(replace),Frame 002 (40ms)(replace),Frame 003 (40ms)(replace)", "..x"},
      {"a,b (combine),c (combine)", "xxx"},
      {"walk (50ms),walk 2 (50ms),walk 3 (50ms)", "..x"},
      {"Frame 1 (50ms),Frame 2 (50ms),Frame 3", "..x"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = spots(cases[i][0]);
    const IbTrackArt *art = lead_art(image, NULL);
    g_assert_cmpuint(art->keys->len, ==, 3);
    char shown[4] = "";
    for (int spot = 0; spot < 3; spot++)
      shown[spot] = color_at(ib_art_key(art, 2)->picture.pixels, 20 + 40 * spot, 20).a ? 'x' : '.';
    g_assert_cmpstr(shown, ==, cases[i][1]);
  }
}

static void test_a_repeated_frame_is_a_hold_and_costs_nothing(void) {
  g_autoptr(IbSnapshot) image = new_image();
  blot(add_painted(image, "Background (200ms)", canvas, white), left, red);
  add_layer(image, "Frame 2 (200ms)");
  blot(blot(add_layer(image, "Frame 3 (0ms)"), left, white), right, red);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  const IbKeyArt *first = ib_art_key(lead_of(animation), 0),
                 *last = ib_art_key(lead_of(animation), 2);
  g_assert_true(ib_art_key(lead_of(animation), 1)->picture.pixels == first->picture.pixels);
  g_assert_true(first->paper.pixels && last->paper.pixels == first->paper.pixels);
  g_assert_cmpint(ib_plan_timing(animation->plan)->duration, ==, 500);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
}

static void test_frames_that_are_not_selected_give_their_time(void) {
  g_autoptr(IbSnapshot) image = spots("Background (50ms),Frame 2 (70ms),Frame 3 (50ms)");
  ((IbLayer *)image->layers->pdata[0])->selected = TRUE;
  ((IbLayer *)image->layers->pdata[2])->selected = TRUE;
  assert_roles(image, IB_KEYS_SELECTED, "KIK");
  IbSettings settings = ib_settings_default();
  settings.keys = IB_KEYS_SELECTED;
  const IbTrackArt *art = lead_art(image, &settings);
  g_assert_cmpfloat(ib_art_key(art, 0)->gap.duration, ==, 120);
}

static void test_frames_of_10_ms_last_as_in_a_browser(void) {
  g_autoptr(IbSnapshot) image = spots("Background (10ms),Frame 2 (20ms),Frame 3 (10ms)");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpint(ib_plan_timing(animation->plan)->duration, ==, 220);
}

static void test_layers_added_above_and_below_are_still(void) {
  g_autoptr(IbSnapshot) image = spots("sky,Frame 1 (50ms),Frame 2 (50ms),caption");
  assert_roles(image, IB_KEYS_AUTO, "SKKS");
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/imported/the-last-frame-shows-what-a-player-would",
                  test_the_last_frame_shows_what_a_player_would);
  g_test_add_func("/imported/a-repeated-frame-is-a-hold-and-costs-nothing",
                  test_a_repeated_frame_is_a_hold_and_costs_nothing);
  g_test_add_func("/imported/frames-that-are-not-selected-give-their-time",
                  test_frames_that_are_not_selected_give_their_time);
  g_test_add_func("/imported/layers-added-above-and-below-are-still",
                  test_layers_added_above_and_below_are_still);
  g_test_add_func("/imported/frames-of-10-ms", test_frames_of_10_ms_last_as_in_a_browser);
  return g_test_run();
}
