/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What users of format version 1 have stored must open whole. The files never change. */

#include "core/document/references.h"
#include "core/document/schema.h"
#include "core/document/text.h"
#include "core/edit/scene-json.h"
#include "tests/core/scenes.h"

static JsonObject *parse_data(const char *name) {
  g_autofree char *text = read_data(name);
  return ib_document_parse(text, strlen(text), NULL);
}

/* Every member is in some of the `objects`, and so on down. */
static void assert_covered(const IbMember *members, const GPtrArray *objects) {
  for (const IbMember *member = members; member->name; member++) {
    g_autoptr(GPtrArray) inner = g_ptr_array_new();
    const char *found = NULL;
    for (guint i = 0; i < objects->len; i++) {
      JsonNode *value = json_object_get_member(objects->pdata[i], member->name);
      found = value ? member->name : found;
      if (value && JSON_NODE_HOLDS_OBJECT(value))
        g_ptr_array_add(inner, json_node_get_object(value));
      gboolean has_entries = value && member->kind == IB_VALUE_ENTRIES;
      for (guint e = 0; has_entries && e < ib_entry_count(objects->pdata[i], member->name); e++)
        g_ptr_array_add(inner, ib_entry(objects->pdata[i], member->name, e));
    }
    g_assert_cmpstr(found, ==, member->name);
    if (member->members)
      assert_covered(member->members, inner);
  }
}

static void test_every_member_is_in_a_fixture(void) {
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
  g_ptr_array_add(all, parse_data("document-1.json"));
  g_ptr_array_add(all, parse_data("document-1-editor.json"));
  g_ptr_array_add(all, parse_data("document-1-dashes.json"));
  g_ptr_array_add(all, parse_data("document-1-tracks.json"));
  g_ptr_array_add(all, parse_data("document-1-pieces.json"));
  assert_covered(ib_document_members, all);
}

static IbPreparedScene *open_with_document(const char *name) {
  IbSnapshot *image = three_keys();
  g_autofree char *text = read_data(name);
  g_autofree char *fault = try_document(image, text);
  g_assert_cmpstr(fault, ==, NULL);
  return open_image(image);
}

static void test_the_editor_s_settings(void) {
  g_autoptr(IbPreparedScene) prepared = open_with_document("document-1-editor.json");
  g_assert_cmpfloat(prepared->scene->settings.frame_rate, ==, 12.5);
  g_assert_cmpint(prepared->scene->settings.loop, ==, IB_LOOP_PING_PONG);
  g_assert_true(prepared->scene->settings.spline);
}

static void test_dashes(void) {
  g_autoptr(IbPreparedScene) prepared = open_with_document("document-1-dashes.json");
  g_autofree char *text = ib_scene_to_json(prepared);
  assert_holds(text, "dash-offset");
}

static void assert_same_json(const char *text, const char *wanted) {
  g_autoptr(JsonNode) ours = json_from_string(text, NULL);
  g_autoptr(JsonNode) theirs = json_from_string(wanted, NULL);
  g_assert_cmpstr(json_node_equal(ours, theirs) ? wanted : text, ==, wanted);
}

static void test_animation_text(void) {
  g_autofree char *text = read_data("animation-1.json");
  g_autoptr(IbPreparedScene) prepared = open_image(new_image());
  EDIT(prepared, 0, g_assert_true(ib_edit_read_json(edit, text, strlen(text), NULL)));
  g_assert_cmpuint(ib_prepared_art(prepared)->keys->len, ==, 4);
  g_autofree char *again = ib_scene_to_json(prepared);
  assert_same_json(again, text);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/fixtures/members", test_every_member_is_in_a_fixture);
  g_test_add_func("/fixtures/editor", test_the_editor_s_settings);
  g_test_add_func("/fixtures/dashes", test_dashes);
  g_test_add_func("/fixtures/animation", test_animation_text);
  return g_test_run();
}
