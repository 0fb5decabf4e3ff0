/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/references.h"

#include "core/names/names.h"

/* Each table maps a kind and a name, concatenated, to an array of IbItem. */
struct IbDirectory {
  GHashTable *exact, *folded;
};

static GHashTable *new_index(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
}

static GPtrArray *look_up(GHashTable *index, const char *kind, const char *name) {
  g_autofree char *key = g_strconcat(kind, name, NULL);
  return g_hash_table_lookup(index, key);
}

static void add(GHashTable *index, const char *kind, const char *name, IbItem *item) {
  if (!look_up(index, kind, name))
    g_hash_table_insert(index, g_strconcat(kind, name, NULL), g_ptr_array_new());
  g_ptr_array_add(look_up(index, kind, name), item);
}

static void add_items(IbDirectory *directory, const char *kind, const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++) {
    IbItem *item = items->pdata[i];
    g_autofree char *folded = ib_name_fold(item->name);
    add(directory->exact, kind, item->name, item);
    add(directory->folded, kind, folded, item);
  }
}

IbDirectory *ib_directory_new(const IbSnapshot *snapshot) {
  IbDirectory *directory = g_new(IbDirectory, 1);
  *directory = (IbDirectory){new_index(), new_index()};
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  add_items(directory, "layer", layers);
  add_items(directory, "path", snapshot->paths);
  return directory;
}

void ib_directory_free(IbDirectory *directory) {
  g_hash_table_unref(directory->exact);
  g_hash_table_unref(directory->folded);
  g_free(directory);
}

const GPtrArray *ib_directory_find(const IbDirectory *directory, const char *kind,
                                   const char *name) {
  const GPtrArray *exact = look_up(directory->exact, kind, name);
  if (exact)
    return exact;
  g_autofree char *folded = ib_name_fold(name);
  return look_up(directory->folded, kind, folded);
}

const char *const ib_pair_ends[2] = {"from", "to"};

JsonObject *ib_pair_end(JsonObject *pair, int end) {
  return json_object_get_object_member(pair, ib_pair_ends[end]);
}

const char *ib_mention_kind(JsonObject *mention) {
  return json_object_has_member(mention, "path") ? "path" : "layer";
}

int ib_mention_index(JsonObject *mention, const IbMember *members, const char *name) {
  return ib_member_find(members, name)
             ? (int)json_object_get_int_member_with_default(mention, name, -1)
             : -1;
}

guint ib_mention_anchor_count(const IbMember *members, const IbCurve *stroke) {
  gboolean names_bone = ib_member_find(members, "depth") || ib_member_find(members, "weight");
  return stroke->n - (names_bone && !stroke->closed);
}

const char *const ib_key_lists[2] = {"layers", "paths"}, *const ib_key_kinds[2] = {"layer", "path"};

const char *ib_parent_name(JsonObject *parent) {
  return json_object_get_string_member(parent, "track");
}

guint ib_entry_count(JsonObject *document, const char *list) {
  return json_object_has_member(document, list)
             ? json_array_get_length(json_object_get_array_member(document, list))
             : 0;
}

JsonObject *ib_entry(JsonObject *document, const char *list, guint index) {
  return json_array_get_object_element(json_object_get_array_member(document, list), index);
}

double ib_entry_number(JsonObject *entry, const char *name, double otherwise) {
  return json_object_get_double_member_with_default(entry, name, otherwise);
}

int ib_entry_choice(JsonObject *entry, const char *name, const IbChoice *words, int otherwise) {
  const char *given = json_object_get_string_member_with_default(entry, name, NULL);
  return given ? ib_word_find(words, given) : otherwise;
}
