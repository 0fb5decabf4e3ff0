/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The document's tracks: what is refused, and what happens when the image changes. */

#include "core/model/limits.h"
#include "core/model/renaming.h"
#include "tests/core/classifications.h"
#include "tests/core/staging.h"

static void assert_refused(const char *tracks, const char *pattern) {
  g_autoptr(IbSnapshot) image = three_keys();
  IbLayer *group = add_layer(image, "group");
  ib_layer_make_group(group);
  ib_snapshot_add_layer(image, group, 999, "child");
  g_autofree char *text = g_strdup_printf("{'version': 1, 'tracks': [%s]}", tracks);
  g_autofree char *message = try_document(image, g_strdelimit(text, "'", '"'));
  g_assert_nonnull(message);
  g_assert_cmpstr(g_regex_match_simple(pattern, message, 0, 0) ? pattern : message, ==, pattern);
  g_assert_null(image->document);
}

#define A "{'name': 'A', 'layers': ['a']"

static void test_bad_tracks_are_refused(void) {
  static const char *const cases[][2] = {
      {"{'name': 'A', 'layers': ['a', 'z']}", "tracks.0..layers.1.” is .z., and no layer"},
      {"{'name': 'A', 'layers': ['child']}", "layers.0.” is “child”, which is inside a group"},
      {"{'name': 'A', 'layers': []}", "one or more names"},
      {"{'name': 'A'}", "tracks.0.” has no keys"},
      {"{'layers': ['a']}", "tracks.0..name” is missing"},
      {A "}, {'name': 'A', 'layers': ['b']}", "both called .A."},
      {A "}, {'name': 'B', 'layers': ['a']}", "tracks.0..layers.0.” and “tracks.1..layers.0.”"},
      {A ", 'start': 5, 'end': 5}", "tracks.0..end” is not after"},
      {A ", 'loop': 'forever'}", "advance"},
      {A ", 'step': 0}", "from 1 to 100"},
      {A ", 'pivot': [1]}", "x and y"},
      {A ", 'transforms': [{'time': 9}, {'time': 8}]}", "transforms.1..time” is earlier"},
      {A ", 'transforms': [{'x': 9}]}", "time” is missing"},
      {A ", 'transforms': [{'time': 0, 'scale': [1, '2']}]}", "scale.1.” is .2.. Give a factor"},
      {A ", 'transforms': [{'time': 0, 'curve': [0, 0, 2, 1]}]}", "curve.2.” is 2.*from 0 to 1"},
      {A ", 'transforms': [{'time': 0, 'route': 'z'}, {'time': 1}]}", "route” is .z., and no path"},
      {A ", 'transforms': [{'time': 0, 'route': 'b'}]}", "Add an entry after it"},
      {A ", 'transforms': [{'time': 0, 'orient': true}]}", "route” is missing"},
      {A ", 'parents': [{'time': 0, 'track': 'Z'}]}", "parents.0..track” is .Z., and no track"},
      {A ", 'parents': [{'time': 9, 'track': null}, {'time': 0, 'track': null}]}", "is earlier"},
      {A ", 'parents': [{'time': 0, 'track': 'A'}]}", "circle: “A” → “A”"},
      {A ", 'parents': [{'time': 0, 'track': 'B'}]},"
         "{'name': 'B', 'layers': ['b'], 'parents': [{'time': 0, 'track': 'C'}]},"
         "{'name': 'C', 'layers': ['c'], 'parents': [{'time': 0, 'track': 'B'}]}",
       "circle: “B” → “C” → “B”"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(cases[i][0], cases[i][1]);
}

static void test_absurd_numbers_are_refused(void) {
  g_autoptr(GString) tracks = g_string_new("{}");
  for (int i = 0; i < IB_MAX_TRACKS; i++)
    g_string_append(tracks, ", {}");
  assert_refused(tracks->str, "“tracks” has 1001 entries, and the limit is 1000");

  g_autoptr(GString) transforms = g_string_new(A ", 'transforms': [{}");
  for (int i = 0; i < IB_MAX_TRANSFORMS; i++)
    g_string_append(transforms, ", {}");
  assert_refused(g_string_append(transforms, "]}")->str, "tracks.0..transforms” has 10001 entries");

  g_autoptr(IbSnapshot) image = three_keys();
  set_document(image, "'duration': 86400000");
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
  g_assert_error(animation->error, IB_ERROR, IB_ERROR_LIMIT);
}

static void test_listed_layers_are_not_guessed_at(void) {
  g_autoptr(IbSnapshot) image = new_image();
  static const char *const names[] = {"tree 1", "tree 2", "bush", "shrub", "old (ignore)"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    add_block(image, names[i], green, P(50 + 50 * i, 100));
  set_document(image, "'tracks': [{'name': 'A', 'layers': ['tree 2', 'old'], 'start': 40}]");
  assert_roles(image, IB_KEYS_AUTO, "SKSSI");
  assert_ambiguity(image, NULL);
}

static void test_keys_play_in_the_order_listed(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_path(image, "high", bar(100));
  add_path(image, "low", bar(300));
  add_block(image, "a 1", red, P(50, 50));
  add_block(image, "a 2", red, P(350, 50));
  g_autoptr(IbAnimation) animation = play(
      image, "{'name': 'A', 'layers': ['a 2', 'a 1']}, {'name': 'P', 'paths': ['low', 'high']}");
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  assert_on_frame(animation, 5, red, P(290, 50));
  assert_on_frame(animation, 5, black, P(200, 260));
}

static void test_tracks_follow_their_items(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  g_autofree char *text = read_data("document-1-tracks.json");
  g_autofree char *fault = try_document(image, text);
  g_assert_cmpstr(fault, ==, NULL);
  ib_snapshot_rename(image, layer_called(image, "c")->id, "prop");
  g_ptr_array_remove(image->layers, layer_called(image, "a"));
  g_ptr_array_remove(image->layers, layer_called(image, "b"));
  g_ptr_array_remove(image->paths, path_called(image, "c"));

  g_autofree char *left = get_document(image);
  assert_holds(left, "'layers': ['prop']");
  g_assert_true(!strstr(left, "'figure'") && !strstr(left, "route") && !strstr(left, "orient"));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "“a” in “tracks” is ignored, as that item was deleted"));
  g_autofree char *refusal = try_document(image, g_strdelimit(left, "'", '"'));
  g_assert_cmpstr(refusal, ==, NULL);
}

static void test_a_missing_bone_warns(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  g_autoptr(IbAnimation) animation =
      play(image, "{'name': 'A', 'layers': ['a', 'b']}, {'name': 'C', 'layers': ['c'], 'parents': ["
                  "{'time': 0, 'track': 'A', 'bone': {'stroke': 0, 'anchor': 2}}]}");
  g_assert_true(has_warning(animation, "no bone that starts at anchor 2"));
}

static void test_a_new_layer_of_the_series_joins_its_track(void) {
  g_autoptr(IbSnapshot) image = new_image();
  static const char *const names[] = {"w 0", "w 1 (80ms)",  "w 2",        "w 3",
                                      "W 4", "w 5 (still)", "w 6 (at 2s)"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    add_block(image, names[i], green, P(50 + 50 * i, 100));
  set_document(image, "'tracks': [{'name': 'W', 'layers': ['w 1', 'w 3']}]");
  g_autofree char *document = get_document(image);
  assert_holds(document, "['w 0', 'w 1 (80ms)', 'w 2', 'w 3', 'W 4']");
  assert_roles(image, IB_KEYS_AUTO, "KKKKKSK");
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/track-document/bad-tracks-are-refused", test_bad_tracks_are_refused);
  g_test_add_func("/track-document/absurd-numbers-are-refused", test_absurd_numbers_are_refused);
  g_test_add_func("/track-document/listed-layers-are-not-guessed-at",
                  test_listed_layers_are_not_guessed_at);
  g_test_add_func("/track-document/keys-play-in-the-order-listed",
                  test_keys_play_in_the_order_listed);
  g_test_add_func("/track-document/tracks-follow-their-items", test_tracks_follow_their_items);
  g_test_add_func("/track-document/a-missing-bone-warns", test_a_missing_bone_warns);
  g_test_add_func("/track-document/a-new-layer-of-the-series-joins-its-track",
                  test_a_new_layer_of_the_series_joins_its_track);
  return g_test_run();
}
