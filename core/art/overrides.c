/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/overrides.h"

/* A stroke of the art, and the index of its key. */
typedef struct {
  const IbStroke *stroke;
  guint key;
} Located;

static void index_paths(GHashTable *paths, const IbTrack *track) {
  g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
  for (guint k = 0; k < keys->len; k++) {
    const IbKey *key = keys->pdata[k];
    for (guint i = 0; i < key->paths->len; i++)
      g_hash_table_insert(paths, GINT_TO_POINTER(ib_key_path(key, i)->id), ib_key_path(key, i));
  }
}

static void restyle(IbKeyArt *key, IbStroke *stroke, const IbKeyStroke *own) {
  ib_style_assign(&stroke->style, &own->style,
                  stroke->line->closed ? own->given : own->given & ~IB_GIVES_FILL);
  if (own->pressure) {
    g_clear_pointer(&stroke->pressure, g_array_unref);
    stroke->pressure = ib_stroke_get_pressure(own);
  }
  key->picture_is_strokes &= !own->given && !own->pressure;
}

static void add_pairs(IbTrackArt *art, const IbTrack *track, GHashTable *strokes) {
  for (guint i = 0; i < track->pairs->len; i++) {
    IbStrokePair pair = g_array_index(track->pairs, IbStrokePair, i);
    const Located *from = g_hash_table_lookup(strokes, GINT_TO_POINTER(pair.from)),
                  *to = g_hash_table_lookup(strokes, GINT_TO_POINTER(pair.to));
    if ((pair.from && !from) || (pair.to && !to) || (!from && !to) ||
        (from && to && from->key == to->key))
      continue;
    /* A pair survives when its keys are reordered. It is turned to run forwards, except in a cycle,
     * where a later key can lead to an earlier one. */
    gboolean swaps = from && to && from->key > to->key && art->settings.loop != IB_LOOP_CYCLE;
    const IbStroke *ends[] = {from ? from->stroke : NULL, to ? to->stroke : NULL};
    g_array_append_vals(art->forced_pairs,
                        &(IbForcedPair){ends[swaps], ends[!swaps], pair.direction}, 1);
  }
}

static void apply_to_strokes(IbTrackArt *art, const IbTrack *track, const IbTrack *lead) {
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  index_paths(paths, track);
  if (lead != track && lead->breakdowns->len > 0)
    index_paths(paths, lead);
  g_autoptr(GHashTable) strokes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  for (guint k = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    for (guint i = 0; i < key->strokes->len; i++) {
      IbStroke *stroke = key->strokes->pdata[i];
      const IbKeyStroke *own = ib_path_stroke(
          g_hash_table_lookup(paths, GINT_TO_POINTER(stroke->path->item.id)), stroke->index);
      restyle(key, stroke, own);
      if (track->pairs->len > 0)
        g_hash_table_insert(strokes, GINT_TO_POINTER(own->id),
                            g_memdup2(&(Located){stroke, k}, sizeof(Located)));
    }
  }
  add_pairs(art, track, strokes);
}

static IbKeyArt *find_key(const IbTrackArt *art, const IbKey *own) {
  guint k = 0;
  while (ib_art_key(art, k)->id != own->id)
    k++;
  return ib_art_key(art, k);
}

/* An edit may have taken away the joint that a value or a pin was for. */
static void add_bone_values(IbTrackArt *art, const IbTrack *track, const IbKey *first) {
  const IbPath *path = find_key(art, first)->bones;
  for (guint i = 0; i < track->depths->len; i++) {
    IbBoneValue depth = g_array_index(track->depths, IbBoneValue, i);
    IbBoneDepth added = {{path, depth.bone.chain, depth.bone.anchor}, depth.value};
    if (ib_path_has_joint(ib_key_bones(first), depth.bone, TRUE))
      g_array_append_val(art->bone_depths, added);
  }
  for (guint i = 0; i < track->dabs->len; i++) {
    IbBoneValue dab = g_array_index(track->dabs, IbBoneValue, i);
    IbWeightDab added = {
        {path, dab.bone.chain, dab.bone.anchor}, dab.centre, dab.radius, dab.value};
    if (ib_path_has_joint(ib_key_bones(first), dab.bone, TRUE))
      g_array_append_val(art->weight_dabs, added);
  }
}

static void add_pins(const IbTrackArt *art, const IbKey *own) {
  for (guint i = 0; i < own->pins->len; i++) {
    IbJointIndex pin = g_array_index(own->pins, IbJointIndex, i);
    IbKeyArt *key = find_key(art, own);
    if (ib_path_has_joint(ib_key_bones(own), pin, FALSE))
      g_array_append_vals(key->pins, &(IbJoint){key->bones, pin.chain, pin.anchor}, 1);
  }
}

void ib_apply_overrides(IbTrackArt *art, const IbTrack *track, const IbTrack *lead) {
  apply_to_strokes(art, track, lead);
  for (guint i = 0; i < track->held_layers->len; i++)
    g_hash_table_add(art->held_parts,
                     GUINT_TO_POINTER(g_array_index(track->held_layers, GQuark, i)));
  const IbKeyPath *first_bones = ib_track_first_bones(track);
  g_array_append_vals(art->attachments, track->attachments->data, track->attachments->len);
  if (track->rest)
    add_bone_values(art, track, track->rest);
  for (guint k = 0; k < track->keys->len; k++) {
    const IbKey *key = ib_track_key(track, k);
    for (guint i = 0; i < key->paths->len; i++)
      if (ib_key_path(key, i)->is_held)
        g_hash_table_add(art->held_parts, GUINT_TO_POINTER(ib_key_path(key, i)->part));
    add_pins(art, key);
    if (first_bones && ib_key_bones(key) == first_bones)
      add_bone_values(art, track, key);
  }
}
