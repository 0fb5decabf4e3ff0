/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/load.h"

#include <glib/gi18n-lib.h>

#include "core/document/check.h"
#include "core/document/image-changes.h"
#include "core/document/item-ids.h"
#include "core/document/new-keys.h"
#include "core/document/references.h"
#include "core/document/text.h"

typedef struct {
  const IbSnapshot *snapshot;
  IbStamps *stamps;
  IbDirectory *directory;
  IbWarnings *warnings;
  const IbMember *list; /* the one being loaded */
  GHashTable *keys;     /* from each IbItem that has been listed so far to its track's JsonObject */
} Loader;

static JsonObject *fail_unreadable(const IbSnapshot *snapshot, const char *cause, GError **error) {
  g_autofree char *call =
      g_strdup_printf("(gimp-image-detach-parasite %d \"%s\")", snapshot->id, IB_DOCUMENT_PARASITE);
  ib_fail(error, IB_ERROR_DOCUMENT,
          _("%s\nIt has been left as it is. To discard it, and animate from the layers and paths "
            "alone, enter this in the Script-Fu Console:\n%s"),
          cause, call);
  return NULL;
}

static JsonObject *parse_stored(const IbSnapshot *snapshot, GHashTable *later, GError **error) {
  if (!snapshot->document) {
    JsonObject *empty = json_object_new();
    json_object_set_int_member(empty, "version", IB_DOCUMENT_VERSION);
    return empty;
  }
  g_autoptr(GError) fault = NULL;
  g_autoptr(JsonObject) document = ib_document_parse(g_bytes_get_data(snapshot->document, NULL),
                                                     g_bytes_get_size(snapshot->document), &fault);
  if (document && ib_document_is_newer(document))
    return fail_unreadable(snapshot,
                           _("The animation document in this image is from a newer release of "
                             "Inbetween. Install that release to use it."),
                           error);
  if (document && ib_document_check_stored(document, later, &fault))
    return g_steal_pointer(&document);
  g_autofree char *cause =
      g_strdup_printf(_("The animation document in this image is damaged. (%s)"), fault->message);
  return fail_unreadable(snapshot, cause, error);
}

static GHashTable *new_string_set(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

GHashTable *ib_document_later_members(const IbSnapshot *snapshot) {
  GHashTable *later = new_string_set();
  g_autoptr(JsonObject) document = parse_stored(snapshot, later, NULL);
  if (!document)
    g_hash_table_remove_all(later);
  return later;
}

gboolean ib_document_is_readable(const IbSnapshot *snapshot) {
  g_autoptr(GHashTable) later = new_string_set();
  g_autoptr(JsonObject) document = parse_stored(snapshot, later, NULL);
  return document != NULL;
}

static void warn_of_later_members(GHashTable *later, IbWarnings *warnings) {
  g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(later), (GCompareFunc)g_strcmp0);
  g_autoptr(GString) list = g_string_new(NULL);
  for (GList *name = names; name; name = name->next)
    g_string_append_printf(list, "%s“%s”", name == names ? "" : ", ", (char *)name->data);
  if (names)
    ib_warn(warnings,
            _("This release keeps but does not use %s in the document. Install the later release "
              "of Inbetween that wrote it."),
            list->str);
}

static JsonObject *reference_of(JsonObject *mention) {
  return json_object_get_object_member(mention, ib_mention_kind(mention));
}

static void warn_of_stale_entry(const Loader *loader, const char *name, const char *cause) {
  ib_warn(loader->warnings,
          /* Translators: an item's name, a JSON member, and a cause such as "that item was
           * deleted". The causes come next, and are used nowhere else. */
          _("The document's entry for “%s” in “%s” is ignored, as %s. Undo that change, or get and "
            "set the document to drop the entry."),
          name, loader->list->name, cause);
}

/* The items that have the reference's id, the original first. Warns and returns NULL if there are
 * none. */
static const GPtrArray *find_holders(const Loader *loader, JsonObject *reference) {
  const GPtrArray *holders =
      ib_stamps_holders(loader->stamps, json_object_get_string_member(reference, "id"));
  if (!holders)
    warn_of_stale_entry(loader, json_object_get_string_member(reference, "name"),
                        _("that item was deleted"));
  return holders;
}

static gboolean is_of_kind(const Loader *loader, const IbItem *item, const char *kind) {
  const GPtrArray *same = ib_directory_find(loader->directory, kind, item->name);
  return same && same->pdata[0] == item;
}

