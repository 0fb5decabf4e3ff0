/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/classifications.h"

static const IbRect canvas = {0, 0, 400, 400};

static void test_a_portrait_is_the_same_on_paper(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *on_paper = draw_man(add_painted(image, "a", canvas, white), 100, 0);
  g_autofree IbImageDescriptor *a = ib_image_descriptor_new(on_paper->picture.pixels, canvas);
  g_autofree IbImageDescriptor *b =
      ib_image_descriptor_new(draw_man(add_layer(image, "b"), 300, 0)->picture.pixels, canvas);
  g_assert_true(a->is_on_paper && !b->is_on_paper && ib_image_descriptor_is_copy(a, b));
  assert_near(a->amount, 4 * (120 + 66 + 40), 1);
  assert_near(ib_image_descriptor_distance(a, b), 0, 0.01);
}

static void test_what_resembles_a_key_is_one(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "ground", (IbRect){0, 230, 400, 4}, black);
  draw_man(add_layer(image, "walk 1"), 50, 0);
  draw_man(add_layer(image, "walk 2"), 150, 10);
  draw_man(add_layer(image, "stop"), 250, 20)->visible = FALSE;
  add_painted(image, "sun", (IbRect){300, 10, 30, 30}, red);
  assert_roles(image, IB_KEYS_AUTO, "SKKKS");
  assert_ambiguity(image, NULL);
}

static void test_a_near_thing_warns_until_it_is_tagged(void) {
  static const struct {
    int side;
    const char *name, *roles, *doubt;
  } cases[] = {{36, "box", "KKK", "“box”.*“\\(still\\)”"},
               {41, "box", "KKS", "“box”.*“\\(key\\)”"},
               {36, "box (still)", "KKS", NULL},
               {41, "box (key)", "KKK", NULL}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "ball", (IbRect){10, 10, 30, 30}, red);
    add_painted(image, "ball copy", (IbRect){90, 10, 30, 30}, red);
    add_painted(image, cases[i].name, (IbRect){200, 10, cases[i].side + 9, cases[i].side - 3}, red);
    assert_roles(image, IB_KEYS_AUTO, cases[i].roles);
    assert_ambiguity(image, cases[i].doubt);
  }
}

static void test_other_lettering_is_still(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Title", (IbRect){10, 10, 100, 20}, black)->is_text = TRUE;
  add_painted(image, "Title #1", (IbRect){90, 90, 100, 20}, black)->is_text = TRUE;
  add_painted(image, "Subtitle", (IbRect){10, 300, 110, 20}, black)->is_text = TRUE;
  assert_roles(image, IB_KEYS_AUTO, "KKS");
}

static void test_marks_on_the_backdrop_may_be_the_first_key(void) {
  for (int is_scenery = FALSE; is_scenery <= TRUE; is_scenery++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *backdrop = add_painted(image, "Background", canvas, white);
    if (is_scenery)
      blot(backdrop, (IbRect){20, 230, 360, 20}, green);
    else
      draw_man(backdrop, 50, 0);
    draw_man(add_layer(image, "Layer"), 150, 10);
    draw_man(add_layer(image, "Layer #1"), 250, 20);
    assert_roles(image, IB_KEYS_AUTO, is_scenery ? "SKK" : "KKK");
    assert_ambiguity(image, NULL);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_assert_cmpuint(ib_plan_stills(animation->plan)->behind->len, ==, 1);
    g_assert_null(ib_art_key(lead_of(animation), 0)->paper.pixels);
  }
}

static void test_an_odd_one_out_is_scenery_unless_it_is_numbered(void) {
  static const char *const cases[][4] = {{"Layer", "Layer #1", "Layer #2", "SKK"},
                                         {"man 1", "man 2", "man 3", "KKK"},
                                         {"lawn", "stand", "wave", "SKK"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, cases[i][0], (IbRect){0, 230, 400, 60}, green);
    draw_man(add_layer(image, cases[i][1]), 50, 0);
    draw_man(add_layer(image, cases[i][2]), 150, 10);
    assert_roles(image, IB_KEYS_AUTO, cases[i][3]);
    assert_ambiguity(image, *cases[i][3] == 'K' ? "“man 1”.*“\\(still\\)”" : NULL);
  }
}

