/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/check-tracks.h"

#include <glib/gi18n-lib.h>

#include "core/document/references.h"
#include "core/model/report.h"

typedef struct {
  JsonObject *document;
  GHashTable *numbers; /* from a track's name to its index plus 1 */
  GError **error;
} Check;

static JsonObject *track_at(const Check *check, guint index) {
  return ib_entry(check->document, "tracks", index);
}

static const char *name_at(const Check *check, guint index) {
  return json_object_get_string_member(track_at(check, index), "name");
}

/* -1 if no track has that name, which may be NULL. */
static int find_track(const Check *check, const char *name) {
  return name ? GPOINTER_TO_INT(g_hash_table_lookup(check->numbers, name)) - 1 : -1;
}

static gboolean check_track(const Check *check, guint index) {
  JsonObject *track = track_at(check, index);
  int same = find_track(check, name_at(check, index));
  if (same >= 0)
    return ib_fail(check->error, IB_ERROR_DOCUMENT,
                   _("In the document, “tracks[%d]” and “tracks[%u]” are both called \"%s\". Give "
                     "each track a name of its own."),
                   same, index, name_at(check, index));
  g_hash_table_insert(check->numbers, (gpointer)name_at(check, index), GUINT_TO_POINTER(index + 1));

  if (!json_object_has_member(track, "layers") && !json_object_has_member(track, "paths"))
    return ib_fail(check->error, IB_ERROR_DOCUMENT,
                   _("In the document, “tracks[%u]” has no keys. Give it \"layers\" or \"paths\"."),
                   index);
  if (json_object_get_double_member_with_default(track, "end", G_MAXDOUBLE) <=
      json_object_get_double_member_with_default(track, "start", 0))
    return ib_fail(
        check->error, IB_ERROR_DOCUMENT,
        _("In the document, “tracks[%u].end” is not after the track's start, so it would "
          "never show. Give a later time, in milliseconds from the start of the scene."),
        index);
  return TRUE;
}

static double time_at(JsonObject *track, const char *list, guint index) {
  return json_object_get_double_member(ib_entry(track, list, index), "time");
}

static gboolean check_order(const Check *check, guint index, const char *list) {
  JsonObject *track = track_at(check, index);
  for (guint i = 1; i < ib_entry_count(track, list); i++)
    if (time_at(track, list, i) < time_at(track, list, i - 1))
      return ib_fail(check->error, IB_ERROR_DOCUMENT,
                     _("In the document, “tracks[%u].%s[%u].time” is earlier than the time before "
                       "it. Put the entries in order of time."),
                     index, list, i);
  return TRUE;
}

static gboolean check_routes(const Check *check, guint index) {
  JsonObject *track = track_at(check, index);
  guint n = ib_entry_count(track, "transforms");
  for (guint i = 0; i < n; i++)
    if (json_object_has_member(ib_entry(track, "transforms", i), "route") &&
        time_at(track, "transforms", i) == time_at(track, "transforms", n - 1))
      return ib_fail(check->error, IB_ERROR_DOCUMENT,
                     _("In the document, “tracks[%u].transforms[%u]” has a route, and no time to "
                       "follow it in. Add an entry after it, with the time of arrival."),
                     index, i);
  return TRUE;
}

static gboolean check_parents(const Check *check, guint index) {
  JsonObject *track = track_at(check, index);
  for (guint i = 0; i < ib_entry_count(track, "parents"); i++) {
    const char *name = ib_parent_name(ib_entry(track, "parents", i));
    if (name && find_track(check, name) < 0)
      return ib_fail(
          check->error, IB_ERROR_DOCUMENT,
          _("In the document, “tracks[%u].parents[%u].track” is \"%s\", and no track has "
            "that name. List that track under \"tracks\", or correct the name."),
          index, i, name);
  }
  return TRUE;
}

/* `path` has the indices of the tracks that were passed, and ends with a child of `first`. */
static gboolean refuse_circle(const Check *check, const GArray *path, guint first) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < path->len; i++)
    if (names->len > 0 || g_array_index(path, guint, i) == first)
      g_string_append_printf(names, "“%s” → ", name_at(check, g_array_index(path, guint, i)));
  g_string_append_printf(names, "“%s”", name_at(check, first));
  return ib_fail(check->error, IB_ERROR_DOCUMENT,
                 _("In the document, the parents of these tracks make a circle: %s. Remove one of "
                   "those entries from “tracks[%u].parents” or another of them."),
                 names->str, first);
}

typedef enum {
  UNSEEN,
  ON_PATH,
  CLEARED,
} Mark;

/* A depth-first search up the parents, whatever their times. */
static gboolean check_ancestors(const Check *check, guint index, Mark *marks, GArray *path) {
  if (marks[index] != UNSEEN)
    return marks[index] == CLEARED || refuse_circle(check, path, index);
  marks[index] = ON_PATH;
  g_array_append_val(path, index);
  JsonObject *track = track_at(check, index);
  for (guint i = 0; i < ib_entry_count(track, "parents"); i++) {
    int parent = find_track(check, ib_parent_name(ib_entry(track, "parents", i)));
    if (parent >= 0 && !check_ancestors(check, parent, marks, path))
      return FALSE;
  }
  g_array_set_size(path, path->len - 1);
  marks[index] = CLEARED;
  return TRUE;
}

gboolean ib_document_check_tracks(JsonObject *document, GError **error) {
  g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
  Check check = {document, numbers, error};
  guint n = ib_entry_count(document, "tracks");
  for (guint t = 0; t < n; t++)
    if (!check_track(&check, t) || !check_order(&check, t, "transforms") ||
        !check_order(&check, t, "parents") || !check_routes(&check, t))
      return FALSE;

  g_autofree Mark *marks = g_new0(Mark, n);
  g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint t = 0; t < n; t++)
    if (!check_parents(&check, t) || !check_ancestors(&check, t, marks, path))
      return FALSE;
  return TRUE;
}
