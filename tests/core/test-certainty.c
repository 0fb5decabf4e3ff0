/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which layers are plainly keys, and which get a warning. */

#include <string.h>

#include "tests/core/classifications.h"

static void test_like_strips_of_scenery_warn(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int i = 0; i < 2; i++) {
    IbLayer *hedge = add_layer(image, i ? "near" : "far");
    blot(hedge, (IbRect){0, 300 + 50 * i, 400, 20}, green);
    blot(hedge, (IbRect){100 * i, 270 + 50 * i, 100 + 70 * i, 30}, green);
  }
  assert_ambiguity(image, "“far” and “near”");
}

static void test_drafts_and_twin_pieces_warn(void) {
  g_autoptr(IbSnapshot) drafts = new_image();
  draw_man(add_layer(drafts, "ship"), 200, 0)->visible = FALSE;
  add_body(drafts, "ship copy");
  assert_ambiguity(drafts, "“ship” to “ship copy”.*“\\(ignore\\)”");

  g_autoptr(IbSnapshot) figure = new_image();
  add_body(figure, "Layer");
  draw_man(add_layer(figure, "Layer #1"), 50, 0);
  add_painted(figure, "Layer #2", (IbRect){150, 40, 14, 14}, red);
  add_painted(figure, "Layer #3", (IbRect){240, 40, 14, 14}, red);
  assert_ambiguity(figure, "“Layer #2” and “Layer #3”");
}

static void test_copies_that_are_all_hidden_warn(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "ruler", (IbRect){0, 0, 32, 32}, red)->visible = FALSE;
  add_painted(image, "ruler copy", (IbRect){0, 32, 32, 32}, red)->visible = FALSE;
  add_body(image, "tiles");
  assert_ambiguity(image, "“ruler”.*“\\(ignore\\)”");
}

static void test_a_layer_that_may_be_a_guide_or_a_spare_warns(void) {
  for (int i = 0; i < 4; i++) {
    gboolean is_named = i >= 2, is_faded = i % 2;
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, is_named ? "bar 1" : "Layer", (IbRect){is_faded ? 100 : -300, 150, 200, 50},
                black)
        ->picture.opacity = is_faded ? 0.4f : 1;
    add_painted(image, is_named ? "bar 2" : "Layer #1", (IbRect){100, 150, 200, 50 + 2 * is_faded},
                black);
    assert_roles(image, IB_KEYS_AUTO, "KK");
    assert_ambiguity(image, is_named ? NULL : "“\\(still\\)”");
  }
}

static void test_copies_in_rows_warn_and_a_round_trip_does_not(void) {
  static const char *const names[] = {"plate", "plate copy", "plate copy #1", "plate copy #2"};
  for (int goes_round = FALSE; goes_round <= TRUE; goes_round++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "Background", image->canvas, white);
    for (int i = 0; i < 4; i++) {
      int row = i / 2, column = (i + row * goes_round) % 2;
      add_painted(image, names[i], (IbRect){90 + 150 * column, 90 + 150 * row + i, 40, 40}, red);
    }
    assert_ambiguity(image, goes_round ? NULL : "“\\(still\\)”");
  }
}

static void test_a_part_that_add_keyframe_copied_moves_with_no_warning(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_body(image, "face");
  add_painted(image, "eye", (IbRect){175, 170, 14, 14}, black);
  add_painted(image, "eye 2", (IbRect){205, 180, 24, 2}, blue)->item.is_added_key = TRUE;
  add_painted(image, "ball", (IbRect){110, 330, 20, 20}, red);
  add_painted(image, "ball copy", (IbRect){260, 330, 20, 20}, red);
  assert_roles(image, IB_KEYS_AUTO, "SKKKK");
  assert_ambiguity(image, NULL);
}

static void test_a_crowd_of_copies_warns_and_a_long_series_does_not(void) {
  for (int is_numbered = FALSE; is_numbered <= TRUE; is_numbered++) {
    g_autoptr(IbSnapshot) image = new_image();
    for (int i = 1; i <= 12; i++) {
      g_autofree char *name = g_strdup_printf(is_numbered ? "bee %d" : "bee #%d", i);
      add_painted(image, name, (IbRect){30 * i, 120 + 37 * i % 150, 16, 12}, red);
    }
    assert_ambiguity(image, is_numbered ? NULL : "side by side");
  }
}

static void test_a_title_on_its_shadow_warns(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Title #1", (IbRect){104, 154, 200, 30}, black)->is_text = TRUE;
  add_painted(image, "Title", (IbRect){100, 150, 200, 30}, red)->is_text = TRUE;
  assert_ambiguity(image, "“\\(still\\)”");
}

