/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/store.h"
#include "core/read/classify/classify.h"
#include "core/read/read.h"
#include "tests/core/classifications.h"
#include "tests/core/documents.h"

/* The lead's art, with the warnings that are about the document. */
static const IbTrackArt *read_with(IbSnapshot *image, IbSettings settings, char **warned) {
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  const IbTrackArt *art = derive_lead(image, &settings, warnings);
  for (guint i = warnings->len; i-- > 0;)
    if (!strstr(warnings->pdata[i], "document"))
      g_ptr_array_remove_index(warnings, i);
  g_autofree char *text = ib_warnings_text(warnings);
  if (warned)
    *warned = g_steal_pointer(&text);
  else
    g_assert_cmpstr(text, ==, "");
  return art;
}

static const IbTrackArt *read_quietly(IbSnapshot *image) {
  return read_with(image, ib_settings_default(), NULL);
}

static const IbTrackArt *read_with_warning(IbSnapshot *image, const char *warning) {
  g_autofree char *warned = NULL;
  const IbTrackArt *art = read_with(image, ib_settings_default(), &warned);
  assert_holds(warned, warning);
  return art;
}

static const IbStroke *stroke_at(const IbTrackArt *art, guint key, guint index) {
  return ib_art_key(art, key)->strokes->pdata[index];
}

static void rename_item(IbItem *item, const char *name) {
  g_free(item->name);
  item->name = g_strdup(name);
}

/* As GIMP copies: with the stamps, and with new tattoos. */
static void copy_key(IbSnapshot *image, const char *name, const char *copy_name) {
  IbLayer *layer = add_layer(image, copy_name);
  IbPath *path = add_path(image, copy_name, bar(150), bar(250));
  layer->item.tattoo = layer->item.id;
  layer->item.stamp = g_strdup(layer_called(image, name)->stamp);
  path->item.tattoo = path->item.id;
  path->item.stamp = g_strdup(path_called(image, name)->stamp);
}

static void assert_fixture_is_read(const IbTrackArt *art) {
  IbGapSettings gap = ib_art_key(art, 0)->gap;
  g_assert_true(gap.easing == IB_EASING_BOTH_SLOW && gap.inbetweens == 3 && gap.turns == -1);
  g_assert_cmpint(ib_art_key(art, 1)->gap.inbetweens, ==, 1);
  g_assert_cmpfloat(art->times[0], ==, 200);
  g_assert_true(g_hash_table_contains(art->held_parts, NULL));

  const IbForcedPair *pairs = (IbForcedPair *)art->forced_pairs->data;
  g_assert_cmpuint(art->forced_pairs->len, ==, 2);
  g_assert_true(pairs[0].from == stroke_at(art, 0, 0) && pairs[0].to == stroke_at(art, 1, 1));
  g_assert_cmpint(pairs[0].direction, ==, IB_DIRECTION_REVERSED);
  g_assert_true(!pairs[1].from && pairs[1].to == stroke_at(art, 2, 0));

  IbPen pen = stroke_at(art, 0, 1)->style.pen;
  g_assert_true(pen.width == 6 && pen.softness == 0.5f);
  g_assert_true(pen.cap == IB_CAP_BUTT && pen.join == IB_JOIN_MITER);
  assert_near(ib_color_distance(stroke_at(art, 0, 1)->style.color, red), 0, 0.005);
  assert_near(ib_stroke_pressure(stroke_at(art, 0, 1), 0.25), 0.55, 1e-6);
  g_assert_null(stroke_at(art, 0, 0)->pressure);

  g_assert_true(art->bone_depths->len == 1 && art->weight_dabs->len == 1);
  IbBoneDepth depth = g_array_index(art->bone_depths, IbBoneDepth, 0);
  g_assert_cmpstr(depth.bone.path->item.name, ==, "a: bones");
  g_assert_true(depth.bone.anchor == 1 && depth.depth == -2);
  IbWeightDab dab = g_array_index(art->weight_dabs, IbWeightDab, 0);
  assert_at(dab.centre, P(120.5f, 150), 0);
  g_assert_true(dab.bone.anchor == 0 && dab.radius == 12 && dab.weight == 0.75f);
  g_assert_true(ib_art_key(art, 0)->pins->len == 0 && ib_art_key(art, 1)->pins->len == 1);
  g_assert_cmpuint(g_array_index(ib_art_key(art, 1)->pins, IbJoint, 0).anchor, ==, 2);
}

