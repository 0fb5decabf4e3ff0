/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/store.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/document/check.h"
#include "core/document/image-changes.h"
#include "core/document/item-ids.h"
#include "core/document/load.h"
#include "core/document/references.h"
#include "core/document/text.h"

typedef struct {
  const IbSnapshot *snapshot;
  IbStamps *stamps;
  IbDirectory *directory;
  GHashTable *keys; /* from each IbItem that a track lists to the location of that */
  GError **error;
  gboolean records_places;
} Writer;

/* `location` is that of the name itself. */
static const IbItem *find_item(const Writer *writer, const char *kind, const char *name,
                               const char *location) {
  const GPtrArray *items = ib_directory_find(writer->directory, kind, name);
  if (!items)
    ib_fail(writer->error, IB_ERROR_DOCUMENT,
            g_str_equal(kind, "path")
                ? _("In the document, “%s” is \"%s\", and no path has that name. Give a name "
                    "from the Paths dialog.")
                : _("In the document, “%s” is \"%s\", and no layer has that name. Give a name "
                    "from the Layers dialog."),
            location, name);
  else if (items->len > 1)
    ib_fail(writer->error, IB_ERROR_DOCUMENT,
            _("In the document, “%s” is \"%s\", which could be “%s” or “%s”. Give the name "
              "exactly."),
            location, name, ((IbItem *)items->pdata[0])->name, ((IbItem *)items->pdata[1])->name);
  return items && items->len == 1 ? items->pdata[0] : NULL;
}

/* Replaces the name in `node` by a reference with an id. Returns the item, or NULL on error. */
static const IbItem *store_name(const Writer *writer, JsonNode *node, const char *kind,
                                const char *location) {
  const IbItem *item = find_item(writer, kind, json_node_get_string(node), location);
  if (!item)
    return NULL;
  g_autoptr(JsonObject) reference = json_object_new();
  json_object_set_string_member(reference, "id", ib_stamps_claim(writer->stamps, item));
  json_object_set_string_member(reference, "name", item->name);
  json_node_init_object(node, reference);
  return item;
}

static gboolean check_index(const Writer *writer, const char *location, const char *member,
                            int index, guint count, const IbItem *item) {
  if (index < (int)count)
    return TRUE;
  if (count == 0)
    return ib_fail(writer->error, IB_ERROR_DOCUMENT,
                   _("In the document, “%s.%s” is %d, and “%s” has nothing there. Draw more in "
                     "that path, or remove the entry."),
                   location, member, index, item->name);
  return ib_fail(writer->error, IB_ERROR_DOCUMENT,
                 _("In the document, “%s.%s” is %d, which is past the end in “%s”. Give one from 0 "
                   "to %u."),
                 location, member, index, item->name, count - 1);
}

/* Checks the mention's indices, and records the numbers of strokes and anchors in its reference, so
 * that loading can tell when the path has been edited. */
static gboolean record_counts(const Writer *writer, JsonObject *mention, const IbMember *members,
                              const char *location, const IbItem *item) {
  JsonObject *reference = json_object_get_object_member(mention, ib_mention_kind(mention));
  int stroke = ib_mention_index(mention, members, "stroke");
  if (stroke < 0)
    return TRUE;
  const GPtrArray *curves = ((const IbPath *)item)->curves;
  if (!check_index(writer, location, "stroke", stroke, curves->len, item))
    return FALSE;
  json_object_set_int_member(reference, "strokes", curves->len);

  int anchor = ib_mention_index(mention, members, "anchor");
  if (anchor < 0)
    return TRUE;
  const IbCurve *curve = curves->pdata[stroke];
  json_object_set_int_member(reference, "anchors", curve->n);
  return check_index(writer, location, "anchor", anchor, ib_mention_anchor_count(members, curve),
                     item);
}

static const IbItem *store_mention(const Writer *writer, JsonObject *mention,
                                   const IbMember *members, const char *location) {
  const char *kind = ib_mention_kind(mention);
  g_autofree char *inner = g_strconcat(location, ".", kind, NULL);
  const IbItem *item = store_name(writer, json_object_get_member(mention, kind), kind, inner);
  return item && record_counts(writer, mention, members, location, item) ? item : NULL;
}

static gboolean store_pair(const Writer *writer, JsonObject *pair, const IbMember *members,
                           const char *location) {
  const IbItem *paths[2] = {NULL, NULL};
  for (int end = 0; end < 2; end++) {
    if (!ib_pair_end(pair, end))
      continue;
    g_autofree char *inner = g_strconcat(location, ".", ib_pair_ends[end], NULL);
    paths[end] = store_mention(writer, ib_pair_end(pair, end),
                               ib_member_find(members, ib_pair_ends[end])->members, inner);
    if (!paths[end])
      return FALSE;
  }
  if (paths[0] != paths[1])
    return TRUE;
  if (!paths[0])
    return ib_fail(
        writer->error, IB_ERROR_DOCUMENT,
        _("In the document, both ends of “%s” are null. Give a stroke for at least one."),
        location);
  return ib_fail(
      writer->error, IB_ERROR_DOCUMENT,
      _("In the document, both ends of “%s” are in “%s”. Pair strokes of different keys."),
      location, paths[0]->name);
}

