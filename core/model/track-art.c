/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/track-art.h"

#include "core/geom/measure.h"

/* A section of a gap with less than this share of its motion is linear, as normalising its easing
 * would divide by almost zero. */
#define MIN_MOTION 0.01

double ib_gap_ease(const IbGapSettings *gap, double share) {
  if (gap->easing == IB_EASING_HOLD || (gap->from == 0 && gap->to == 1))
    return ib_gap_ease_whole(gap, share);
  double start = ib_gap_ease_whole(gap, gap->from),
         motion = ib_gap_ease_whole(gap, gap->to) - start;
  if (share >= 1 || fabs(motion) < MIN_MOTION)
    return share;
  return (ib_gap_ease_whole(gap, gap->from + share * (gap->to - gap->from)) - start) / motion;
}

static void clear_picture(gpointer picture) {
  ib_pixels_unref(((IbPicture *)picture)->pixels);
}

static void clear_cel(gpointer cel) {
  clear_picture(&((IbCel *)cel)->picture);
}

static void clear_piece(gpointer piece) {
  clear_picture(&((IbPiece *)piece)->picture);
}

static void free_key(gpointer data) {
  IbKeyArt *key = data;
  g_ptr_array_unref(key->paths);
  g_ptr_array_unref(key->strokes);
  ib_line_free(key->route);
  g_array_unref(key->pins);
  clear_picture(&key->picture);
  clear_picture(&key->paper);
  ib_pixels_unref(key->marks);
  g_array_unref(key->cels);
  g_clear_pointer(&key->mask, ib_texture_free);
  g_array_unref(key->pieces);
  g_free(key);
}

IbTrackArt *ib_track_art_new(IbSnapshot *snapshot, const IbSettings *settings) {
  IbTrackArt *art = g_new0(IbTrackArt, 1);
  art->snapshot = ib_snapshot_ref(snapshot);
  art->settings = *settings;
  art->keys = g_ptr_array_new_with_free_func(free_key);
  art->papers = ib_pictures_new();
  art->forced_pairs = g_array_new(FALSE, FALSE, sizeof(IbForcedPair));
  art->held_parts = g_hash_table_new(NULL, NULL);
  art->attachments = g_array_new(FALSE, FALSE, sizeof(IbAttachedPiece));
  art->bone_depths = g_array_new(FALSE, FALSE, sizeof(IbBoneDepth));
  art->weight_dabs = g_array_new(FALSE, FALSE, sizeof(IbWeightDab));
  return art;
}

void ib_track_art_free(IbTrackArt *art) {
  g_ptr_array_unref(art->keys);
  g_free(art->times);
  g_array_unref(art->papers);
  g_array_unref(art->forced_pairs);
  g_hash_table_unref(art->held_parts);
  g_clear_pointer(&art->rest, free_key);
  g_array_unref(art->attachments);
  g_array_unref(art->bone_depths);
  g_array_unref(art->weight_dabs);
  ib_snapshot_unref(art->snapshot);
  g_free(art);
}

IbKeyArt *ib_art_add_key(IbTrackArt *art, const IbItem *item, const IbLayer *layer) {
  IbKeyArt *key = g_new0(IbKeyArt, 1);
  key->item = item;
  key->layer = layer;
  key->fade = 1;
  key->paths = g_ptr_array_new();
  key->strokes = g_ptr_array_new_with_free_func((GDestroyNotify)ib_stroke_free);
  key->pins = g_array_new(FALSE, FALSE, sizeof(IbJoint));
  key->route_part[1] = 1;
  key->picture.opacity = 1;
  key->cels = g_array_new(FALSE, FALSE, sizeof(IbCel));
  g_array_set_clear_func(key->cels, clear_cel);
  key->pieces = g_array_new(FALSE, FALSE, sizeof(IbPiece));
  g_array_set_clear_func(key->pieces, clear_piece);
  key->shows = key->drawn_on = key;
  key->drawn_map = ib_affine_identity();
  key->gap = (IbGapSettings){-1, art->settings.inbetweens, art->settings.easing,
                             art->settings.turns, .to = 1};
  g_ptr_array_add(art->keys, key);
  return key;
}

const IbKeyArt *ib_art_first_pose(const IbTrackArt *art) {
  const IbKeyArt *key = art->rest;
  for (guint k = 0; !key || !key->bones; k++)
    key = ib_art_key(art, k);
  return key;
}

double ib_art_time_at(const IbTrackArt *art, double position) {
  guint gap = (guint)CLAMP(position, 0, ib_art_gaps(art) - 1);
  double share = CLAMP(position - gap, 0, 1);
  return (1 - share) * art->times[gap] + share * art->times[gap + 1];
}

double ib_art_position_at(const IbTrackArt *art, double time) {
  guint gap = ib_bracket(art->times, ib_art_gaps(art) + 1, time + IB_TIME_EPSILON);
  if (time < art->times[gap] + IB_TIME_EPSILON)
    return gap;
  if (time > art->times[gap + 1] - IB_TIME_EPSILON)
    return gap + 1;
  return gap + (time - art->times[gap]) / (art->times[gap + 1] - art->times[gap]);
}

int ib_art_key_index(const IbTrackArt *art, double time) {
  guint k = (guint)ib_art_position_at(art, time);
  return k < art->keys->len && fabs(art->times[k] - time) < IB_TIME_EPSILON ? (int)k : -1;
}