static void test_every_member_is_read_and_given_back(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  g_autofree char *text = read_data("document-1.json");
  g_assert_null(try_document(image, text));
  const IbTrackArt *art = read_quietly(image);
  assert_fixture_is_read(art);

  g_autofree char *got = get_document(image), *again = double_quoted(got);
  g_assert_cmpstr(again, ==, text);
  g_autoptr(IbDocumentChange) change = ib_document_store(image, again, NULL);
  g_assert_true(!change->document && g_hash_table_size(change->stamps) == 0);
}

static void test_stored_version_1_opens_whole(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  g_autofree char *text = read_data("stored-1.json");
  store_raw(image, text);
  layer_called(image, "a")->stamp = g_strdup("layer-a 2 10 a");
  for (guint i = 0; i < image->paths->len; i++)
    ((IbItem *)image->paths->pdata[i])->stamp = g_strdup_printf("path-%u 3 10 an old name", i);
  const IbTrackArt *art = read_quietly(image);
  assert_fixture_is_read(art);
}

static void test_no_document_is_the_least_one(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  g_autofree char *text = get_document(image);
  g_assert_cmpstr(text, ==, "{\n  'version': 1\n}\n");
}

static void test_entries_override_only_what_they_give(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  set_document(image, "'keys': [{'layer': ' A (80ms)', 'turns': 0}], 'styles': ["
                      "{'path': 'a', 'stroke': 1, 'width': 9}, {'path': 'a', 'width': 5}]");
  IbSettings settings = ib_settings_default();
  settings.turns = 2;
  settings.easing = IB_EASING_BOUNCE;
  settings.stroke_color = blue;
  const IbTrackArt *art = read_with(image, settings, NULL);
  g_assert_true(ib_art_key(art, 0)->gap.turns == 0 && ib_art_key(art, 1)->gap.turns == 2);
  g_assert_cmpint(ib_art_key(art, 0)->gap.easing, ==, IB_EASING_BOUNCE);
  g_assert_cmpfloat(stroke_at(art, 0, 0)->style.pen.width, ==, 5);
  g_assert_cmpfloat(stroke_at(art, 0, 1)->style.pen.width, ==, 9);
  g_assert_cmpfloat(stroke_at(art, 0, 1)->style.color.b, ==, 1);
}

