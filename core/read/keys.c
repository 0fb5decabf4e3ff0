/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/keys.h"

#include <glib/gi18n-lib.h>

#include "core/geom/order.h"
#include "core/read/playback.h"

typedef struct {
  IbScene *scene;
  const IbClassification *classes;
  GHashTable *paths;   /* from an IbClassifiedLayer to an array of its IbClassifiedPath */
  GHashTable *used;    /* the set of those layers and paths that are in a track */
  GHashTable *entries; /* from an IbTrack to the document's entry for it */
} Reader;

static gboolean is_track_camera(const Reader *reader, const IbClassifiedPath *path) {
  return g_ptr_array_find(reader->classes->cameras, path, NULL);
}

static void list_owned_paths(const Reader *reader) {
  const IbClassification *classes = reader->classes;
  for (guint i = 0; i < classes->layers->len; i++)
    g_hash_table_insert(reader->paths, ib_classified_layer(classes, i), g_ptr_array_new());
  for (guint i = 0; i < classes->paths->len; i++) {
    IbClassifiedPath *path = ib_classified_path(classes, i);
    if (path->owner && !is_track_camera(reader, path))
      g_ptr_array_add(g_hash_table_lookup(reader->paths, path->owner), path);
  }
}

static void add_path(const Reader *reader, IbKey *key, const IbClassifiedPath *source) {
  if (source->path->curves->len == 0)
    return;
  g_autofree char *part = ib_classified_typed_part(source);
  IbKeyPath *path = ib_key_add_path(key, -1, part);
  path->id = source->path->item.id;
  path->name = g_intern_string(source->path->item.name);
  path->part = g_quark_from_string(source->part);
  for (guint i = 0; i < source->path->curves->len; i++)
    ib_path_add_stroke(path, source->path->curves->pdata[i]);
  g_hash_table_add(reader->used, (gpointer)source);
}

static IbKey *add_layer_key(const Reader *reader, IbTrack *track, const IbClassifiedLayer *layer) {
  IbKey *key = ib_key_new(layer->layer->item.id, ib_classified_name(layer), 0);
  key->picture = layer->layer->picture;
  ib_pixels_ref(key->picture.pixels);
  key->is_retouched = ib_classified_is_retouched(layer);
  key->is_imported = layer->is_frame;
  g_ptr_array_add(track->keys, key);
  g_hash_table_add(reader->used, (gpointer)layer);

  const GPtrArray *paths = g_hash_table_lookup(reader->paths, layer);
  for (guint i = 0; track->kind != IB_TRACK_STILL && i < paths->len; i++)
    add_path(reader, key, paths->pdata[i]);
  key->was_empty = ib_key_is_empty(key);
  return key;
}

/* Lists the imported frames between the previous key and this one. They are not keys, but this
 * frame may be drawn over them. */
static void add_underlays(const IbClassification *classes, const IbClassifiedLayer *frame,
                          IbKey *key) {
  guint index;
  g_ptr_array_find(classes->layers, frame, &index);
  while (index-- > 0) {
    const IbClassifiedLayer *below = ib_classified_layer(classes, index);
    if (below->is_frame && below->role == IB_ROLE_KEY)
      return;
    if (below->is_frame)
      g_array_prepend_val(key->underlays, below->layer->item.id);
  }
}

static void add_retouched_keys(const Reader *reader, IbTrack *track, int after) {
  for (guint i = 0; i < reader->classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(reader->classes, i);
    if (ib_classified_is_retouched(layer) && !ib_classified_is_whole_frame(layer) &&
        layer->key == after)
      add_layer_key(reader, track, layer);
  }
}

static IbTrack *add_track(const Reader *reader, IbTrackKind kind, guint level) {
  IbTrack *track = ib_track_new(kind, level);
  g_ptr_array_add(reader->scene->tracks, track);
  return track;
}

