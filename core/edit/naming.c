/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/naming.h"

#include <glib/gi18n-lib.h>

#include "core/model/renaming.h"
#include "core/read/classify/classification.h"
#include "core/read/names/names.h"

/* One correction can change the guess about another item, but not for ever. */
#define MOST_ROUNDS 4

/* With no time for a negative one. */
static char *with_time(const char *name, double time) {
  static const char *const disposals[] = {"", " (combine)", " (replace)", " (combine) (!)"};
  IbTags tags = ib_tags_parse(name);
  g_autofree char *bare = ib_tags_strip(name);
  g_autofree char *tag = time < 0 ? g_strdup("") : g_strdup_printf(" (%.0fms)", round(time));
  g_autofree char *timed =
      g_strconcat(bare, tag, disposals[tags.disposal], tags.follows ? " (then)" : "", NULL);
  return ib_tags_set_role(timed, tags.role);
}

char *ib_name_key(const IbWork *work, guint index) {
  const IbWorkKey *key = ib_work_key(work, index);
  gboolean is_last = index + 1 == work->keys->len;
  IbTags tags = ib_tags_parse(key->name);
  double said = ib_tags_time(&tags, work->settings.frame_rate);
  double wanted = is_last ? work->ending : ib_work_key(work, index + 1)->time - key->time;
  if (said < 0 && !is_last)
    said = ib_work_default_gap(work, key);
  g_autofree char *name =
      fabs(said - wanted) < 0.5 ? g_strdup(key->name) : with_time(key->name, wanted);
  gboolean is_empty = key->paths->len == 0 && !key->picture.pixels;
  return is_empty ? ib_tags_set_role(name, IB_ROLE_KEY) : g_steal_pointer(&name);
}

static gboolean is_taken(const GPtrArray *items, const char *name) {
  for (guint i = 0; i < items->len; i++)
    if (g_str_equal(((IbItem *)items->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

/* After a colon, " #1" leaves the part as it is. */
char *ib_name_path(const IbSnapshot *items, const IbWorkKey *key, const IbWorkPath *path) {
  char *name = ib_name_for_path(key->name, path->typed_part);
  g_autofree char *stem = ib_name_for_path(key->name, path->typed_part ? path->typed_part : "");
  for (guint n = 1; is_taken(items->paths, name); n++) {
    g_free(name);
    name = g_strdup_printf("%s #%u", stem, n);
  }
  return name;
}

char *ib_name_set_aside(const IbSnapshot *items, const char *name) {
  g_autofree char *bare = ib_tags_strip(name);
  /* Translators: the name of a layer that was the key %s, until the editor replaced it. */
  g_autofree char *old = g_strdup_printf(_("%s, before editing"), bare);
  char *result = ib_tags_set_role(old, IB_ROLE_IGNORED);
  for (guint n = 1; is_taken(items->layers, result); n++) {
    g_free(result);
    result = g_strdup_printf("%s #%u (ignore)", old, n);
  }
  return result;
}

static const IbCastLayer *find_layer(const IbCast *cast, int id) {
  for (guint i = 0; i < cast->layers->len; i++)
    if (ib_cast_layer(cast, i)->layer->item.id == id)
      return ib_cast_layer(cast, i);
  return NULL;
}

/* These return whether they renamed anything. */

static gboolean keep_role(const IbCast *cast, int id, IbRole role) {
  const IbCastLayer *layer = find_layer(cast, id);
  if (!layer || role == IB_ROLE_UNDECIDED || layer->role == role)
    return FALSE;
  g_autofree char *name = ib_tags_set_role(ib_cast_name(layer), role);
  ib_snapshot_rename(cast->snapshot, id, name);
  return TRUE;
}

static gboolean keep_roles(const IbCast *cast, const IbWork *work) {
  gboolean renamed = FALSE;
  for (guint k = 0; k < work->keys->len; k++)
    renamed |= keep_role(cast, ib_work_key(work, k)->layer, IB_ROLE_KEY);
  for (guint i = 0; i < work->extras->len; i++) {
    IbWorkExtra extra = g_array_index(work->extras, IbWorkExtra, i);
    renamed |= keep_role(cast, extra.id, extra.role);
  }
  return renamed;
}

/* Two series of names would play side by side. */
static gboolean keep_in_turn(const IbCast *cast, const IbWork *work) {
  gboolean renamed = FALSE;
  for (guint k = 1; k < work->keys->len; k++) {
    const IbCastLayer *before = find_layer(cast, ib_work_key(work, k - 1)->layer),
                      *layer = find_layer(cast, ib_work_key(work, k)->layer);
    if (!before || !layer || layer->track == before->track || layer->tags.follows)
      continue;
    g_autofree char *name = g_strconcat(ib_cast_name(layer), " (then)", NULL);
    ib_snapshot_rename(cast->snapshot, layer->layer->item.id, name);
    renamed = TRUE;
  }
  return renamed;
}

static gboolean keep_owners(const IbCast *cast, const IbWork *work) {
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < cast->paths->len; i++)
    g_hash_table_insert(paths, GINT_TO_POINTER(ib_cast_path(cast, i)->path->item.id),
                        ib_cast_path(cast, i));
  gboolean renamed = FALSE;
  for (guint k = 0; k < work->keys->len; k++)
    for (guint i = 0; i < ib_work_key(work, k)->paths->len; i++) {
      const IbWorkKey *key = ib_work_key(work, k);
      const IbWorkPath *own = ib_work_path(key, i);
      const IbCastPath *path = g_hash_table_lookup(paths, GINT_TO_POINTER(own->id));
      if (own->id < 0 || (path->owner && path->owner->layer->item.id == key->layer &&
                          g_quark_from_string(path->part) == own->part))
        continue;
      g_autofree char *name = ib_name_path(cast->snapshot, key, own);
      ib_snapshot_rename(cast->snapshot, own->id, name);
      renamed = TRUE;
    }
  return renamed;
}

void ib_name_until_understood(IbSnapshot *items, const IbWork *work) {
  g_autoptr(IbWarnings) unheard = ib_warnings_new();
  for (int round = 0; !work->is_cut_out && round < MOST_ROUNDS; round++) {
    g_autoptr(IbCast) cast = ib_cast_new(items, work->settings.keys, unheard);
    if (!keep_owners(cast, work) && !keep_roles(cast, work) && !keep_in_turn(cast, work))
      return;
  }
}
