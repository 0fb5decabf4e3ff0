/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "tests/core/classifications.h"

static const IbRect canvas = {0, 0, 400, 400}, spot = {10, 10, 20, 20};

/* Each list is of names between commas. */
static IbSnapshot *image_of(const char *empty_layers, const char *paths) {
  IbSnapshot *image = new_image();
  g_auto(GStrv) layer_names = g_strsplit(empty_layers, ",", 0),
                path_names = g_strsplit(paths, ",", 0);
  for (char **name = layer_names; *name; name++)
    add_layer(image, *name);
  for (guint i = 0; path_names[i]; i++)
    add_path(image, path_names[i], bar(100 + 10 * i));
  return image;
}

static void test_owners(void) {
  static const char *const cases[][3] = {
      {"Crouch (300ms),jump", "crouch,JUMP : Arm", "Crouch (300ms), jump/arm"},
      {"key 1,key 2", "key 1,key 10,key 1 arm", "key 1, -, -"},
      {"a,a: b", "a: b,a: b: c,a: c", "a: b, a: b/c, a/c"},
      {"a,a copy", "a: arm,a: arm copy,a copy", "a/arm, a copy/arm, a copy"},
      {"a,a copy,a copy #1", "a: arm copy #1,a: arm #1", "a copy #1/arm, a/arm"},
      {"a,Copie de a", "a: arm,Copie de a: arm", "a/arm, Copie de a/arm"},
      {"a (100ms),a (200ms)", "a,A", "a (100ms), a (200ms)"},
      {"a,b", "a,b (ignore)", "a, -"},
      {"x,y", "p,q,r,s", "x, x, y, y"},
      {"x,y", "p,q,r", "0, 1, 2"},
      {"", "head,body,head #1,body #1", "0/head, 0/body, 1/head, 1/body"},
      {"", "Path,Path copy,Path copy #1", "0, 1, 2"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = image_of(cases[i][0], cases[i][1]);
    assert_owners(image, cases[i][2]);
  }
}

static void test_a_vector_layer_owns_its_path_whatever_its_name(void) {
  g_autoptr(IbSnapshot) image = image_of("a,b", "a");
  ((IbLayer *)image->layers->pdata[1])->vector_path = ((IbItem *)image->paths->pdata[0])->id;
  assert_owners(image, "b");
}

static void test_stray_and_empty_paths_warn_by_name(void) {
  g_autoptr(IbSnapshot) image = image_of("a,b", "a,b,lost,guide (ignore)");
  add_path_of(image, "b: leg", (IbCurve *[]){NULL});
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "“lost”") && has_warning(animation, "“b: leg”"));
  g_assert_cmpuint(animation->warnings->len, ==, 2);
}

static void test_hidden_keys_count_and_other_hidden_layers_do_not(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Background", canvas, white);
  add_painted(image, "sketch", (IbRect){200, 300, 190, 3}, blue)->visible = FALSE;
  add_painted(image, "ball", spot, red)->visible = FALSE;
  add_painted(image, "ball copy", spot, red);
  add_painted(image, "fence", (IbRect){0, 350, 400, 8}, green);
  assert_roles(image, IB_KEYS_AUTO, "SIKKS");
}

static void test_tags_come_before_the_setting(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "ball 1 (still)", spot, red)->selected = TRUE;
  add_painted(image, "ball 2 (ignore)", spot, red);
  add_painted(image, "ball 3", spot, red)->selected = TRUE;
  add_painted(image, "ball 4", spot, red);
  add_painted(image, "tree (key)", spot, green);
  assert_roles(image, IB_KEYS_ALL, "SIKKK");
  assert_roles(image, IB_KEYS_SELECTED, "SIKSK");
}

static void test_a_backdrop_is_a_key_if_timed_or_with_paths(void) {
  static const char *const cases[][2] = {{"sky", "SKK"}, {"sky (1s)", "KKK"}, {"a", "KKK"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, cases[i][0], canvas, white);
    add_key(image, "b", bar(10));
    add_key(image, "c", bar(20));
    add_path(image, "a", bar(30));
    assert_roles(image, IB_KEYS_AUTO, cases[i][1]);
  }
}

static void test_with_no_other_sign_every_painted_layer_is_a_key(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Background", canvas, white);
  add_painted(image, "egg", spot, red);
  add_layer(image, "spare");
  add_painted(image, "hen", (IbRect){100, 100, 90, 30}, blue);
  assert_roles(image, IB_KEYS_AUTO, "SKIK");
}

static void test_earlier_frames_are_left_out_unless_retouched(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(10));
  add_painted(image, "Frame 002 (40ms)(replace)", spot, red)->item.origin = IB_ORIGIN_MADE;
  add_painted(image, "Frame 003 (40ms)(replace)", spot, red)->item.origin = IB_ORIGIN_RETOUCHED;
  add_key(image, "b", bar(20));
  assert_roles(image, IB_KEYS_AUTO, "KKK");
}

