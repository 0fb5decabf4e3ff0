/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/write-names.h"

#include <glib/gi18n-lib.h>

#include "core/model/renaming.h"
#include "core/names/names.h"
#include "core/read/classify/classification.h"
#include "core/read/classify/classify.h"
#include "core/read/times.h"

/* One renaming can change the guess about another item, so classifying repeats up to this often. */
#define MAX_ROUNDS 4

/* The key's name with that time in milliseconds as its tag, or with none if it is negative. */
static char *with_time(const IbKey *key, double time) {
  static const char *const disposals[] = {"", " (combine)", " (replace)", " (combine) (!)"};
  IbTags tags = ib_tags_parse(key->name);
  g_autofree char *bare = ib_tags_strip(key->name);
  if (key->is_retouched) {
    /* ib_key_named_time() ignores the time in a name that looks like a generated frame's. */
    tags.disposal = IB_DISPOSAL_UNSAID;
    if (g_str_has_prefix(bare, "Frame "))
      bare[0] = 'f';
  }
  g_autofree char *tag = time < 0 ? g_strdup("") : g_strdup_printf(" (%.0fms)", round(time));
  g_autofree char *timed =
      g_strconcat(bare, tag, disposals[tags.disposal], tags.follows ? " (then)" : "", NULL);
  return ib_tags_set_role(timed, tags.role);
}

char *ib_name_key(const IbScene *scene, const IbTrack *track, guint index, const double *times,
                  gboolean is_stated) {
  const IbKey *key = ib_track_key(track, index);
  gboolean has_gap =
      index + 1 < track->keys->len || (is_stated && scene->settings.loop == IB_LOOP_CYCLE);
  double named = ib_key_named_time(scene, key);
  double wanted = has_gap ? times[index + 1] - times[index] : track->ending;
  if (named < 0 && has_gap && !is_stated)
    named = ib_scene_default_gap(scene, key);
  g_autofree char *name = fabs(named - wanted) < 0.5 ? g_strdup(key->name) : with_time(key, wanted);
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
char *ib_name_path(const IbSnapshot *items, const IbKey *key, const IbKeyPath *path) {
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

static const IbClassifiedLayer *find_layer(const IbClassification *classes, int id) {
  for (guint i = 0; i < classes->layers->len; i++)
    if (ib_classified_layer(classes, i)->layer->item.id == id)
      return ib_classified_layer(classes, i);
  return NULL;
}

/* These return whether they renamed anything. */

static gboolean keep_role(const IbClassification *classes, int id, IbRole role) {
  const IbClassifiedLayer *layer = find_layer(classes, id);
  if (!layer || role == IB_ROLE_UNDECIDED || layer->role == role)
    return FALSE;
  g_autofree char *name = ib_tags_set_role(ib_classified_name(layer), role);
  ib_snapshot_rename(classes->snapshot, id, name);
  return TRUE;
}

static gboolean keep_roles(const IbClassification *classes, const IbScene *scene) {
  gboolean renamed = FALSE;
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    for (guint k = 0; k < track->keys->len; k++)
      renamed |= keep_role(classes, ib_track_key(track, k)->layer,
                           track->kind == IB_TRACK_STILL ? IB_ROLE_STILL : IB_ROLE_KEY);
  }
  for (guint i = 0; i < scene->others->len; i++) {
    IbOtherItem other = g_array_index(scene->others, IbOtherItem, i);
    renamed |= keep_role(classes, other.id, other.role);
  }
  return renamed;
}

/* Adds "(then)" where consecutive keys of the active track would be read as separate tracks. */
static gboolean keep_sequence(const IbClassification *classes, const IbScene *scene) {
  gboolean renamed = FALSE;
  for (guint k = 1; k < scene->active->keys->len; k++) {
    const IbClassifiedLayer *before =
                                find_layer(classes, ib_track_key(scene->active, k - 1)->layer),
                            *layer = find_layer(classes, ib_track_key(scene->active, k)->layer);
    if (!before || !layer || before->track < 0 || layer->track < 0 ||
        layer->track == before->track || layer->tags.follows)
      continue;
    g_autofree char *name = g_strconcat(ib_classified_name(layer), " (then)", NULL);
    ib_snapshot_rename(classes->snapshot, layer->layer->item.id, name);
    renamed = TRUE;
  }
  return renamed;
}

static gboolean keep_owners(const IbClassification *classes, const IbScene *scene) {
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < classes->paths->len; i++)
    g_hash_table_insert(paths, GINT_TO_POINTER(ib_classified_path(classes, i)->path->item.id),
                        ib_classified_path(classes, i));
  gboolean renamed = FALSE;
  for (guint k = 0; k < scene->active->keys->len; k++)
    for (guint i = 0; i < ib_track_key(scene->active, k)->paths->len; i++) {
      const IbKey *key = ib_track_key(scene->active, k);
      const IbKeyPath *own = ib_key_path(key, i);
      const IbClassifiedPath *path = g_hash_table_lookup(paths, GINT_TO_POINTER(own->id));
      if (own->id < 0 || (path->owner && path->owner->layer->item.id == key->layer &&
                          g_quark_from_string(path->part) == own->part))
        continue;
      g_autofree char *name = ib_name_path(classes->snapshot, key, own);
      ib_snapshot_rename(classes->snapshot, own->id, name);
      renamed = TRUE;
    }
  return renamed;
}

void ib_disambiguate_names(IbSnapshot *items, const IbScene *scene) {
  g_autoptr(IbWarnings) ignored = ib_warnings_new();
  for (int round = 0; scene->active && !scene->active->is_paths_only && round < MAX_ROUNDS;
       round++) {
    g_autoptr(IbClassification) classes = ib_classify(items, scene->settings.keys, ignored);
    if (!keep_owners(classes, scene) && !keep_roles(classes, scene) &&
        !keep_sequence(classes, scene))
      return;
  }
}