static void test_paths_that_make_the_keys_take_gap_settings(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_path(image, "up", bar(100));
  add_path(image, "down", bar(200));
  set_document(image, "'keys': [{'path': 'up', 'inbetweens': 7}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(ib_plan_timing(animation->plan)->frames->len, ==, 9);
}

static void test_a_fill_makes_holes_and_spares_open_strokes(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", circle(P(200, 200), 90), circle(P(200, 200), 40), bar(20));
  add_key(image, "b", bar(30));
  set_document(image, "'styles': [{'path': 'a', 'fill': 'blue'}]");
  const IbTrackArt *art = read_quietly(image);
  g_assert_true(stroke_at(art, 0, 1)->outline == stroke_at(art, 0, 0));
  g_assert_false(ib_style_has_fill(&stroke_at(art, 0, 2)->style));
}

static void test_entries_follow_renamed_and_reordered_keys(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  set_document(image, "'keys': [{'layer': 'a', 'turns': 1}], 'pairs': ["
                      "{'from': {'path': 'a', 'stroke': 0}, 'to': {'path': 'c', 'stroke': 1}}]");
  rename_item(layer_called(image, "a"), "z");
  rename_item(path_called(image, "a"), "z");
  g_ptr_array_add(image->layers, g_ptr_array_steal_index(image->layers, 0));

  const IbTrackArt *art = read_quietly(image);
  g_assert_cmpint(ib_art_key(art, 2)->gap.turns, ==, 1);
  IbForcedPair pair = g_array_index(art->forced_pairs, IbForcedPair, 0);
  g_assert_true(pair.from == stroke_at(art, 1, 1) && pair.to == stroke_at(art, 2, 0));
  g_autofree char *text = get_document(image);
  assert_holds(text, "{'layer': 'z', 'turns': 1}");
}

static void test_a_held_part_follows_its_path(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  IbPath *hat = add_path(image, "a: hat", bar(20));
  set_document(image, "'held': [{'path': 'a: hat'}]");
  rename_item(&hat->item, "a: Cap");
  const IbTrackArt *art = read_quietly(image);
  g_assert_true(
      g_hash_table_contains(art->held_parts, GUINT_TO_POINTER(g_quark_from_string("cap"))));
}

static void test_a_copy_takes_the_style_and_nothing_else(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  set_document(image, "'keys': [{'layer': 'c', 'turns': 1}], 'styles': ["
                      "{'path': 'c', 'stroke': 1, 'color': 'red', 'pressure': [2]}], "
                      "'pairs': [{'from': null, 'to': {'path': 'c', 'stroke': 0}}]");
  copy_key(image, "c", "d");
  const IbTrackArt *art = read_quietly(image);
  g_assert_true(ib_art_key(art, 2)->gap.turns == 1 && ib_art_key(art, 3)->gap.turns == 0);
  g_assert_cmpuint(art->forced_pairs->len, ==, 1);
  assert_near(stroke_at(art, 3, 1)->style.color.r, 1, 1e-4);
  g_assert_cmpfloat(ib_stroke_pressure(stroke_at(art, 3, 1), 0.5), ==, 2);
  g_autofree char *shown = get_document(image);
  assert_holds(shown, "{'path': 'd', 'stroke': 1, 'color': 'red', 'pressure': [2]}");

  set_document(image, "'styles': [{'path': 'c', 'color': 'blue'}]");
  g_autofree char *parted = get_document(image);
  g_assert_null(strstr(parted, "'d'"));
}

static void assert_entry_is_on(const IbSnapshot *image, const IbItem *layer) {
  g_autofree char *text = get_document(image), *wanted = g_strdup_printf("'%s'", layer->name);
  assert_holds(text, wanted);
}

static void test_the_original_is_told_from_its_copy(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  set_document(image, "'keys': [{'layer': 'a', 'turns': 1}]");
  copy_key(image, "a", "copy");
  IbItem *original = layer_called(image, "a"), *copy = layer_called(image, "copy");
  g_ptr_array_insert(image->layers, 0, g_ptr_array_steal_index(image->layers, 3));

  /* By its tattoo, though it has a new name and the copy lies lower. */
  rename_item(original, "old");
  assert_entry_is_on(image, original);

  /* By its name, though Duplicate Image has given the copy its tattoo. */
  rename_item(original, "a");
  copy->tattoo = original->tattoo++;
  assert_entry_is_on(image, original);

  /* By lying lower, when both signs are gone. */
  rename_item(original, "old");
  g_ptr_array_add(image->layers, g_ptr_array_steal_index(image->layers, 0));
  assert_entry_is_on(image, original);
}

static void test_entries_of_changed_items_are_ignored_by_name(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  set_document(image, "'keys': [{'layer': 'c', 'turns': 1}], 'styles': [{'path': 'a', 'width': 7}, "
                      "{'path': 'a', 'stroke': 0, 'width': 9}], "
                      "'pins': [{'path': 'b: bones', 'stroke': 0, 'anchor': 0}]");
  g_ptr_array_remove_index(image->layers, 2);
  g_ptr_array_add(((IbPath *)path_called(image, "a"))->curves, bar(5));
  ((IbCurve *)((IbPath *)path_called(image, "b: bones"))->curves->pdata[0])->n--;

  g_autofree char *warned = NULL;
  const IbTrackArt *art = read_with(image, ib_settings_default(), &warned);
  assert_holds(warned, "“c” in “keys” is ignored, as that item was deleted");
  assert_holds(warned, "“a” in “styles” is ignored, as strokes");
  assert_holds(warned, "“b: bones” in “pins” is ignored, as anchors");
  g_assert_cmpfloat(stroke_at(art, 0, 0)->style.pen.width, ==, 7);
  g_assert_cmpuint(ib_art_key(art, 1)->pins->len, ==, 0);

  g_autofree char *got = get_document(image), *text = double_quoted(got);
  g_assert_null(try_document(image, text));
  read_quietly(image);
}

static void test_entries_that_miss_the_keys_are_ignored_by_name(void) {
  static const char *const cases[][2] = {
      {"'keys': [{'layer': 'notes', 'turns': 1}]", "“notes (ignore)” in “keys”"},
      {"'held': [{'path': 'stray'}]", "“stray” in “held”"},
      {"'pairs': [{'from': {'path': 'a', 'stroke': 0}, 'to': {'path': 'stray', 'stroke': 0}}]",
       "“stray” in “pairs”"},
      {"'pairs': [{'from': {'path': 'a', 'stroke': 0}, 'to': {'path': 'a: hat', 'stroke': 0}}]",
       "in the same key"},
      {"'bones': [{'path': 'b: bones', 'stroke': 0, 'anchor': 0, 'depth': 1}]", "first pose"},
      {"'pins': [{'path': 'a', 'stroke': 0, 'anchor': 0}]", "“a” in “pins”"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = three_keys();
    add_layer(image, "notes (ignore)");
    add_path(image, "stray", bar(10));
    add_path(image, "a: hat", bar(20));
    set_document(image, cases[i][0]);
    const IbTrackArt *art = read_with_warning(image, cases[i][1]);
    g_assert_cmpuint(art->forced_pairs->len + art->bone_depths->len +
                         g_hash_table_size(art->held_parts) + ib_art_key(art, 0)->pins->len,
                     ==, 0);
  }
}

static void test_members_of_a_later_release_warn_and_are_kept(void) {
  g_autoptr(IbSnapshot) image = three_keys();
  layer_called(image, "a")->stamp = g_strdup("x 1 1 a");
  store_raw(image, "{'version': 1, 'sound': {'gain': 0.1}, 'keys': ["
                   "{'layer': {'id': 'x', 'name': 'a'}, 'stroke': 'wild', 'turns': 1}]}");
  const IbTrackArt *art = read_with_warning(image, "“keys.stroke”, “sound”");
  g_assert_cmpint(ib_art_key(art, 0)->gap.turns, ==, 1);

  g_autofree char *before = get_document(image), *text = double_quoted(before);
  g_assert_null(try_document(image, text));
  g_autofree char *after = get_document(image);
  assert_holds(after, "'gain': 0.1\n");
  g_assert_cmpstr(after, ==, before);
}

static void test_a_damaged_or_newer_document_stops_the_run(void) {
  static const char *const cases[][2] = {
      {"{'version': 2, 'keys': 5}", "newer release"},
      {"{'version': 1, 'keys': [", "damaged"},
      {"{'version': 1, 'keys': [{'layer': 'a'}]}", "damaged"},
      {"", "damaged"},
      {"\xff\xfe{", "damaged"},
  };
  IbSettings settings = ib_settings_default();
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = three_keys();
    store_raw(image, cases[i][0]);
    g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
    g_assert_error(animation->error, IB_ERROR, IB_ERROR_DOCUMENT);
    assert_holds(animation->error->message, cases[i][1]);
    assert_holds(animation->error->message, "gimp-image-detach-parasite");
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/document/every-member-is-read-and-given-back",
                  test_every_member_is_read_and_given_back);
  g_test_add_func("/document/stored-version-1-opens-whole", test_stored_version_1_opens_whole);
  g_test_add_func("/document/no-document-is-the-least-one", test_no_document_is_the_least_one);
  g_test_add_func("/document/entries-override-only-what-they-give",
                  test_entries_override_only_what_they_give);
  g_test_add_func("/document/paths-that-make-the-keys-take-gap-settings",
                  test_paths_that_make_the_keys_take_gap_settings);
  g_test_add_func("/document/a-fill-makes-holes-and-spares-open-strokes",
                  test_a_fill_makes_holes_and_spares_open_strokes);
  g_test_add_func("/document/entries-follow-renamed-and-reordered-keys",
                  test_entries_follow_renamed_and_reordered_keys);
  g_test_add_func("/document/a-held-part-follows-its-path", test_a_held_part_follows_its_path);
  g_test_add_func("/document/a-copy-takes-the-style-and-nothing-else",
                  test_a_copy_takes_the_style_and_nothing_else);
  g_test_add_func("/document/the-original-is-told-from-its-copy",
                  test_the_original_is_told_from_its_copy);
  g_test_add_func("/document/entries-of-changed-items-are-ignored-by-name",
                  test_entries_of_changed_items_are_ignored_by_name);
  g_test_add_func("/document/entries-that-miss-the-keys-are-ignored-by-name",
                  test_entries_that_miss_the_keys_are_ignored_by_name);
  g_test_add_func("/document/members-of-a-later-release-warn-and-are-kept",
                  test_members_of_a_later_release_warn_and_are_kept);
  g_test_add_func("/document/a-damaged-or-newer-document-stops-the-run",
                  test_a_damaged_or_newer_document_stops_the_run);
  return g_test_run();
}