/* Takes over `location`. */
static gboolean store_key(const Writer *writer, JsonNode *node, const char *kind, gboolean is_first,
                          char *location) {
  g_autofree char *where = location;
  const IbItem *item = store_name(writer, node, kind, where);
  if (!item)
    return FALSE;
  if (!ib_snapshot_item(writer->snapshot, item->id))
    return ib_fail(writer->error, IB_ERROR_DOCUMENT,
                   _("In the document, “%s” is “%s”, which is inside a group. List the group, or "
                     "move the layer out of it."),
                   where, item->name);
  const char *earlier = g_hash_table_lookup(writer->keys, item);
  if (earlier)
    return ib_fail(
        writer->error, IB_ERROR_DOCUMENT,
        _("In the document, “%s” and “%s” are both “%s”. Duplicate it, and list the copy."),
        earlier, where, item->name);
  if (writer->records_places && is_first)
    ib_reference_record_place(json_node_get_object(node), writer->snapshot,
                              ib_snapshot_layer(writer->snapshot, item->id));
  g_hash_table_insert(writer->keys, (gpointer)item, g_steal_pointer(&where));
  return TRUE;
}

static gboolean store_track(const Writer *writer, JsonObject *track, const char *location) {
  for (gsize k = 0; k < G_N_ELEMENTS(ib_key_lists); k++)
    for (guint i = 0; i < ib_entry_count(track, ib_key_lists[k]); i++)
      if (!store_key(
              writer,
              json_array_get_element(json_object_get_array_member(track, ib_key_lists[k]), i),
              ib_key_kinds[k], i == 0, g_strdup_printf("%s.%s[%u]", location, ib_key_lists[k], i)))
        return FALSE;
  for (guint i = 0; i < ib_entry_count(track, "transforms"); i++) {
    JsonNode *route = json_object_get_member(ib_entry(track, "transforms", i), "route");
    g_autofree char *inner = g_strdup_printf("%s.transforms[%u].route", location, i);
    if (route && !store_name(writer, route, "path", inner))
      return FALSE;
  }
  return TRUE;
}

static gboolean store_pieces(const Writer *writer, JsonObject *key, const char *location) {
  for (guint i = 0; i < ib_entry_count(key, "pieces"); i++) {
    g_autofree char *inner = g_strdup_printf("%s.pieces[%u]", location, i);
    if (!store_name(writer, json_array_get_element(json_object_get_array_member(key, "pieces"), i),
                    "layer", inner))
      return FALSE;
  }
  return TRUE;
}

static gboolean store_entry(const Writer *writer, JsonObject *entry, const IbMember *list,
                            const char *location) {
  if (g_str_equal(list->name, "tracks"))
    return store_track(writer, entry, location);
  if (g_str_equal(list->name, "pairs"))
    return store_pair(writer, entry, list->members, location);
  return store_mention(writer, entry, list->members, location) &&
         (!g_str_equal(list->name, "keys") || store_pieces(writer, entry, location));
}

static gboolean store_list(const Writer *writer, JsonObject *document, const IbMember *list) {
  for (guint i = 0; i < ib_entry_count(document, list->name); i++) {
    g_autofree char *location = g_strdup_printf("%s[%u]", list->name, i);
    if (!store_entry(writer, ib_entry(document, list->name, i), list, location))
      return FALSE;
  }
  return TRUE;
}

/* References are longer than names, so what was within the limits may no longer be. */
static GBytes *print_and_verify(JsonObject *document, GError **error) {
  g_autofree char *text = ib_document_print(document);
  g_autoptr(JsonObject) again = ib_document_parse(text, strlen(text), error);
  return again ? g_bytes_new(text, strlen(text)) : NULL;
}

IbDocumentChange *ib_document_store(const IbSnapshot *snapshot, const char *text, GError **error) {
  g_autoptr(JsonObject) document = ib_document_parse(text, strlen(text), error);
  g_autoptr(GHashTable) later = ib_document_later_members(snapshot);
  if (!document || !ib_document_check_named(document, later, error))
    return NULL;

  g_autoptr(IbStamps) stamps = ib_stamps_new(snapshot);
  g_autoptr(IbDirectory) directory = ib_directory_new(snapshot);
  g_autoptr(GHashTable) keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  gboolean records_places = ib_document_has_transforms(document);
  for (const IbMember *list = ib_document_members; list->name; list++)
    if (list->kind == IB_VALUE_ENTRIES &&
        !store_list(&(Writer){snapshot, stamps, directory, keys, error, records_places}, document,
                    list))
      return NULL;
  g_autoptr(GBytes) stored = print_and_verify(document, error);
  if (!stored)
    return NULL;

  IbDocumentChange *change = g_new0(IbDocumentChange, 1);
  change->stamps = g_hash_table_ref(ib_stamps_changes(stamps));
  if (!snapshot->document || !g_bytes_equal(snapshot->document, stored))
    change->document = g_steal_pointer(&stored);
  return change;
}

void ib_document_change_free(IbDocumentChange *change) {
  g_clear_pointer(&change->document, g_bytes_unref);
  g_hash_table_unref(change->stamps);
  g_free(change);
}
