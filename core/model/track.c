/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/track.h"

#include "core/names/names.h"

static void clear_breakdown(gpointer breakdown) {
  ib_key_free(((IbBreakdown *)breakdown)->key);
}

static GArray *new_breakdowns(void) {
  GArray *breakdowns = g_array_new(FALSE, FALSE, sizeof(IbBreakdown));
  g_array_set_clear_func(breakdowns, clear_breakdown);
  return breakdowns;
}

IbTrack *ib_track_new(IbTrackKind kind, guint level) {
  IbTrack *track = g_new(IbTrack, 1);
  *track = (IbTrack){.id = ib_new_id(),
                     .kind = kind,
                     .level = level,
                     .keys = g_ptr_array_new_with_free_func((GDestroyNotify)ib_key_free),
                     .breakdowns = new_breakdowns(),
                     .ending = -1,
                     .playback = {.end = -1, .loop = IB_UNSET, .step = 1},
                     .gap = {IB_UNSET, IB_UNSET, IB_UNSET},
                     .transforms = g_array_new(FALSE, FALSE, sizeof(IbTransformKey)),
                     .parents = g_array_new(FALSE, FALSE, sizeof(IbParentKey)),
                     .pieces = g_array_new(FALSE, FALSE, sizeof(int)),
                     .held_layers = g_array_new(FALSE, FALSE, sizeof(GQuark)),
                     .attachments = g_array_new(FALSE, FALSE, sizeof(IbAttachedPiece)),
                     .pairs = g_array_new(FALSE, FALSE, sizeof(IbStrokePair)),
                     .depths = g_array_new(FALSE, FALSE, sizeof(IbBoneValue)),
                     .dabs = g_array_new(FALSE, FALSE, sizeof(IbBoneValue))};
  return track;
}

static gpointer copy_key(gconstpointer key, gpointer data G_GNUC_UNUSED) {
  return ib_key_copy(key);
}

IbTrack *ib_track_copy(const IbTrack *source) {
  IbTrack *track = g_memdup2(source, sizeof *track);
  track->keys = g_ptr_array_copy(source->keys, copy_key, NULL);
  track->breakdowns =
      g_array_append_vals(new_breakdowns(), source->breakdowns->data, source->breakdowns->len);
  for (guint i = 0; i < track->breakdowns->len; i++)
    ib_track_breakdown(track, i)->key = ib_key_copy(ib_track_breakdown(source, i)->key);
  track->transforms = g_array_copy(source->transforms);
  track->parents = g_array_copy(source->parents);
  track->pieces = g_array_copy(source->pieces);
  track->held_layers = g_array_copy(source->held_layers);
  track->rest = source->rest ? ib_key_copy(source->rest) : NULL;
  track->attachments = g_array_copy(source->attachments);
  track->pairs = g_array_copy(source->pairs);
  track->depths = g_array_copy(source->depths);
  track->dabs = g_array_copy(source->dabs);
  return track;
}

void ib_track_free(IbTrack *track) {
  g_ptr_array_unref(track->keys);
  g_array_unref(track->breakdowns);
  g_array_unref(track->transforms);
  g_array_unref(track->parents);
  g_array_unref(track->pieces);
  g_array_unref(track->held_layers);
  g_clear_pointer(&track->rest, ib_key_free);
  g_array_unref(track->attachments);
  g_array_unref(track->pairs);
  g_array_unref(track->depths);
  g_array_unref(track->dabs);
  g_free(track);
}

char *ib_track_label(const IbTrack *track) {
  const char *first = ib_track_key(track, 0)->name;
  return track->name || !first ? g_strdup(track->name ? track->name : "")
                               : ib_name_for_series(first, track->keys->len);
}

GPtrArray *ib_track_all_keys(const IbTrack *track) {
  GPtrArray *keys = g_ptr_array_new();
  if (track->rest)
    g_ptr_array_add(keys, track->rest);
  guint next = 0, n = track->breakdowns->len;
  for (guint k = 0; k < track->keys->len; k++) {
    g_ptr_array_add(keys, ib_track_key(track, k));
    for (; next < n && (ib_track_breakdown(track, next)->gap == k || k + 1 == track->keys->len);
         next++)
      g_ptr_array_add(keys, ib_track_breakdown(track, next)->key);
  }
  return keys;
}

void ib_track_insert_key(IbTrack *track, guint index, IbKey *key) {
  for (guint i = 0; track->keys->len > 0 && i < track->breakdowns->len; i++)
    ib_track_breakdown(track, i)->gap += ib_track_breakdown(track, i)->gap + 1 >= index;
  g_ptr_array_insert(track->keys, (int)index, key);
}

void ib_track_remove_key(IbTrack *track, guint index) {
  for (guint i = 0; i < track->breakdowns->len; i++)
    ib_track_breakdown(track, i)->gap -= ib_track_breakdown(track, i)->gap >= MAX(index, 1);
  g_ptr_array_remove_index(track->keys, index);
}

IbKeyPath *ib_track_first_bones(const IbTrack *track) {
  if (track->rest)
    return ib_key_bones(track->rest);
  for (guint k = 0; k < track->keys->len; k++)
    if (ib_key_bones(ib_track_key(track, k)))
      return ib_key_bones(ib_track_key(track, k));
  return NULL;
}
