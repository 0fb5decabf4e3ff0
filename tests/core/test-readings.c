/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which whole reading wins for images as artists leave them, and when its rival gets a warning. */

#include <string.h>

#include "tests/core/classifications.h"
#include "tests/core/documents.h"

static void add_moving_ball(IbSnapshot *image) {
  add_painted(image, "ball", (IbRect){110, 150, 20, 20}, red);
  add_painted(image, "ball copy", (IbRect){260, 150, 20, 20}, red);
}

static char *list_lead(IbSnapshot *image) {
  g_autoptr(IbClassification) classes = classes_of(image, IB_KEYS_AUTO);
  GString *names = g_string_new(NULL);
  for (guint i = 0; classes->lead && i < classes->lead->len; i++)
    g_string_append_printf(names, "%s%s", i ? "," : "",
                           ib_classified_name(classes->lead->pdata[i]));
  return g_string_free(names, FALSE);
}

static void test_one_picture_in_layers_has_no_keys(void) {
  for (int eyes = 1; eyes <= 2; eyes++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_body(image, "Layer");
    for (int i = 0; i < eyes; i++)
      add_painted(image, i ? "Layer #2" : "Layer #1", (IbRect){170 + 40 * i, 170, 14, 14}, black);
    assert_roles(image, IB_KEYS_AUTO, eyes == 1 ? "SS" : "SSS");
    IbSettings settings = ib_settings_default();
    g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
    g_assert_nonnull(strstr(animation->error->message, "one picture"));
  }
}

static void test_unlike_layers_that_were_animated_before_still_are(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_body(image, "egg");
  add_painted(image, "chick", (IbRect){170, 170, 14, 14}, black);
  add_painted(image, "hen", (IbRect){110, 110, 150, 6}, red);
  assert_roles(image, IB_KEYS_AUTO, "SSS");
  set_document(image, "'keys': [{'layer': 'egg', 'inbetweens': 2}]");
  assert_roles(image, IB_KEYS_AUTO, "KKK");
}

static void test_scenery_stays_beside_a_ball(void) {
  static const char *const cases[][4] = {{"Layer", "Layer #1", "SSKK", NULL},
                                         {"Calque", "Calque #1", "SSKK", NULL},
                                         {"tree 1", "tree 2", "SSKK", "“tree 1”.*“\\(key\\)”"},
                                         {"tree 1 (key)", "tree 2 (key)", "KKKK", NULL}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, cases[i][0], (IbRect){30, 200, 30, 120}, green);
    add_painted(image, cases[i][1], (IbRect){300, 240, 50, 80}, green);
    add_moving_ball(image);
    assert_roles(image, IB_KEYS_AUTO, cases[i][2]);
    assert_ambiguity(image, cases[i][3]);
  }
}

static void test_words_in_one_place_are_all_keys(void) {
  static const char *const words[] = {"Ready", "Set", "Go and do not stop"};
  g_autoptr(IbSnapshot) image = new_image();
  add_body(image, "logo");
  for (int i = 0; i < 3; i++) {
    int half = 10 * (int)strlen(words[i]);
    add_painted(image, words[i], (IbRect){200 - half, 40, 2 * half, 20}, i ? red : blue)->is_text =
        TRUE;
  }
  assert_roles(image, IB_KEYS_AUTO, "SKKK");
  assert_ambiguity(image, NULL);
}