static void test_an_unlike_layer_is_a_key_unless_it_is_scenery_or_a_watermark(void) {
  static const struct {
    IbRect rect;
    gboolean is_below;
    float opacity;
    const char *roles;
    gboolean warns;
  } cases[] = {{{250, 150, 90, 90}, FALSE, 1, "KKK", TRUE},
               {{250, 150, 90, 90}, TRUE, 1, "SKK", TRUE},
               {{250, 150, 90, 90}, FALSE, 0.4f, "KKS", FALSE},
               {{330, 370, 60, 20}, FALSE, 1, "KKS", FALSE},
               {{10, 10, 380, 380}, TRUE, 1, "SKK", FALSE}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *odd = cases[i].is_below ? add_layer(image, "first") : NULL;
    draw_man(add_layer(image, "start"), 50, 0);
    draw_man(add_layer(image, "middle"), 150, 10);
    blot(odd ? odd : add_layer(image, "end"), cases[i].rect, red)->picture.opacity =
        cases[i].opacity;
    assert_roles(image, IB_KEYS_AUTO, cases[i].roles);
    assert_ambiguity(image, cases[i].warns ? "“\\(still\\)”" : NULL);
  }
}

static void test_a_stamp_over_scans_is_still(void) {
  g_autoptr(IbSnapshot) image = new_image();
  draw_man(add_painted(image, "crouch", canvas, white), 50, 0);
  draw_man(add_painted(image, "leap", canvas, white), 150, 10);
  add_painted(image, "stamp", (IbRect){150, 150, 90, 90}, red);
  assert_roles(image, IB_KEYS_AUTO, "KKS");
}

static void test_unlike_paintings_beside_stray_paths(void) {
  static const char *const cases[][3] = {{"Selection", "KK", "“Selection” belongs to no layer"},
                                         {"Unnamed", "SS", "“man” and “box”.*“\\(key\\)”"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    draw_man(add_layer(image, "man"), 50, 0);
    add_painted(image, "box", (IbRect){250, 150, 90, 90}, red);
    for (int k = 0; k < 2; k++)
      add_path(image, cases[i][0], OPEN(P(150, 20 + 300 * k), P(200, 20 + 300 * k)));
    assert_roles(image, IB_KEYS_AUTO, cases[i][1]);
    assert_ambiguity(image, cases[i][2]);
  }
}

static void test_strokes_of_keys_without_paths_warn(void) {
  g_autoptr(IbSnapshot) image = new_image();
  draw_man(add_layer(image, "a"), 50, 0);
  draw_man(add_layer(image, "b"), 150, 0);
  IbSettings settings = ib_settings_default();
  settings.draw = IB_DRAW_STROKES;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_autofree char *text = ib_warnings_text(animation->warnings);
  g_assert_true(g_regex_match_simple("“a” is blank.*“draw”", text, 0, 0));
}

static void test_an_empty_layer_is_a_key_when_all_are(void) {
  g_autoptr(IbSnapshot) image = new_image();
  draw_man(add_layer(image, "here"), 50, 0);
  add_layer(image, "gone");
  IbSettings settings = ib_settings_default();
  settings.keys = IB_KEYS_ALL;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/likeness/a-portrait-is-the-same-on-paper",
                  test_a_portrait_is_the_same_on_paper);
  g_test_add_func("/likeness/what-resembles-a-key-is-one", test_what_resembles_a_key_is_one);
  g_test_add_func("/likeness/a-near-thing-warns-until-it-is-tagged",
                  test_a_near_thing_warns_until_it_is_tagged);
  g_test_add_func("/likeness/other-lettering-is-still", test_other_lettering_is_still);
  g_test_add_func("/likeness/marks-on-the-backdrop-may-be-the-first-key",
                  test_marks_on_the_backdrop_may_be_the_first_key);
  g_test_add_func("/likeness/an-odd-one-out", test_an_odd_one_out_is_scenery_unless_it_is_numbered);
  g_test_add_func("/likeness/an-empty-layer-is-a-key-when-all-are",
                  test_an_empty_layer_is_a_key_when_all_are);
  g_test_add_func("/likeness/an-unlike-layer-is-a-key-unless-it-is-scenery-or-a-watermark",
                  test_an_unlike_layer_is_a_key_unless_it_is_scenery_or_a_watermark);
  g_test_add_func("/likeness/strokes-of-keys-without-paths-warn",
                  test_strokes_of_keys_without_paths_warn);
  g_test_add_func("/likeness/a-stamp-over-scans-is-still", test_a_stamp_over_scans_is_still);
  g_test_add_func("/likeness/unlike-paintings-beside-stray-paths",
                  test_unlike_paintings_beside_stray_paths);
  return g_test_run();
}
