/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/new-keys.h"

#include "core/document/references.h"
#include "core/names/names.h"
#include "core/names/tags.h"

typedef struct {
  GHashTable *listed;
  const char *list;     /* "layers" or "paths" */
  GHashTable *stamps;   /* from a stamp, which duplicates inherit, to the listed IbItem with it */
  GHashTable *counts;   /* from a family to how many of its layers are keys of longer tracks */
  GHashTable *families; /* from a family to a listed IbItem of it, the nearest below if any is */
} Finder;

static char *family_of(const IbItem *item) {
  g_autofree char *folded = ib_name_fold(item->name);
  return ib_name_family(folded);
}

/* The family of a layer that is listed as one of several keys; else NULL. */
static char *listed_family(const Finder *finder, const IbItem *item) {
  JsonObject *track = g_hash_table_lookup(finder->listed, item);
  gboolean is_in_series = track && g_str_equal(finder->list, "layers") &&
                          ib_entry_count(track, "layers") > 1 &&
                          ib_entry_count(track, "paths") == 0;
  return is_in_series ? family_of(item) : NULL;
}

static guint count_of(const Finder *finder, const char *family) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(finder->counts, family));
}

/* One listed layer does not make a series: "tree 2" may sway while "tree 1" stands. */
static void note_listed(const Finder *finder, IbItem *item) {
  if (g_hash_table_contains(finder->listed, item))
    g_hash_table_insert(finder->stamps, item->stamp, item);
  g_autofree char *family = listed_family(finder, item);
  if (family && count_of(finder, family) > 1)
    g_hash_table_insert(finder->families, g_steal_pointer(&family), item);
}

/* The track that an unlisted item joins, or NULL. An image that is read only for its document has
 * no origins, so a made frame is also known by its "(replace)". */
static JsonObject *find_track(const Finder *finder, const IbItem *item) {
  if (item->origin != IB_ORIGIN_USER)
    return NULL;
  g_autofree char *family = family_of(item);
  const IbItem *model = item->stamp ? g_hash_table_lookup(finder->stamps, item->stamp) : NULL;
  IbTags tags = ib_tags_parse(item->name);
  if (!model && tags.disposal == IB_DISPOSAL_UNSET)
    model = g_hash_table_lookup(finder->families, family);
  if (!model)
    return NULL;
  IbTags model_tags = ib_tags_parse(model->name);
  /* A figure has one rest pose, so a layer that repeats the tag is a spare, and not a pose. */
  gboolean is_spare = tags.is_rest && model_tags.is_rest && g_str_equal(finder->list, "layers");
  gboolean stays_out = is_spare || tags.role == IB_ROLE_STILL || tags.role == IB_ROLE_IGNORED ||
                       ib_tags_restart(&model_tags, &tags);
  return stays_out ? NULL : g_hash_table_lookup(finder->listed, model);
}

/* It goes first if `previous` is NULL. */
static void insert_key(JsonObject *track, const char *list, const char *previous,
                       const char *name) {
  JsonArray *before = json_object_get_array_member(track, list), *after = json_array_new();
  if (!previous)
    json_array_add_string_element(after, name);
  for (guint i = 0; i < json_array_get_length(before); i++) {
    json_array_add_string_element(after, json_array_get_string_element(before, i));
    if (g_strcmp0(json_array_get_string_element(before, i), previous) == 0)
      json_array_add_string_element(after, name);
  }
  json_object_set_array_member(track, list, after);
}

static void add_new_keys(const GPtrArray *items, const char *list, GHashTable *listed) {
  g_autoptr(GHashTable) stamps = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Finder finder = {listed, list, stamps, counts, families};
  for (guint i = 0; i < items->len; i++) {
    char *family = listed_family(&finder, items->pdata[i]);
    if (family)
      g_hash_table_insert(counts, family, GUINT_TO_POINTER(count_of(&finder, family) + 1));
  }
  for (guint i = items->len; i-- > 0;)
    note_listed(&finder, items->pdata[i]);

  /* It maps each track to the name of its highest key so far. */
  g_autoptr(GHashTable) highest = g_hash_table_new(NULL, NULL);
  for (guint i = 0; g_hash_table_size(stamps) > 0 && i < items->len; i++) {
    IbItem *item = items->pdata[i];
    note_listed(&finder, item);
    JsonObject *track = g_hash_table_lookup(listed, item);
    if (!track) {
      track = find_track(&finder, item);
      if (!track)
        continue;
      insert_key(track, list, g_hash_table_lookup(highest, track), item->name);
    }
    g_hash_table_insert(highest, track, item->name);
  }
}

void ib_document_add_new_keys(const IbSnapshot *snapshot, GHashTable *listed) {
  add_new_keys(snapshot->layers, "layers", listed);
  add_new_keys(snapshot->paths, "paths", listed);
}