static void test_the_order_of_a_sprites_frames(void) {
  static const char *const cases[][3] = {
      {"w 3,w 2,w 1", "w 1,w 2,w 3", "“w 1” plays first"},
      {"w 3 (key),w 2,w 1", "w 3 (key),w 2,w 1", NULL},
      {"w 1,w 3,w 2", "w 1,w 3,w 2", NULL},
      {"Layer #2,Layer #1,Layer", "Layer #2,Layer #1,Layer", NULL},
      {"melt 1,melt 2,gone 3,gone 4", "melt 1,melt 2,gone 3,gone 4", NULL},
      {"walk 1,walk 2,jump 1,jump 2", "walk 1,walk 2,jump 1,jump 2", "plays after"},
      {"w3_left,w2_left,w1_left", "w1_left,w2_left,w3_left", "“w1_left” plays first"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    g_auto(GStrv) names = g_strsplit(cases[i][0], ",", -1);
    for (int k = 0; names[k]; k++)
      draw_man(add_layer(image, names[k]), 200, 6 * k)->visible = k == 0;
    g_autofree char *lead = list_lead(image);
    g_assert_cmpstr(lead, ==, cases[i][1]);
    assert_ambiguity(image, cases[i][2]);
  }
}

static void test_actions_play_in_turn_and_limbs_together(void) {
  static const char *const names[] = {"run 1", "run 2", "hop 1", "hop 2"};
  static const struct {
    const char *shown;
    guint tracks;
  } cases[] = {{"yyyy", 1}, {"ynnn", 1}, {"ynyn", 2}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    for (int k = 0; k < 4; k++)
      draw_man(add_layer(image, names[k]), 200, 6 * k)->visible = cases[i].shown[k] == 'y';
    g_autoptr(IbClassification) classes = classes_of(image, IB_KEYS_AUTO);
    g_assert_cmpuint(classes->tracks->len, ==, cases[i].tracks);
  }
}

static void test_a_figure_with_two_like_arms_is_one_picture(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Layer", (IbRect){100, 170, 30, 50}, red);
  add_body(image, "Layer #1");
  add_painted(image, "Layer #2", (IbRect){180, 90, 40, 40}, blue);
  add_painted(image, "Layer #3", (IbRect){270, 170, 30, 50}, red);
  assert_roles(image, IB_KEYS_AUTO, "SSSS");
}

static void test_a_piece_moves_if_it_is_copied_or_numbered(void) {
  for (int is_repainted = FALSE; is_repainted <= TRUE; is_repainted++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_body(image, "face");
    add_painted(image, "nose", (IbRect){185, 180, 30, 40}, red);
    add_painted(image, "eye", (IbRect){175, 170, 14, 14}, black);
    if (is_repainted)
      add_painted(image, "eye 2", (IbRect){170, 180, 24, 2}, blue);
    else
      add_painted(image, "eye copy", (IbRect){205, 170, 14, 14}, black);
    assert_roles(image, IB_KEYS_AUTO, "SSKK");
    assert_ambiguity(image, "^“eye” and [^\n]*“\\(still\\)”[^\n]*$");
  }
}

static void test_a_group_of_frames_that_stays_whole_warns(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *group = draw_man(add_layer(image, "dancer"), 50, 0);
  ib_layer_make_group(group);
  for (int i = 0; i < 2; i++)
    draw_man(ib_snapshot_add_layer(image, group, 900 + i, i ? "step2 left" : "step1 left"), 50, i)
        ->visible = i == 0;
  add_moving_ball(image);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "“(folder)”"));
}

static void test_a_picture_with_a_repeating_layer_is_no_sheet(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_body(image, "cake");
  IbLayer *candles = add_layer(image, "candles");
  for (int i = 0; i < 5; i++)
    blot(candles, (IbRect){165 + 16 * i, 100, 4, 22}, red);
  g_assert_false(refusal_says(image, "Slice"));
}

static void test_a_hidden_guide_is_no_key(void) {
  for (int is_guide = FALSE; is_guide <= TRUE; is_guide++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "Layer", (IbRect){110, 200, 180, is_guide ? 3 : 80}, blue)->visible = FALSE;
    add_body(image, "Layer #1");
    assert_roles(image, IB_KEYS_AUTO, is_guide ? "IK" : "KK");
  }
}

static void test_a_path_left_on_a_draft_does_not_settle_the_drafts(void) {
  g_autoptr(IbSnapshot) image = new_image();
  const char *names[] = {"Layer", "Layer #1", "Layer #2"};
  for (int k = 0; k < 3; k++)
    add_painted(image, names[k], (IbRect){150, 150, 50 + 20 * k, 50}, red)->visible = k == 2;
  add_path(image, "Unnamed", CLOSED(P(150, 150), P(200, 150), P(200, 200), P(150, 200)));
  assert_ambiguity(image, "“\\(ignore\\)”");
}

/* The corner of a frame, with its two bars. */
static void add_corner(IbSnapshot *image, const char *name, int x, int y, int side) {
  blot(add_painted(image, name, (IbRect){x, y, side, 24}, black), (IbRect){x, y, 24, side}, black);
}

