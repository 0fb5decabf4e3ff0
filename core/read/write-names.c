/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/write-names.h"

#include <glib/gi18n-lib.h>

#include "core/model/renaming.h"
#include "core/names/names.h"
#include "core/read/classify/classify.h"

/* One renaming can change the guess about another item, so classifying repeats up to this often. */
#define MAX_ROUNDS 4

/* A name that is taken gets a number. It goes after a colon, even for the unnamed part, because
 * reading drops a number there, whereas "jump #1" could be taken for the name of another layer. */
char *ib_name_path(const IbSnapshot *items, const IbKey *key, const IbKeyPath *path) {
  char *name = ib_name_for_path(key->name, path->typed_part);
  g_autofree char *stem = ib_name_for_path(key->name, path->typed_part ? path->typed_part : "");
  for (guint n = 1; ib_items_have_name(items->paths, 0, name); n++) {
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
  for (guint n = 1; ib_items_have_name(items->layers, 0, result); n++) {
    g_free(result);
    result = g_strdup_printf("%s #%u (ignore)", old, n);
  }
  return result;
}

/* These return whether they renamed anything. */

static gboolean keep_role(const IbClassification *classes, int id, IbRole role) {
  const IbClassifiedLayer *layer = ib_classified_find(classes, id);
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

/* Adds "(then)" where consecutive keys of the track would be read as separate tracks, and "(key)"
 * to the first if they would play backwards, by their numbers. */
static gboolean keep_sequence(const IbClassification *classes, const IbTrack *track) {
  gboolean renamed = FALSE;
  for (guint k = 1; k < track->keys->len; k++) {
    const IbClassifiedLayer *before =
                                ib_classified_find(classes, ib_track_key(track, k - 1)->layer),
                            *layer = ib_classified_find(classes, ib_track_key(track, k)->layer);
    if (!before || !layer || before->track < 0 || layer->track < 0)
      continue;
    if (k == 1 && layer->track == before->track && layer->key < before->key) {
      g_autofree char *name = ib_tags_set_role(ib_classified_name(before), IB_ROLE_KEY);
      ib_snapshot_rename(classes->snapshot, before->layer->item.id, name);
      return TRUE;
    }
    if (layer->track == before->track || layer->tags.continues)
      continue;
    g_autofree char *name = g_strconcat(ib_classified_name(layer), " (then)", NULL);
    ib_snapshot_rename(classes->snapshot, layer->layer->item.id, name);
    renamed = TRUE;
  }
  return renamed;
}

/* Adds "(key)" to the first key of each track that would otherwise start late, by its numbers. An
 * edit to one track can do that to another. */
static gboolean keep_starts(const IbClassification *classes, const IbScene *scene) {
  gboolean renamed = FALSE;
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    const IbClassifiedLayer *first =
        track->keys->len > 0 ? ib_classified_find(classes, ib_track_key(track, 0)->layer) : NULL;
    if (!first || !first->counts_with || track->playback.has_start)
      continue;
    g_autofree char *name = ib_tags_set_role(ib_classified_name(first), IB_ROLE_KEY);
    ib_snapshot_rename(classes->snapshot, first->layer->item.id, name);
    renamed = TRUE;
  }
  return renamed;
}

static gboolean keep_owners(const IbClassification *classes, const IbTrack *track) {
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < classes->paths->len; i++)
    g_hash_table_insert(paths, GINT_TO_POINTER(ib_classified_path(classes, i)->path->item.id),
                        ib_classified_path(classes, i));
  gboolean renamed = FALSE;
  for (guint k = 0; k <= track->keys->len; k++) {
    const IbKey *key = k < track->keys->len ? ib_track_key(track, k) : track->rest;
    for (guint i = 0; key && i < key->paths->len; i++) {
      const IbKeyPath *own = ib_key_path(key, i);
      const IbClassifiedPath *path = g_hash_table_lookup(paths, GINT_TO_POINTER(own->id));
      if (own->id < 0 || (path->owner && path->owner->layer->item.id == key->layer &&
                          g_quark_from_string(path->part) == own->part))
        continue;
      g_autofree char *plain = ib_name_path(classes->snapshot, key, own);
      g_autofree char *name = g_strconcat(plain, path->tags.is_rest ? " (rest)" : "", NULL);
      ib_snapshot_rename(classes->snapshot, own->id, name);
      renamed = TRUE;
    }
  }
  return renamed;
}

/* Applies one of those functions to each edited track whose keys are layers. */
static gboolean keep_in_tracks(const IbClassification *classes, const IbScene *scene,
                               gboolean (*keep)(const IbClassification *, const IbTrack *)) {
  gboolean renamed = FALSE;
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    if (ib_scene_has_edited(scene, track) && !track->is_paths_only)
      renamed |= keep(classes, track);
  }
  return renamed;
}

/* Where unlisted paths make the keys, the roles of the layers follow from those. */
static gboolean needs_names(const IbScene *scene) {
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    if (ib_scene_has_edited(scene, track) && track->is_paths_only && !track->name)
      return FALSE;
  }
  return scene->active != NULL;
}

IbClassification *ib_disambiguate_names(IbSnapshot *items, const IbScene *scene) {
  for (int round = 0;; round++) {
    g_autoptr(IbClassification) classes = ib_classify(items, scene->settings.keys, NULL);
    if (!needs_names(scene) || round == MAX_ROUNDS ||
        !(keep_in_tracks(classes, scene, keep_owners) || keep_roles(classes, scene) ||
          keep_in_tracks(classes, scene, keep_sequence) || keep_starts(classes, scene)))
      return g_steal_pointer(&classes);
  }
}
