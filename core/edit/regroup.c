/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/regroup.h"

#include <glib/gi18n-lib.h>

#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "core/names/names.h"

/* The shares of a figure's height, from its top, between which its first bone is put. */
#define HIPS 0.55f
#define NECK 0.3f

gboolean ib_track_is_loose(const IbTrack *track) {
  for (guint k = 0; k < track->keys->len; k++) {
    const IbKey *key = ib_track_key(track, k);
    if (key->layer <= 0 || key->paths->len > 0 || !key->picture.pixels || key->is_retouched ||
        key->is_imported)
      return FALSE;
  }
  return !ib_track_is_placed(track) && !track->rest && track->breakdowns->len == 0;
}

/* As a track's `level`. */
static guint level_of(const IbSnapshot *image, int layer) {
  guint level = 0;
  for (guint i = 0; ((IbItem *)image->layers->pdata[i])->id != layer; i++)
    level += ((IbItem *)image->layers->pdata[i])->origin != IB_ORIGIN_MADE;
  return level;
}

static IbTrack *insert_track(IbScene *scene, IbTrackKind kind, int lowest_layer) {
  IbTrack *track = ib_track_new(kind, level_of(scene->image, lowest_layer));
  guint index = scene->tracks->len;
  while (index > 0 && ib_scene_track(scene, index - 1)->level > track->level)
    index--;
  g_ptr_array_insert(scene->tracks, (int)index, track);
  track->is_edited = kind != IB_TRACK_STILL;
  return scene->active = track;
}

static IbKey *add_layer_key(const IbScene *scene, int id, double time) {
  const IbLayer *layer = ib_snapshot_layer(scene->image, id);
  IbKey *key = ib_key_new(id, layer->item.name, time);
  key->picture = layer->picture;
  ib_pixels_ref(key->picture.pixels);
  g_ptr_array_add(scene->active->keys, key);
  return key;
}

/* What rode on the track is let go. */
static void remove_track(IbScene *scene, IbTrack *track) {
  for (guint t = 0; t < scene->tracks->len; t++)
    for (guint i = 0; i < ib_scene_track(scene, t)->parents->len; i++)
      if (ib_track_parent(ib_scene_track(scene, t), i)->track == track->id)
        ib_track_parent(ib_scene_track(scene, t), i)->track = 0;
  g_ptr_array_remove(scene->tracks, track);
}

/* The nearest track of art behind the one at that index, or else in front of it; or NULL. */
static const IbTrack *find_successor(const IbScene *scene, guint index) {
  const IbTrack *found = NULL;
  for (guint t = 0; t < scene->tracks->len; t++)
    if (t != index && ib_scene_track(scene, t)->kind != IB_TRACK_CAMERA && (t < index || !found))
      found = ib_scene_track(scene, t);
  return found;
}

void ib_scene_delete_track(IbScene *scene) {
  IbTrack *track = scene->active;
  const IbTrack *next = find_successor(scene, ib_scene_track_index(scene, track->id));
  /* The others may have taken their times from it, or be guessed to be something else without it.
   */
  ib_scene_state_moving_tracks(scene);
  for (guint i = 0; i < track->transforms->len; i++)
    ib_scene_drop_route(scene, ib_track_transform(track, i));
  g_autoptr(GArray) items = ib_track_items(track);
  g_array_append_vals(scene->deleted, items->data, items->len);
  double wait = ib_scene_wait(scene);
  scene->active = NULL;
  remove_track(scene, track);
  if (next) {
    ib_scene_select_track(scene, next->id);
  } else {
    ib_scene_add_track(scene);
    ib_scene_add_key(scene, NULL, wait);
  }
}

void ib_scene_split_track(IbScene *scene) {
  IbTrack *old = scene->active;
  for (guint k = 0; k < old->keys->len; k++) {
    int layer = ib_track_key(old, k)->layer;
    gboolean is_needed = k + 1 == old->keys->len && scene->active == old;
    if (ib_snapshot_layer(scene->image, layer)->visible || is_needed) {
      insert_track(scene, IB_TRACK_STILL, layer);
      add_layer_key(scene, layer, 0);
    } else {
      ib_scene_add_other(scene, layer, IB_ROLE_IGNORED);
    }
  }
  remove_track(scene, old);
}

/* A new set of the tracks' layers, from the back; NULL on failure. */
static GArray *list_layers(const IbScene *scene, const GArray *tracks, GError **error) {
  g_autoptr(GArray) layers = ib_ids_new();
  for (guint t = 0; t < tracks->len; t++) {
    const IbTrack *track = ib_scene_find_track(scene, g_array_index(tracks, int, t));
    g_autofree char *label = ib_track_label(track);
    if (!ib_track_is_loose(track)) {
      ib_fail(error, IB_ERROR_INPUT,
              _("“%s” has strokes, bones or transforms of its own. Select only tracks that are "
                "plain layers."),
              label);
      return NULL;
    }
  }
  for (guint i = 0; i < scene->image->layers->len; i++) {
    int id = ((IbItem *)scene->image->layers->pdata[i])->id;
    const IbTrack *owner = ib_scene_find_owner(scene, id);
    if (owner && ib_ids_have(tracks, owner->id))
      ib_ids_add(layers, id);
  }
  if (layers->len >= 2)
    return g_steal_pointer(&layers);
  ib_fail(error, IB_ERROR_INPUT,
          _("This needs two layers or more. Ctrl+click the names of their tracks first."));
  return NULL;
}