/* The index of the lowest of the layers (IbClassifiedLayer), or the number of all layers. */
static guint find_level(const Reader *reader, const GPtrArray *layers) {
  guint level = reader->classes->layers->len;
  for (guint i = 0; i < layers->len; i++)
    level = MIN(level, ((IbClassifiedLayer *)layers->pdata[i])->index);
  return level;
}

static void note_entry(const Reader *reader, const IbStatedTrack *stated, IbTrack *track) {
  if (stated && stated->entry)
    g_hash_table_insert(reader->entries, track, stated->entry);
}

/* `layers` are IbClassifiedLayer. */
static IbTrack *read_layer_track(const Reader *reader, const GPtrArray *layers) {
  IbTrack *track = add_track(reader, IB_TRACK_ART, find_level(reader, layers));
  gboolean leads = layers == reader->classes->lead;
  for (guint i = 0; i < layers->len; i++) {
    const IbClassifiedLayer *layer = layers->pdata[i];
    if (leads)
      add_retouched_keys(reader, track, (int)i - 1);
    IbKey *key = add_layer_key(reader, track, layer);
    if (layer->is_frame)
      add_underlays(reader->classes, layer, key);
  }
  if (leads)
    add_retouched_keys(reader, track, (int)layers->len - 1);
  note_entry(reader, ((IbClassifiedLayer *)layers->pdata[0])->stated, track);
  return track;
}

static gboolean is_piece(const IbClassifiedLayer *layer) {
  return layer && layer->role == IB_ROLE_KEY && !layer->stated &&
         !ib_classified_is_retouched(layer);
}

static gboolean keys_are_cameras(const IbClassification *classes) {
  for (guint i = 0; i < classes->paths->len; i++)
    if (ib_classified_path(classes, i)->path_key >= 0 && !ib_classified_path(classes, i)->stated &&
        g_strcmp0(ib_classified_path(classes, i)->part, "camera") != 0)
      return FALSE;
  return TRUE;
}

/* Adds key `number` of a track of paths. Paths that the figure's layers own go in the first key. */
static void add_path_key(const Reader *reader, IbTrack *track, int number) {
  IbKey *key = ib_key_new(0, NULL, 0);
  g_ptr_array_add(track->keys, key);
  for (guint i = 0; i < reader->classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(reader->classes, i);
    if (is_track_camera(reader, path) || path->stated)
      continue;
    if (path->path_key == number && !key->name)
      key->name = g_intern_string(path->path->item.name);
    if (path->owner ? number == 0 && track->pieces->len > 0 && is_piece(path->owner)
                    : path->path_key == number)
      add_path(reader, key, path);
  }
}

/* Reads the track whose keys are paths alone. If those are cameras, each key layer becomes a
 * separate track of one key. */
static IbTrack *read_path_keys(const Reader *reader) {
  const IbClassification *classes = reader->classes;
  IbTrack *track = ib_track_new(keys_are_cameras(classes) ? IB_TRACK_CAMERA : IB_TRACK_ART,
                                classes->layers->len);
  track->is_paths_only = TRUE;
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (is_piece(layer) && track->kind == IB_TRACK_CAMERA) {
      add_layer_key(reader, add_track(reader, IB_TRACK_ART, layer->index), layer);
    } else if (is_piece(layer)) {
      track->level = MIN(track->level, layer->index);
      g_array_append_val(track->pieces, layer->layer->item.id);
      g_hash_table_add(reader->used, (gpointer)layer);
    }
  }
  for (int k = 0; k < classes->n_path_keys; k++) {
    add_retouched_keys(reader, track, k - 1);
    add_path_key(reader, track, k);
  }
  add_retouched_keys(reader, track, classes->n_path_keys - 1);
  g_ptr_array_add(reader->scene->tracks, track);
  return track;
}