static void test_spare_feet_warn(void) {
  static const char *const names[] = {"foot", "foot copy", "foot copy #1", "foot copy #2"};
  g_autoptr(IbSnapshot) image = new_image();
  add_body(image, "duck");
  for (int i = 0; i < 4; i++)
    add_painted(image, names[i], (IbRect){125 + 40 * i, 260 + i, 24, 30}, red)->visible = i % 2;
  assert_ambiguity(image, "“foot” to “foot copy #2”");
}

static void test_states_that_fill_the_canvas_warn(void) {
  static const char *const names[] = {"normal", "over", "down"};
  for (int height = 20; height <= 200; height += 180) {
    g_autoptr(IbSnapshot) image = ib_snapshot_new(60, height, babl_format("R'G'B'A u8"));
    for (int i = 0; i < 3; i++)
      add_painted(image, names[i], (IbRect){1 + 20 * i, height / 2 - 9, 18, 18}, red);
    assert_ambiguity(image, height == 20 ? "side by side" : NULL);
  }
}

static void test_a_hidden_copy_warns_unless_it_has_only_moved(void) {
  for (int growth = 0; growth <= 4; growth += 4) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "ship", (IbRect){120, 150, 60, 60}, red)->visible = FALSE;
    add_painted(image, "ship copy", (IbRect){124, 150, 60 + growth, 60}, red);
    assert_ambiguity(image, growth ? "“\\(ignore\\)”" : NULL);
  }
}

static void test_copies_with_stills_of_their_own_warn(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int i = 0; i < 2; i++) {
    add_painted(image, i ? "button copy" : "button", (IbRect){120, 120 + 90 * i, 160, 60}, blue);
    add_painted(image, i ? "Layer #1" : "Layer",
                (IbRect){130, 130 + 90 * i, i ? 140 : 12, i ? 4 : 40}, i ? white : red);
  }
  assert_roles(image, IB_KEYS_AUTO, "KSKS");
  assert_ambiguity(image, "“button” and “button copy”.*“\\(still\\)”");
}

static void test_a_copy_that_adds_nothing_warns(void) {
  g_autoptr(IbSnapshot) image = new_image();
  blot(add_body(image, "logo"), (IbRect){130, 130, 14, 14}, black);
  add_body(image, "logo copy");
  assert_ambiguity(image, "“logo” and “logo copy”");
}

static void test_paths_that_are_left_from_selections_warn(void) {
  for (int is_tagged = FALSE; is_tagged <= TRUE; is_tagged++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, is_tagged ? "Layer (key)" : "Layer", (IbRect){100, 100, 200, 200}, white);
    add_painted(image, "Layer #1", (IbRect){130, 150, 90, 12}, blue);
    add_path(image, "Selection", CLOSED(P(100, 100), P(300, 100), P(300, 300), P(100, 300)));
    add_path(image, "Selection #1", CLOSED(P(130, 150), P(220, 150), P(220, 162), P(130, 162)));
    assert_roles(image, IB_KEYS_AUTO, "KK");
    assert_ambiguity(image, is_tagged ? NULL : "“\\(still\\)”");
  }
}

/* Its bar is made longer, as in a blink, or else changes places with the ground. */
static void test_a_layer_that_is_painted_over_warns(void) {
  for (int is_inverted = FALSE; is_inverted <= TRUE; is_inverted++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbRect head = {150, 150, 100, 100};
    blot(add_painted(image, "Layer", head, red), (IbRect){150, 150, 50, 100}, black);
    blot(add_painted(image, "Layer #1", head, red), (IbRect){is_inverted ? 195 : 150, 150, 55, 100},
         black);
    assert_roles(image, IB_KEYS_AUTO, "KK");
    assert_ambiguity(image, is_inverted ? "“\\(still\\)”" : NULL);
  }
}

static void test_tiles_whose_numbers_have_no_order_warn(void) {
  static const char *const names[] = {"91", "65", "64", "48", "39", "40", "12"};
  g_autoptr(IbSnapshot) image = new_image();
  for (int i = 0; i < 7; i++)
    add_painted(image, names[i], (IbRect){120 + 16 * i, 180 + 5 * (i % 3), 16, 12 + i}, green);
  assert_ambiguity(image, "side by side");
}

static void test_hidden_variants_warn_and_hidden_frames_do_not(void) {
  static const struct {
    int growth;
    const char *first, *doubt;
  } cases[] = {{1, "Layer", NULL}, {20, "Layer", "“\\(ignore\\)”"}, {20, "Layer (key)", NULL}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    const char *names[] = {cases[i].first, "Layer #1", "Layer #2"};
    for (int k = 0; k < 3; k++)
      add_painted(image, names[k], (IbRect){150, 150, 50 + k * cases[i].growth, 50}, red)->visible =
          k == 2;
    assert_roles(image, IB_KEYS_AUTO, "KKK");
    assert_ambiguity(image, cases[i].doubt);
  }
}

