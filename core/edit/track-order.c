/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/track-order.h"

#include "core/edit/tracks.h"
#include "core/geom/order.h"

static gboolean is_in_stack(const IbTrack *track) {
  return !track->is_paths_only || track->pieces->len > 0;
}

/* The index of the track that the active one would pass, or -1. */
static int find_neighbor(const IbScene *scene, int step) {
  int index = (int)ib_scene_track_index(scene, scene->active->id);
  for (index += step; index >= 0 && index < (int)scene->tracks->len; index += step)
    if (is_in_stack(ib_scene_track(scene, index)))
      return index;
  return -1;
}

gboolean ib_scene_can_restack(const IbScene *scene, int step) {
  return is_in_stack(scene->active) && find_neighbor(scene, step) >= 0;
}

/* A new table from the id of each item that is in a track to that IbTrack. */
static GHashTable *map_owners(const IbScene *scene) {
  GHashTable *owners = g_hash_table_new(NULL, NULL);
  for (guint t = 0; t < scene->tracks->len; t++) {
    IbTrack *track = ib_scene_track(scene, t);
    g_autoptr(GArray) items = ib_track_items(track);
    for (guint i = 0; i < items->len; i++)
      g_hash_table_insert(owners, GINT_TO_POINTER(g_array_index(items, int, i)), track);
  }
  return owners;
}

/* Copies the layers that go with the track, or for NULL those under all tracks. Returns how many of
 * them count as a level. */
static guint copy_layers(IbSnapshot *image, const IbSnapshot *source, GHashTable *owners,
                         const IbTrack *track) {
  const IbTrack *carrier = NULL;
  guint levels = 0;
  for (guint i = 0; i < source->layers->len; i++) {
    const IbLayer *layer = source->layers->pdata[i];
    const IbTrack *owner = g_hash_table_lookup(owners, GINT_TO_POINTER(layer->item.id));
    carrier = owner ? owner : carrier;
    if (carrier != track || layer->item.id < 0)
      continue;
    ib_snapshot_copy_layer(image, NULL, layer, layer->item.name);
    levels += layer->item.origin != IB_ORIGIN_MADE;
  }
  return levels;
}

/* Gives the scene an image whose layers are in the order of its tracks. A track whose layers are
 * all new gets a placeholder, which Save replaces with them as it does the layer of a deleted key.
 */
static void restack_image(IbScene *scene) {
  g_autoptr(IbSnapshot) source = scene->image;
  g_autoptr(GHashTable) owners = map_owners(scene);
  scene->image = ib_snapshot_copy_without_layers(source);
  guint level = copy_layers(scene->image, source, owners, NULL);
  for (guint t = 0; t < scene->tracks->len; t++) {
    IbTrack *track = ib_scene_track(scene, t);
    if (!is_in_stack(track))
      continue;
    guint levels = copy_layers(scene->image, source, owners, track);
    if (levels == 0)
      ib_snapshot_add_layer(scene->image, NULL, ib_new_id(), "");
    track->level = level;
    level += MAX(levels, 1);
  }
  for (guint t = 0; t < scene->tracks->len; t++)
    if (!is_in_stack(ib_scene_track(scene, t)))
      ib_scene_track(scene, t)->level = level;
}

static int lower_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbTrack *const *)a)->level, (*(IbTrack *const *)b)->level);
}

void ib_scene_order_tracks(IbScene *scene, const GArray *ids) {
  g_autoptr(GPtrArray) listed = g_ptr_array_new();
  for (guint i = 0; i < ids->len; i++) {
    IbTrack *track = ib_scene_find_track(scene, g_array_index(ids, int, i));
    if (is_in_stack(track))
      g_ptr_array_add(listed, track);
  }
  gboolean is_in_order = TRUE;
  for (guint i = 1; i < listed->len; i++)
    is_in_order &= ib_scene_track_index(scene, ((IbTrack *)listed->pdata[i - 1])->id) <
                   ib_scene_track_index(scene, ((IbTrack *)listed->pdata[i])->id);
  if (is_in_order)
    return;

  int active = scene->active->id;
  ib_scene_state_moving_tracks(scene);
  ib_scene_select_track(scene, active);
  for (guint t = 0, next = 0; t < scene->tracks->len; t++)
    if (g_ptr_array_find(listed, scene->tracks->pdata[t], NULL))
      scene->tracks->pdata[t] = listed->pdata[next++];
  restack_image(scene);
  g_ptr_array_sort(scene->tracks, lower_first);
}

void ib_scene_restack_track(IbScene *scene, int step) {
  int own = scene->active->id, other = ib_scene_track(scene, find_neighbor(scene, step))->id;
  g_autoptr(GArray) ids = ib_ids_new();
  ib_ids_add(ids, step > 0 ? other : own);
  ib_ids_add(ids, step > 0 ? own : other);
  ib_scene_order_tracks(scene, ids);
}