/* `paths` (IbClassifiedPath) are a key each. */
static IbTrack *read_path_track(const Reader *reader, const GPtrArray *paths, guint level) {
  gboolean is_camera = g_strcmp0(((IbClassifiedPath *)paths->pdata[0])->part, "camera") == 0;
  IbTrack *track = add_track(reader, is_camera ? IB_TRACK_CAMERA : IB_TRACK_ART, level);
  track->is_paths_only = TRUE;
  for (guint i = 0; i < paths->len; i++) {
    const IbClassifiedPath *path = paths->pdata[i];
    g_ptr_array_add(track->keys, ib_key_new(0, path->path->item.name, 0));
    add_path(reader, ib_track_key(track, i), path);
  }
  return track;
}

/* Its layers are the art of its first key. */
static void read_stated_paths(const Reader *reader, const IbStatedTrack *stated) {
  IbTrack *track = read_path_track(reader, stated->paths, find_level(reader, stated->layers));
  note_entry(reader, stated, track);
  for (guint i = 0; i < reader->classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(reader->classes, i);
    if (layer->stated != stated)
      continue;
    g_array_append_val(track->pieces, layer->layer->item.id);
    g_hash_table_add(reader->used, (gpointer)layer);
    const GPtrArray *paths = g_hash_table_lookup(reader->paths, layer);
    for (guint p = 0; p < paths->len; p++)
      add_path(reader, ib_track_key(track, 0), paths->pdata[p]);
  }
}

/* The lowest stack index at which a series or a figure ends, or else the number of layers. */
static guint find_first_end(const Reader *reader) {
  const IbClassification *classes = reader->classes;
  guint end = classes->layers->len;
  for (guint t = 0; t < classes->tracks->len; t++) {
    const GPtrArray *layers = classes->tracks->pdata[t];
    end = MIN(end, MAX(((IbClassifiedLayer *)layers->pdata[0])->index,
                       ((IbClassifiedLayer *)layers->pdata[layers->len - 1])->index));
  }
  for (guint t = 0; t < classes->stated->len; t++) {
    const IbStatedTrack *stated = classes->stated->pdata[t];
    if (stated->paths->len > 0)
      end = MIN(end, find_level(reader, stated->layers));
  }
  for (guint i = classes->layers->len; classes->n_path_keys > 0 && i-- > 0;)
    if (is_piece(ib_classified_layer(classes, i)))
      return MIN(end, i);
  return end;
}

static int compare_levels(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbTrack *const *)a)->level, (*(IbTrack *const *)b)->level);
}

/* Adds the still tracks, and sorts all tracks by their lowest layers. The exception is a still that
 * lies below the last key of every series: it goes behind all that moves, even if some keys are
 * under it in the stack. */
static void read_stills(const Reader *reader) {
  g_autoptr(GPtrArray) behind = g_ptr_array_new();
  guint first_end = find_first_end(reader);
  for (guint i = 0; i < reader->classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(reader->classes, i);
    if (layer->role != IB_ROLE_STILL ||
        !(ib_classified_is_painted(layer) || ib_layer_is_adjustment(layer->layer)))
      continue;
    IbTrack *track = ib_track_new(IB_TRACK_STILL, layer->index);
    add_layer_key(reader, track, layer);
    g_ptr_array_add(layer->index < first_end ? behind : reader->scene->tracks, track);
  }
  g_ptr_array_sort(reader->scene->tracks, compare_levels);
  for (guint i = 0; i < behind->len; i++)
    g_ptr_array_insert(reader->scene->tracks, (int)i, behind->pdata[i]);
}

static gboolean says_rest(const char *name) {
  return name && ib_tags_parse(name).is_rest;
}

/* The key's name or that of its bones, whichever has the tag "(rest)"; or NULL. */
static const char *find_rest_tag(const IbKey *key) {
  const char *bones = ib_key_bones(key) ? ib_key_bones(key)->name : NULL;
  return says_rest(key->name) ? key->name : says_rest(bones) ? bones : NULL;
}

/* The layers that paths pose are the art of the first pose, so a tag on one stands for that. */
static gboolean has_rest_piece(const IbScene *scene, const IbTrack *track) {
  for (guint i = 0; i < track->pieces->len; i++)
    if (says_rest(ib_snapshot_item(scene->image, g_array_index(track->pieces, int, i))->name))
      return TRUE;
  return FALSE;
}