/* Takes the layers out of their tracks, and out of the scene's others. */
static void release_layers(IbScene *scene, const GArray *layers) {
  for (guint t = scene->tracks->len; t-- > 0;)
    if (ib_ids_have(layers, ib_track_key(ib_scene_track(scene, t), 0)->layer))
      remove_track(scene, ib_scene_track(scene, t));
  for (guint i = scene->others->len; i-- > 0;)
    if (ib_ids_have(layers, g_array_index(scene->others, IbOtherItem, i).id))
      g_array_remove_index(scene->others, i);
}

gboolean ib_scene_join_tracks(IbScene *scene, const GArray *tracks, GError **error) {
  g_autoptr(GArray) layers = list_layers(scene, tracks, error);
  if (!layers)
    return FALSE;
  ib_scene_select_track(scene, g_array_index(tracks, int, 0));
  double time = ib_scene_wait(scene);
  release_layers(scene, layers);
  insert_track(scene, IB_TRACK_ART, g_array_index(layers, int, 0));
  for (guint i = 0; i < layers->len; i++)
    time += ib_scene_default_gap(scene, add_layer_key(scene, g_array_index(layers, int, i), time));
  /* A still that lies between the keys is read as behind them all. */
  guint top = level_of(scene->image, g_array_index(layers, int, layers->len - 1));
  guint index = ib_scene_track_index(scene, scene->active->id);
  for (guint t = index + 1; t < scene->tracks->len; t++)
    if (ib_scene_track(scene, t)->kind == IB_TRACK_STILL && ib_scene_track(scene, t)->level < top)
      g_ptr_array_insert(scene->tracks, (int)index++, g_ptr_array_steal_index(scene->tracks, t));
  ib_scene_state_tracks(scene);
  return TRUE;
}

static IbCurve *new_stand_in(const IbScene *scene) {
  IbRect bounds = {0};
  for (guint i = 0; i < scene->active->pieces->len; i++) {
    const IbPixels *pixels =
        ib_snapshot_layer(scene->image, g_array_index(scene->active->pieces, int, i))
            ->picture.pixels;
    bounds = pixels ? ib_rect_union(bounds, pixels->rect) : bounds;
  }
  float x = ib_rect_centre(bounds).x;
  IbPoint joints[] = {ib_point(x, bounds.y + ceilf(HIPS * bounds.height)),
                      ib_point(x, bounds.y + floorf(NECK * bounds.height))};
  g_autoptr(IbLine) line = ib_line_new(joints, G_N_ELEMENTS(joints), FALSE);
  return ib_curve_from_line(line);
}

gboolean ib_scene_has_stand_in(const IbScene *scene) {
  const IbKeyPath *bones = ib_track_first_bones(scene->active);
  if (!bones || bones->strokes->len != 1 || scene->active->pieces->len == 0 ||
      ib_scene_n_keys(scene) > 1 || scene->active->rest)
    return FALSE;
  g_autoptr(IbCurve) stand_in = new_stand_in(scene);
  const IbCurve *chain = ib_stroke_curve(ib_path_stroke(bones, 0));
  return chain->n == 2 && glms_vec2_eqv(chain->nodes[0].anchor, stand_in->nodes[0].anchor) &&
         glms_vec2_eqv(chain->nodes[1].anchor, stand_in->nodes[1].anchor);
}

/* `pieces` (int, from the back) are in no track but a loose one, and `shown` show at first. */
static void add_figure(IbScene *scene, const GArray *pieces, const GArray *shown) {
  double wait = ib_scene_wait(scene);
  release_layers(scene, pieces);
  IbTrack *track = insert_track(scene, IB_TRACK_ART, g_array_index(pieces, int, 0));
  /* Translators: the name of a track that is made of several layers. Use no colon or brackets. */
  const char *name = ib_scene_free_track_name(scene, _("figure"));
  g_autofree char *path = ib_name_for_path(name, "bones");
  track->is_paths_only = TRUE;
  g_array_append_vals(track->pieces, pieces->data, pieces->len);
  IbKey *key = ib_scene_add_key(scene, ib_scene_free_name(scene, path), wait);
  g_autoptr(IbCurve) stand_in = new_stand_in(scene);
  ib_path_add_stroke(ib_key_add_path(key, -1, "bones"), stand_in);
  key->pieces = shown->len < pieces->len ? g_array_copy((GArray *)shown) : NULL;
  ib_scene_state_tracks(scene);
  track->name = name;
}

static gboolean is_spare(const IbScene *scene, const IbLayer *layer) {
  for (guint i = 0; i < scene->others->len; i++) {
    IbOtherItem other = g_array_index(scene->others, IbOtherItem, i);
    if (other.id == layer->item.id)
      return !other.is_set_aside && !layer->visible && layer->picture.pixels &&
             layer->item.origin == IB_ORIGIN_USER &&
             ib_tags_parse(layer->item.name).role != IB_ROLE_IGNORED;
  }
  return FALSE;
}

gboolean ib_scene_make_figure(IbScene *scene, const GArray *tracks, GError **error) {
  g_autoptr(GArray) layers = list_layers(scene, tracks, error);
  if (!layers)
    return FALSE;
  g_autoptr(GArray) pieces = ib_ids_new();
  g_autoptr(GArray) shown = ib_ids_new();
  gboolean follows_piece = FALSE;
  for (guint i = 0; i < scene->image->layers->len; i++) {
    const IbLayer *layer = scene->image->layers->pdata[i];
    follows_piece =
        ib_ids_have(layers, layer->item.id) || (follows_piece && is_spare(scene, layer));
    if (follows_piece)
      ib_ids_add(pieces, layer->item.id);
    if (follows_piece && layer->visible)
      ib_ids_add(shown, layer->item.id);
  }
  ib_scene_select_track(scene, g_array_index(tracks, int, 0));
  add_figure(scene, pieces, shown->len > 0 ? shown : pieces);
  return TRUE;
}