static void test_stills_lie_behind_if_below_the_last_key(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(100));
  add_painted(image, "tree", spot, green);
  add_key(image, "b", bar(200));
  add_painted(image, "fog", spot, white)->picture.blend = in_mode(IB_MODE_SCREEN);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(ib_plan_stills(animation->plan)->behind->len == 1 &&
                ib_plan_stills(animation->plan)->front->len == 1);
}

static void test_refusals_name_the_item(void) {
  g_autoptr(IbSnapshot) lone = image_of("a,spare", "a"), far = image_of("a,b", "a,b");
  g_autoptr(IbSnapshot) slow = image_of("a (700 s),b", "a,b");
  add_path(far, "b: tail", OPEN(P(0, 0), P(2e6f, 0)));
  IbSnapshot *images[] = {lone, far, slow};
  const char *names[] = {"“a” is the only key", "“b: tail”", "“a (700 s)”"};
  IbSettings settings = ib_settings_default();
  for (gsize i = 0; i < G_N_ELEMENTS(images); i++) {
    g_autoptr(IbAnimation) animation = ib_animation_new(images[i], &settings);
    g_assert_true(animation->error && strstr(animation->error->message, names[i]));
  }
}

#define PICK(choices) ((choices)[g_test_rand_int_range(0, G_N_ELEMENTS(choices))])

static void add_any_layer(IbSnapshot *image) {
  static const char *const stems[] = {"a", "b", "c", "Background", "Frame 2", "Frame 3"};
  static const char *const ends[] = {"",         "",        " copy",   " 2",         " (key)",
                                     " (still)", " (80ms)", " (then)", " (combine)", " (ignore)"};
  g_autofree char *name = g_strconcat(PICK(stems), PICK(ends), NULL);
  IbLayer *layer = add_layer(image, name);
  if (g_test_rand_int_range(0, 4) == 0)
    blot(layer, image->canvas, white);
  if (g_test_rand_int_range(0, 4) > 0)
    blot(layer, (IbRect){g_test_rand_int_range(-2, 4) * 10, 20, 9, 9},
         g_test_rand_bit() ? red : blue);
  layer->visible = g_test_rand_int_range(0, 6) > 0;
  layer->selected = g_test_rand_bit();
  layer->item.origin = g_test_rand_int_range(0, 8) == 0 ? IB_ORIGIN_RETOUCHED : IB_ORIGIN_USER;
}

static void test_any_image_is_read_or_refused(void) {
  static const char *const paths[] = {"Unnamed",       "Unnamed",  "a",     "a copy",
                                      "b: arm",        "b 2",      "bones", "a: bones",
                                      "a: bones copy", "a: motion"};
  for (int round = 0; round < 60; round++) {
    g_autoptr(IbSnapshot) image = ib_snapshot_new(48, 48, babl_format("R'G'B'A u8"));
    for (int n = g_test_rand_int_range(0, 8); n > 0; n--)
      add_any_layer(image);
    for (int n = g_test_rand_int_range(-2, 6); n > 0; n--)
      add_path(image, PICK(paths), OPEN(P(0, 24), P(20, random_between(20, 40))));
    IbSettings settings = ib_settings_default();
    settings.keys = round % 5 < 3 ? round % 5 : IB_KEYS_AUTO;
    settings.loop = round % 3;

    g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
    for (guint i = 0; i < animation->classes->layers->len; i++)
      g_assert_nonnull(ib_classified_layer(animation->classes, i)->reason);
    for (guint i = 0; i < animation->classes->paths->len; i++)
      g_assert_nonnull(ib_classified_path(animation->classes, i)->reason);
    g_assert_true(!animation->plan != !animation->error);
    for (int third = 0; animation->plan && third <= 3; third++)
      ib_pixels_unref(render(animation, ib_art_gaps(lead_of(animation)) * third / 3.0));
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/classification/owners", test_owners);
  g_test_add_func("/classification/a-vector-layer-owns-its-path-whatever-its-name",
                  test_a_vector_layer_owns_its_path_whatever_its_name);
  g_test_add_func("/classification/stray-and-empty-paths-warn-by-name",
                  test_stray_and_empty_paths_warn_by_name);
  g_test_add_func("/classification/hidden-keys-count-and-other-hidden-layers-do-not",
                  test_hidden_keys_count_and_other_hidden_layers_do_not);
  g_test_add_func("/classification/tags-come-before-the-setting",
                  test_tags_come_before_the_setting);
  g_test_add_func("/classification/a-backdrop-is-a-key-if-timed-or-with-paths",
                  test_a_backdrop_is_a_key_if_timed_or_with_paths);
  g_test_add_func("/classification/with-no-other-sign-every-painted-layer-is-a-key",
                  test_with_no_other_sign_every_painted_layer_is_a_key);
  g_test_add_func("/classification/earlier-frames-are-left-out-unless-retouched",
                  test_earlier_frames_are_left_out_unless_retouched);
  g_test_add_func("/classification/stills-lie-behind-if-below-the-last-key",
                  test_stills_lie_behind_if_below_the_last_key);
  g_test_add_func("/classification/refusals-name-the-item", test_refusals_name_the_item);
  g_test_add_func("/classification/any-image-is-read-or-refused",
                  test_any_image_is_read_or_refused);
  return g_test_run();
}