static void take_rest(IbScene *scene, IbTrack *track) {
  if (track->kind != IB_TRACK_ART || track->keys->len < 2)
    return;
  const char *taken = NULL;
  for (guint k = 0; k < track->keys->len; k++) {
    const char *name = find_rest_tag(ib_track_key(track, k));
    if (name && taken) {
      ib_warn(scene->warnings,
              _("“%s” plays as a key, since “%s” is already the figure's rest pose. Take “(rest)” "
                "out of one of these names."),
              name, taken);
    } else if (name && ib_key_bones(ib_track_key(track, k))) {
      track->rest = g_ptr_array_steal_index(track->keys, k--);
      taken = name;
    } else if (name) {
      ib_warn(
          scene->warnings,
          _("“%s” plays as a key, since a figure has one rest pose, and that needs bones. Name a "
            "“bones” path after it, or take “(rest)” out of its name."),
          name);
    }
  }
  if (!taken && has_rest_piece(scene, track) && ib_key_bones(ib_track_key(track, 0)))
    track->rest = g_ptr_array_steal_index(track->keys, 0);
}

static void list_made(IbScene *scene, const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++)
    if (((IbItem *)items->pdata[i])->origin == IB_ORIGIN_MADE)
      ib_scene_add_other(scene, ((IbItem *)items->pdata[i])->id, IB_ROLE_UNDECIDED);
}

static void list_others(const Reader *reader) {
  const IbClassification *classes = reader->classes;
  list_made(reader->scene, classes->snapshot->layers);
  list_made(reader->scene, classes->snapshot->paths);
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    gboolean is_blank = !ib_classified_is_painted(layer) && !layer->owns_paths;
    if (ib_classified_is_whole_frame(layer))
      g_array_append_vals(reader->scene->retouched,
                          &(IbRetouchedFrame){layer->layer->item.id, layer->layer->made_time}, 1);
    if (!g_hash_table_contains(reader->used, layer))
      ib_scene_add_other(reader->scene, layer->layer->item.id,
                         is_blank ? IB_ROLE_UNDECIDED : layer->role);
  }
  for (guint i = 0; i < classes->paths->len; i++)
    if (!g_hash_table_contains(reader->used, ib_classified_path(classes, i)))
      ib_scene_add_other(reader->scene, ib_classified_path(classes, i)->path->item.id,
                         IB_ROLE_UNDECIDED);
}

IbTrack *ib_read_tracks(IbScene *scene, const IbClassification *classes) {
  g_autoptr(GHashTable) paths =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
  Reader reader = {scene, classes, paths, used, entries};
  list_owned_paths(&reader);

  IbTrack *lead = classes->n_path_keys > 0 ? read_path_keys(&reader) : NULL;
  for (guint t = 0; t < classes->tracks->len; t++) {
    IbTrack *track = read_layer_track(&reader, classes->tracks->pdata[t]);
    lead = classes->tracks->pdata[t] == classes->lead ? track : lead;
  }
  if (!lead) {
    g_autoptr(IbTrack) retouched = ib_track_new(IB_TRACK_ART, classes->layers->len);
    add_retouched_keys(&reader, retouched, -1);
    if (retouched->keys->len > 0)
      g_ptr_array_add(scene->tracks, lead = g_steal_pointer(&retouched));
  }
  for (guint t = 0; t < classes->stated->len; t++)
    if (((IbStatedTrack *)classes->stated->pdata[t])->paths->len > 0)
      read_stated_paths(&reader, classes->stated->pdata[t]);
  if (classes->cameras->len > 0)
    read_path_track(&reader, classes->cameras, classes->layers->len)->uses_lead_times = TRUE;
  for (guint t = 0; t < scene->tracks->len; t++)
    take_rest(scene, ib_scene_track(scene, t));
  read_stills(&reader);
  list_others(&reader);
  ib_read_playback(scene, entries);
  return ib_scene_is_stated(scene) ? ib_scene_lead(scene) : lead;
}
