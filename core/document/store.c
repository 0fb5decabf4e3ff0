/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/store.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/document/check.h"
#include "core/document/item-ids.h"
#include "core/document/load.h"
#include "core/document/references.h"
#include "core/document/text.h"

typedef struct {
  IbStamps *stamps;
  IbDirectory *directory;
  GError **error;
} Writer;

static const IbItem *find_item(const Writer *writer, JsonObject *mention, const char *location) {
  const char *kind = ib_mention_kind(mention), *name = json_object_get_string_member(mention, kind);
  const GPtrArray *items = ib_directory_find(writer->directory, kind, name);
  if (!items)
    ib_fail(
        writer->error, IB_ERROR_DOCUMENT,
        g_str_equal(kind, "path")
            ? _("In the document, “%s.path” is \"%s\", and no path has that name. Give a name "
                "from the Paths dialog.")
            : _("In the document, “%s.layer” is \"%s\", and no layer has that name. Give a name "
                "from the Layers dialog."),
        location, name);
  else if (items->len > 1)
    ib_fail(writer->error, IB_ERROR_DOCUMENT,
            _("In the document, “%s.%s” is \"%s\", which could be “%s” or “%s”. Give the name "
              "exactly."),
            location, kind, name, ((IbItem *)items->pdata[0])->name,
            ((IbItem *)items->pdata[1])->name);
  return items && items->len == 1 ? items->pdata[0] : NULL;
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
  /* No bone starts at the end of a chain. */
  gboolean names_bone = ib_member_find(members, "depth") || ib_member_find(members, "weight");
  return check_index(writer, location, "anchor", anchor, curve->n - (names_bone && !curve->closed),
                     item);
}

/* Replaces the name in a mention by a reference with an id. Returns the item, or NULL on error. */
static const IbItem *store_mention(const Writer *writer, JsonObject *mention,
                                   const IbMember *members, const char *location) {
  const IbItem *item = find_item(writer, mention, location);
  if (!item)
    return NULL;
  JsonObject *reference = json_object_new();
  json_object_set_string_member(reference, "id", ib_stamps_claim(writer->stamps, item));
  json_object_set_string_member(reference, "name", item->name);
  json_object_set_object_member(mention, ib_mention_kind(mention), reference);
  return record_counts(writer, mention, members, location, item) ? item : NULL;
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

static gboolean store_list(const Writer *writer, JsonObject *document, const IbMember *list) {
  for (guint i = 0; i < ib_entry_count(document, list->name); i++) {
    JsonObject *entry = ib_entry(document, list->name, i);
    g_autofree char *location = g_strdup_printf("%s[%u]", list->name, i);
    if (g_str_equal(list->name, "pairs") ? !store_pair(writer, entry, list->members, location)
                                         : !store_mention(writer, entry, list->members, location))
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
  for (const IbMember *list = ib_document_members; list->name; list++)
    if (list->kind == IB_VALUE_ENTRIES &&
        !store_list(&(Writer){stamps, directory, error}, document, list))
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
