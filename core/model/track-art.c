/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/track-art.h"

/* The least share of a gap's motion that a piece of it can be scaled up from. */
#define LEAST_MOTION 0.01

double ib_gap_ease(const IbGapSettings *gap, double share) {
  if (gap->easing == IB_EASING_HOLD || (gap->from == 0 && gap->to == 1))
    return ib_ease(gap->easing, share);
  double start = ib_ease(gap->easing, gap->from), motion = ib_ease(gap->easing, gap->to) - start;
  if (share >= 1 || fabs(motion) < LEAST_MOTION)
    return share;
  return (ib_ease(gap->easing, gap->from + share * (gap->to - gap->from)) - start) / motion;
}

static void clear_picture(gpointer picture) {
  ib_pixels_unref(((IbPicture *)picture)->pixels);
}

static void clear_cel(gpointer cel) {
  clear_picture(&((IbCel *)cel)->picture);
}

static GArray *new_pictures(void) {
  GArray *pictures = g_array_new(FALSE, FALSE, sizeof(IbPicture));
  g_array_set_clear_func(pictures, clear_picture);
  return pictures;
}

static void free_key(gpointer data) {
  IbKeyArt *key = data;
  g_ptr_array_unref(key->layers);
  g_ptr_array_unref(key->paths);
  g_ptr_array_unref(key->strokes);
  ib_line_free(key->route);
  g_array_unref(key->pins);
  clear_picture(&key->picture);
  clear_picture(&key->paper);
  g_array_unref(key->cels);
  g_array_unref(key->pieces);
  g_free(key);
}

IbTrackArt *ib_track_art_new(IbSnapshot *snapshot, const IbSettings *settings) {
  IbTrackArt *art = g_new0(IbTrackArt, 1);
  art->snapshot = ib_snapshot_ref(snapshot);
  art->settings = *settings;
  art->keys = g_ptr_array_new_with_free_func(free_key);
  art->behind = new_pictures();
  art->front = new_pictures();
  art->strokes_depth = G_MAXDOUBLE;
  art->forced_pairs = g_array_new(FALSE, FALSE, sizeof(IbForcedPair));
  art->held_parts = g_hash_table_new(NULL, NULL);
  art->bone_depths = g_array_new(FALSE, FALSE, sizeof(IbBoneDepth));
  art->weight_dabs = g_array_new(FALSE, FALSE, sizeof(IbWeightDab));
  return art;
}

void ib_track_art_free(IbTrackArt *art) {
  g_ptr_array_unref(art->keys);
  g_array_unref(art->behind);
  g_array_unref(art->front);
  g_array_unref(art->forced_pairs);
  g_hash_table_unref(art->held_parts);
  g_array_unref(art->bone_depths);
  g_array_unref(art->weight_dabs);
  ib_snapshot_unref(art->snapshot);
  g_free(art);
}

IbKeyArt *ib_art_add_key(IbTrackArt *art, const IbItem *item, const IbLayer *layer) {
  IbKeyArt *key = g_new0(IbKeyArt, 1);
  key->item = item;
  key->layer = layer;
  key->layers = g_ptr_array_new();
  key->paths = g_ptr_array_new();
  key->strokes = g_ptr_array_new_with_free_func((GDestroyNotify)ib_stroke_free);
  key->pins = g_array_new(FALSE, FALSE, sizeof(IbJoint));
  key->picture.opacity = 1;
  key->cels = g_array_new(FALSE, FALSE, sizeof(IbCel));
  g_array_set_clear_func(key->cels, clear_cel);
  key->pieces = new_pictures();
  key->gap = (IbGapSettings){
      -1, art->settings.inbetweens, art->settings.easing, art->settings.turns, 0, 1};
  g_ptr_array_add(art->keys, key);
  return key;
}

static gboolean are_same_pictures(const GArray *these, const GArray *those) {
  gboolean same = these->len == those->len;
  for (guint i = 0; same && i < these->len; i++) {
    IbPicture a = g_array_index(these, IbPicture, i), b = g_array_index(those, IbPicture, i);
    same = a.opacity == b.opacity && a.blend == b.blend &&
           (a.pixels == b.pixels || ib_pixels_equal(a.pixels, b.pixels));
  }
  return same;
}

gboolean ib_arts_share_stills(const IbTrackArt *a, const IbTrackArt *b) {
  return ib_color_miss2(a->settings.background_color, b->settings.background_color) == 0 &&
         are_same_pictures(a->behind, b->behind) && are_same_pictures(a->front, b->front);
}

gboolean ib_art_has_camera(const IbTrackArt *art) {
  for (guint k = 0; k < art->keys->len; k++)
    if (ib_art_key(art, k)->camera)
      return TRUE;
  return FALSE;
}

static gboolean holds(const IbTrackArt *art, guint gap) {
  return gap < ib_art_gaps(art) && ib_art_key(art, gap)->gap.easing == IB_EASING_HOLD;
}

gboolean ib_art_stops_at(const IbTrackArt *art, guint key) {
  guint last = art->keys->len - 1;
  gboolean turns_back = art->settings.loop == IB_LOOP_PING_PONG && (key == 0 || key == last);
  return turns_back || (key == 0 && art->wait > 0) || holds(art, key) ||
         holds(art, key > 0 ? key - 1 : last);
}