/* Why the mention no longer fits the item; NULL if it does. */
static const char *find_stale_reason(const Loader *loader, JsonObject *mention,
                                     const IbMember *members, const IbItem *item) {
  if (!is_of_kind(loader, item, ib_mention_kind(mention)))
    return _("its id is now on another kind of item");

  int stroke = ib_mention_index(mention, members, "stroke");
  if (stroke < 0)
    return NULL;
  const GPtrArray *curves = ((const IbPath *)item)->curves;
  int strokes = ib_mention_index(reference_of(mention), ib_reference_members, "strokes");
  if (strokes != (int)curves->len || stroke >= strokes)
    return _("strokes were added to that path or removed");

  int anchor = ib_mention_index(mention, members, "anchor");
  const IbCurve *curve = curves->pdata[stroke];
  int anchors = ib_mention_index(reference_of(mention), ib_reference_members, "anchors");
  if (anchor >= 0 &&
      (anchors != (int)curve->n || anchor >= (int)ib_mention_anchor_count(members, curve)))
    return _("anchors were added to that stroke or removed");
  return NULL;
}

static void copy_member(JsonObject *object G_GNUC_UNUSED, const char *name, JsonNode *value,
                        gpointer copy) {
  json_object_set_member(copy, name, json_node_copy(value));
}

/* A copy of the mention that gives the item by name. NULL, with a warning, if it does not fit. */
static JsonObject *name_item(const Loader *loader, JsonObject *mention, const IbMember *members,
                             const IbItem *item) {
  const char *reason = find_stale_reason(loader, mention, members, item);
  if (reason) {
    warn_of_stale_entry(loader, item->name, reason);
    return NULL;
  }
  JsonObject *named = json_object_new();
  json_object_foreach_member(mention, copy_member, named);
  json_object_set_string_member(named, ib_mention_kind(mention), item->name);
  return named;
}

static void load_pieces(const Loader *loader, JsonObject *key) {
  g_autoptr(JsonArray) names = json_array_new();
  for (guint i = 0; i < ib_entry_count(key, "pieces"); i++) {
    const GPtrArray *holders = find_holders(loader, ib_entry(key, "pieces", i));
    if (holders && is_of_kind(loader, holders->pdata[0], "layer"))
      json_array_add_string_element(names, ((IbItem *)holders->pdata[0])->name);
  }
  if (json_array_get_length(names) > 0)
    json_object_set_array_member(key, "pieces", json_array_ref(names));
  else
    json_object_remove_member(key, "pieces");
}

static void load_entry(const Loader *loader, JsonObject *entry, JsonArray *loaded) {
  if (g_str_equal(loader->list->name, "keys"))
    load_pieces(loader, entry);
  const GPtrArray *holders = find_holders(loader, reference_of(entry));
  /* A copy of a path inherits its style. All other entries apply only to the original. */
  gboolean inherited = g_str_equal(loader->list->name, "styles");
  for (guint i = 0; holders && i < (inherited ? holders->len : 1); i++) {
    JsonObject *named = name_item(loader, entry, loader->list->members, holders->pdata[i]);
    if (named)
      json_array_add_object_element(loaded, named);
  }
}

static void load_pair(const Loader *loader, JsonObject *pair, JsonArray *loaded) {
  const IbItem *paths[2] = {NULL, NULL};
  for (int end = 0; end < 2; end++) {
    JsonObject *mention = ib_pair_end(pair, end);
    if (!mention)
      continue;
    const IbMember *members = ib_member_find(loader->list->members, ib_pair_ends[end])->members;
    const GPtrArray *holders = find_holders(loader, reference_of(mention));
    JsonObject *named = holders ? name_item(loader, mention, members, holders->pdata[0]) : NULL;
    if (!named)
      return;
    json_object_set_object_member(pair, ib_pair_ends[end], named);
    paths[end] = holders->pdata[0];
  }
  if (paths[0] != paths[1])
    json_array_add_object_element(loaded, json_object_ref(pair));
  else if (paths[0])
    warn_of_stale_entry(loader, paths[0]->name, _("both of its ends are now in that path"));
}

/* The top-level layer or the path that a track refers to. NULL, with a warning, if there is none.
 */