static void test_a_pose_fills_the_place_of_the_last_and_a_part_does_not(void) {
  for (int is_part = FALSE; is_part <= TRUE; is_part++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_corner(image, "stand", 120, 120, 150);
    add_corner(image, "step", 148, 148, is_part ? 112 : 150);
    assert_roles(image, IB_KEYS_AUTO, "KK");
    assert_ambiguity(image, is_part ? "“\\(still\\)”" : NULL);
  }
}

static void test_hidden_series_in_one_place_play_in_turn(void) {
  static const char *const names[] = {"bomb", "bomb copy", "boom", "boom copy"};
  g_autoptr(IbSnapshot) image = new_image();
  for (int i = 0; i < 4; i++)
    add_painted(image, names[i], (IbRect){150, 150, 90 + i, 90}, i < 2 ? black : white)->visible =
        FALSE;
  g_autofree char *lead = list_lead(image);
  g_assert_cmpstr(lead, ==, "bomb,bomb copy,boom,boom copy");
  assert_ambiguity(image, "plays after");
}

static void test_a_refusal_points_to_hidden_layers(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Layer", (IbRect){195, 195, 10, 10}, red)->visible = FALSE;
  add_painted(image, "Layer #1", (IbRect){110, 190, 180, 4}, blue)->visible = FALSE;
  add_body(image, "Layer #2");
  g_assert_true(refusal_says(image, "hidden layers"));
}

static void add_series(IbSnapshot *image, const char *name, int first, int last, int y) {
  for (int n = first; n <= last; n++) {
    g_autofree char *own = g_strdup_printf("%s %d", name, n);
    add_painted(image, own, (IbRect){20 + 4 * n, y, 40, 40 + y / 10}, y < 200 ? red : blue);
  }
}

static void test_a_series_that_is_numbered_late_starts_late(void) {
  static const struct {
    int first, last;
    double start, end; /* in gaps of the other series */
  } cases[] = {{2, 4, 2, 4}, {3, 9, 3, 9}, {1, 2, 0, 3}, {7, 8, 0, 3}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_series(image, "fire", 0, 3, 50);
    add_series(image, "smoke", cases[i].first, cases[i].last, 300);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    const IbScene *scene = ib_plan_scene(animation->plan);
    g_autofree double *fire = ib_scene_key_times(scene, ib_scene_track(scene, 0)),
                      *smoke = ib_scene_key_times(scene, ib_scene_track(scene, 1));
    assert_near(smoke[0], cases[i].start * fire[1], 1e-6);
    assert_near(smoke[cases[i].last - cases[i].first], cases[i].end * fire[1], 1e-6);
    g_assert_cmpint(has_warning(animation, "appears late"), ==, cases[i].start > 0);
    g_autoptr(IbPixels) first = render_plan(animation->plan, 0);
    g_assert_cmpfloat(color_at(first, 58, 320).a, ==, cases[i].start == 0);
  }
}

static void test_a_layer_that_blends_into_another_is_no_key(void) {
  for (int is_copy = FALSE; is_copy <= TRUE; is_copy++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "stone", (IbRect){150, 150, 90, 90}, red);
    add_painted(image, is_copy ? "stone copy" : "shade", (IbRect){150, 150, 90, is_copy ? 90 : 70},
                red)
        ->picture.blend = in_mode(IB_MODE_MULTIPLY);
    add_painted(image, "twig", (IbRect){250, 250, 60, 4}, black);
    assert_roles(image, IB_KEYS_AUTO, "SSS");
  }
}

static void test_the_lines_of_a_menu_are_one_picture(void) {
  static const char *const words[] = {"Resume", "Options", "Save game", "Main menu"};
  g_autoptr(IbSnapshot) image = new_image();
  for (int i = 0; i < 4; i++)
    add_painted(image, words[i], (IbRect){150, 120 + 40 * i, 90 + 4 * i, 20}, black)->is_text =
        TRUE;
  assert_roles(image, IB_KEYS_AUTO, "SSSS");
}