static void test_a_glow_warns_and_a_blink_does_not(void) {
  for (int is_glow = FALSE; is_glow <= TRUE; is_glow++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbRect lamp = {150, 150, 90, 90};
    add_painted(image, "lamp", lamp, red);
    IbLayer *copy = add_layer(image, "lamp copy");
    if (is_glow)
      blot(copy, ib_rect_grow(lamp, 6), ib_color_scale(red, 0.3f));
    blot(blot(copy, lamp, red), (IbRect){171, 171, 3, 1}, is_glow ? red : black);
    assert_roles(image, IB_KEYS_AUTO, "KK");
    assert_ambiguity(image, is_glow ? "“\\(still\\)”" : NULL);
  }
}

static void test_a_spare_copy_warns_unless_it_is_a_hold(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_body(image, "logo");
  add_body(image, "logo copy");
  assert_ambiguity(image, "“logo” and “logo copy”");
  blot(add_body(image, "logo copy #1"), (IbRect){170, 170, 14, 14}, black);
  assert_ambiguity(image, NULL);
}

static void test_duplicates_alone_on_a_backdrop_need_no_warning(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Background", image->canvas, white);
  for (int k = 0; k < 10; k++) {
    g_autofree char *name = k ? g_strdup_printf("ball copy #%d", k) : g_strdup("ball");
    add_painted(image, name, (IbRect){10 + 38 * k, 110 + 2 * k * k, 20, 20}, k < 5 ? red : blue);
  }
  assert_ambiguity(image, NULL);
}

static void test_copies_on_a_figure_warn_only_if_they_are_level(void) {
  for (int rise = 0; rise <= 40; rise += 40) {
    g_autoptr(IbSnapshot) image = new_image();
    add_body(image, "hill");
    add_painted(image, "ball", (IbRect){170, 200, 14, 14}, black);
    add_painted(image, "ball copy", (IbRect){210, 200 - rise, 14, 14}, black);
    assert_ambiguity(image, rise ? NULL : "parts of one picture");
  }
}

static void test_a_numbered_hold_needs_no_warning(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_body(image, "idle 1");
  add_body(image, "idle 2");
  assert_roles(image, IB_KEYS_AUTO, "KK");
  assert_ambiguity(image, NULL);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/certainty/strips", test_like_strips_of_scenery_warn);
  g_test_add_func("/certainty/drafts-and-twins", test_drafts_and_twin_pieces_warn);
  g_test_add_func("/certainty/hidden-copies", test_copies_that_are_all_hidden_warn);
  g_test_add_func("/certainty/guide-or-spare", test_a_layer_that_may_be_a_guide_or_a_spare_warns);
  g_test_add_func("/certainty/rows", test_copies_in_rows_warn_and_a_round_trip_does_not);
  g_test_add_func("/certainty/added-key",
                  test_a_part_that_add_keyframe_copied_moves_with_no_warning);
  g_test_add_func("/certainty/crowd", test_a_crowd_of_copies_warns_and_a_long_series_does_not);
  g_test_add_func("/certainty/shadow", test_a_title_on_its_shadow_warns);
  g_test_add_func("/certainty/spare-feet", test_spare_feet_warn);
  g_test_add_func("/certainty/states", test_states_that_fill_the_canvas_warn);
  g_test_add_func("/certainty/hidden-copy", test_a_hidden_copy_warns_unless_it_has_only_moved);
  g_test_add_func("/certainty/interleaved", test_copies_with_stills_of_their_own_warn);
  g_test_add_func("/certainty/adds-nothing", test_a_copy_that_adds_nothing_warns);
  g_test_add_func("/certainty/leftover-paths", test_paths_that_are_left_from_selections_warn);
  g_test_add_func("/certainty/painted-over", test_a_layer_that_is_painted_over_warns);
  g_test_add_func("/certainty/unordered", test_tiles_whose_numbers_have_no_order_warn);
  g_test_add_func("/certainty/variants", test_hidden_variants_warn_and_hidden_frames_do_not);
  g_test_add_func("/certainty/glow", test_a_glow_warns_and_a_blink_does_not);
  g_test_add_func("/certainty/spare-copy", test_a_spare_copy_warns_unless_it_is_a_hold);
  g_test_add_func("/certainty/duplicates", test_duplicates_alone_on_a_backdrop_need_no_warning);
  g_test_add_func("/certainty/level", test_copies_on_a_figure_warn_only_if_they_are_level);
  g_test_add_func("/certainty/numbered-hold", test_a_numbered_hold_needs_no_warning);
  return g_test_run();
}