static const IbItem *find_track_item(const Loader *loader, JsonObject *reference,
                                     const char *kind) {
  const GPtrArray *holders = find_holders(loader, reference);
  const IbItem *item = holders ? holders->pdata[0] : NULL;
  if (item && !is_of_kind(loader, item, kind))
    warn_of_stale_entry(loader, item->name, _("its id is now on another kind of item"));
  else if (item && !ib_snapshot_item(loader->snapshot, item->id))
    warn_of_stale_entry(loader, item->name, _("that layer is now inside a group"));
  else
    return item;
  return NULL;
}

/* Returns how many of the keys are left. */
static guint load_keys(const Loader *loader, JsonObject *track, const char *list,
                       const char *kind) {
  g_autoptr(JsonArray) names = json_array_new();
  for (guint i = 0; i < ib_entry_count(track, list); i++) {
    const IbItem *item = find_track_item(loader, ib_entry(track, list, i), kind);
    if (!item || g_hash_table_contains(loader->keys, item))
      continue;
    g_hash_table_insert(loader->keys, (gpointer)item, track);
    json_array_add_string_element(names, item->name);
  }
  if (json_array_get_length(names) > 0)
    json_object_set_array_member(track, list, json_array_ref(names));
  else
    json_object_remove_member(track, list);
  return json_array_get_length(names);
}

static void load_route(const Loader *loader, JsonObject *transform) {
  if (!json_object_has_member(transform, "route"))
    return;
  const IbItem *path =
      find_track_item(loader, json_object_get_object_member(transform, "route"), "path");
  if (path) {
    json_object_set_string_member(transform, "route", path->name);
  } else {
    json_object_remove_member(transform, "route");
    json_object_remove_member(transform, "orient");
  }
}

static void load_track(const Loader *loader, JsonObject *track, JsonArray *loaded) {
  guint keys = 0;
  for (gsize k = 0; k < G_N_ELEMENTS(ib_key_lists); k++)
    keys += load_keys(loader, track, ib_key_lists[k], ib_key_kinds[k]);
  for (guint i = 0; keys > 0 && i < ib_entry_count(track, "transforms"); i++)
    load_route(loader, ib_entry(track, "transforms", i));
  if (keys > 0)
    json_array_add_object_element(loaded, json_object_ref(track));
}

/* A track whose items have all gone carries nothing. */
static void release_orphans(JsonObject *document) {
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint t = 0; t < ib_entry_count(document, "tracks"); t++)
    g_hash_table_add(
        names, (gpointer)json_object_get_string_member(ib_entry(document, "tracks", t), "name"));
  for (guint t = 0; t < ib_entry_count(document, "tracks"); t++) {
    JsonObject *track = ib_entry(document, "tracks", t);
    for (guint i = 0; i < ib_entry_count(track, "parents"); i++) {
      JsonObject *parent = ib_entry(track, "parents", i);
      if (ib_parent_name(parent) && !g_hash_table_contains(names, ib_parent_name(parent)))
        json_object_set_null_member(parent, "track");
    }
  }
}

static void load_list(const Loader *loader, JsonObject *document) {
  const char *list = loader->list->name;
  JsonArray *loaded = json_array_new();
  for (guint i = 0; i < ib_entry_count(document, list); i++)
    if (g_str_equal(list, "tracks"))
      load_track(loader, ib_entry(document, list, i), loaded);
    else if (g_str_equal(list, "pairs"))
      load_pair(loader, ib_entry(document, list, i), loaded);
    else
      load_entry(loader, ib_entry(document, list, i), loaded);
  json_object_set_array_member(document, list, loaded);
}

JsonObject *ib_document_load(const IbSnapshot *snapshot, IbWarnings *warnings, GError **error) {
  g_autoptr(GHashTable) later = new_string_set();
  JsonObject *document = parse_stored(snapshot, later, error);
  if (!document)
    return NULL;
  warn_of_later_members(later, warnings);
  ib_document_follow_image(document, snapshot, warnings);

  g_autoptr(IbStamps) stamps = ib_stamps_new(snapshot);
  g_autoptr(IbDirectory) directory = ib_directory_new(snapshot);
  g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
  for (const IbMember *list = ib_document_members; list->name; list++)
    if (list->kind == IB_VALUE_ENTRIES && json_object_has_member(document, list->name))
      load_list(&(Loader){snapshot, stamps, directory, warnings, list, keys}, document);
  ib_document_add_new_keys(snapshot, keys);
  release_orphans(document);
  return document;
}