static void test_a_numbered_series_may_start_blank(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "shot 1", image->canvas, black);
  draw_man(add_painted(image, "shot 2", image->canvas, white), 50, 0);
  assert_roles(image, IB_KEYS_AUTO, "KK");
}

static void test_the_refusal_of_a_group_of_like_layers_names_the_tag(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *group = draw_man(add_layer(image, "dancer"), 50, 0);
  ib_layer_make_group(group);
  for (int i = 0; i < 2; i++)
    draw_man(ib_snapshot_add_layer(image, group, 900 + i, i ? "up" : "down"), 50, 6 * i);
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
  g_assert_nonnull(strstr(animation->error->message, "“(folder)”"));
}

static void test_a_thing_beside_two_like_ones_is_no_key(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_body(image, "tree");
  add_painted(image, "start", (IbRect){20, 150, 20, 20}, red);
  add_painted(image, "end", (IbRect){350, 150, 20, 20}, red);
  assert_roles(image, IB_KEYS_AUTO, "SKK");
}

static void test_like_trees_stay_behind_a_ball_that_was_keyed_otherwise(void) {
  static const char *const cases[][4] = {{"tree 1", "tree 2", "ball", "ball copy"},
                                         {"tree 1", "tree 2", "ball", "ball 2"},
                                         {"Layer", "Layer #1", "ball", "ball copy"},
                                         {"Layer", "Layer #1", "Layer #2", "Layer #3"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    for (int k = 0; k < 2; k++)
      add_painted(image, cases[i][k], (IbRect){110 + 150 * k, 200, 30, 120}, green);
    add_painted(image, cases[i][2], (IbRect){20, 20, 20, 20}, red);
    IbLayer *last = add_painted(image, cases[i][3], (IbRect){350, 20, 20, 20}, red);
    last->item.is_added_key = g_str_equal(cases[i][2], "ball") && strchr(cases[i][3], '2');
    assert_roles(image, IB_KEYS_AUTO, "SSKK");
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/readings/one-picture", test_one_picture_in_layers_has_no_keys);
  g_test_add_func("/readings/animated-before",
                  test_unlike_layers_that_were_animated_before_still_are);
  g_test_add_func("/readings/scenery", test_scenery_stays_beside_a_ball);
  g_test_add_func("/readings/words", test_words_in_one_place_are_all_keys);
  g_test_add_func("/readings/order", test_the_order_of_a_sprites_frames);
  g_test_add_func("/readings/actions", test_actions_play_in_turn_and_limbs_together);
  g_test_add_func("/readings/like-arms", test_a_figure_with_two_like_arms_is_one_picture);
  g_test_add_func("/readings/piece", test_a_piece_moves_if_it_is_copied_or_numbered);
  g_test_add_func("/readings/closed-folder", test_a_group_of_frames_that_stays_whole_warns);
  g_test_add_func("/readings/no-sheet", test_a_picture_with_a_repeating_layer_is_no_sheet);
  g_test_add_func("/readings/hidden-guide", test_a_hidden_guide_is_no_key);
  g_test_add_func("/readings/path-on-draft",
                  test_a_path_left_on_a_draft_does_not_settle_the_drafts);
  g_test_add_func("/readings/pose-or-part",
                  test_a_pose_fills_the_place_of_the_last_and_a_part_does_not);
  g_test_add_func("/readings/hidden-series", test_hidden_series_in_one_place_play_in_turn);
  g_test_add_func("/readings/hidden-frames", test_a_refusal_points_to_hidden_layers);
  g_test_add_func("/readings/late-series", test_a_series_that_is_numbered_late_starts_late);
  g_test_add_func("/readings/effects", test_a_layer_that_blends_into_another_is_no_key);
  g_test_add_func("/readings/menu", test_the_lines_of_a_menu_are_one_picture);
  g_test_add_func("/readings/blank-start", test_a_numbered_series_may_start_blank);
  g_test_add_func("/readings/like-children",
                  test_the_refusal_of_a_group_of_like_layers_names_the_tag);
  g_test_add_func("/readings/stranger", test_a_thing_beside_two_like_ones_is_no_key);
  g_test_add_func("/readings/like-trees",
                  test_like_trees_stay_behind_a_ball_that_was_keyed_otherwise);
  return g_test_run();
}
