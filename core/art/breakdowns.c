/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/breakdowns.h"

#include "core/art/keys.h"
#include "core/ink/originals.h"
#include "core/model/timing.h"

static gboolean is_reshaped(const IbKeyArt *key) {
  for (guint i = 0; i < key->paths->len; i++)
    if (!((const IbPath *)key->paths->pdata[i])->is_as_made)
      return key->strokes->len > 0;
  return FALSE;
}

/* The last key that the user made before that time. */
static const IbKeyArt *key_before(const IbTrackArt *art, double time) {
  guint k = MIN((guint)ib_art_position_at(art, time), art->keys->len - 1);
  while (k > 0 && ib_key_art_is_retouched(ib_art_key(art, k)))
    k--;
  return ib_art_key(art, k);
}

/* Keeps only the strokes that came from `model`. `originals` has the source of each stroke. */
static void keep_own_strokes(IbKeyArt *key, const GPtrArray *originals, const IbKeyArt *model) {
  for (guint i = key->strokes->len; i-- > 0;)
    if (!ib_key_art_has_stroke(model, originals->pdata[i]))
      g_ptr_array_remove_index(key->strokes, i);
  for (guint i = 0; i < key->strokes->len; i++)
    ((IbStroke *)key->strokes->pdata[i])->rank = i;
}

/* Splits the track's gap at that time with a new key. NULL if the time is not inside a gap. */
static IbKeyArt *insert_at(IbTrackArt *art, double time, const IbScene *scene, const IbKey *own) {
  double position = ib_art_position_at(art, time), share = fmod(position, 1);
  if (share == 0 || art->keys->len < 2)
    return NULL;
  guint gap = (guint)position;
  double duration = (art->times[gap + 1] - art->times[gap]);
  IbKeyArt *key = ib_art_insert_key(art, gap + 1, scene, own, NULL, NULL);
  IbGapSettings *first = &ib_art_key(art, gap)->gap;
  key->gap = *first;
  first->to = key->gap.from = first->from + share * (first->to - first->from);
  first->duration = share * duration;
  key->gap.duration = duration - first->duration;
  ib_timing_set_key_times(art, art->times[0]);
  return key;
}

static void distribute_strokes(const IbScene *scene, const IbKey *own, IbTrackArt *lead,
                               guint index, const GPtrArray *arts) {
  double time = lead->times[index];
  g_autoptr(GPtrArray) models = g_ptr_array_new();
  for (guint t = 0; t < arts->len; t++)
    if (arts->pdata[t])
      g_ptr_array_extend(models, key_before(arts->pdata[t], time)->strokes, NULL, NULL);
  if (models->len == 0 || models->len == key_before(lead, time)->strokes->len)
    return;
  g_autoptr(GPtrArray) originals = ib_find_originals(ib_art_key(lead, index)->strokes, models);
  for (guint t = 0; t < arts->len; t++) {
    IbTrackArt *art = arts->pdata[t];
    const IbKeyArt *model = art ? key_before(art, time) : NULL;
    gboolean has_any = FALSE;
    for (guint i = 0; model && i < originals->len; i++)
      has_any |= ib_key_art_has_stroke(model, originals->pdata[i]);
    IbKeyArt *key = art == lead ? ib_art_key(lead, index)
                    : has_any   ? insert_at(art, time, scene, own)
                                : NULL;
    if (key)
      keep_own_strokes(key, originals, model);
  }
}

gboolean ib_add_breakdowns(const IbScene *scene, const IbTrack *lead, IbTrackArt *art,
                           const GPtrArray *arts, IbWarnings *warnings, GError **error) {
  guint n = lead->breakdowns->len, gaps = ib_art_gaps(art);
  g_autofree double *shares = g_new0(double, n + 2);
  g_autofree guint *indices = g_new(guint, n);
  for (guint i = 0, sections; i < n; i += sections - 1) {
    /* An edit may have deleted the last key, and with it the gap that these were in. */
    guint gap = MIN(ib_track_breakdown(lead, i)->gap, gaps - 1), first = gap + i;
    for (sections = 1; i + sections <= n; sections++) {
      const IbBreakdown *breakdown = ib_track_breakdown(lead, i + sections - 1);
      if (MIN(breakdown->gap, gaps - 1) != gap)
        break;
      indices[i + sections - 1] = first + sections;
      shares[sections] = MAX(breakdown->share, shares[sections - 1]);
      if (!ib_art_insert_key(art, first + sections, scene, breakdown->key, warnings, error))
        return FALSE;
    }
    shares[sections] = 1;
    ib_timing_split_gap(art, first, shares, sections, warnings);
  }
  ib_timing_set_key_times(art, art->times[0]);

  for (guint i = 0; i < n; i++)
    if (is_reshaped(ib_art_key(art, indices[i])))
      distribute_strokes(scene, ib_track_breakdown(lead, i)->key, art, indices[i], arts);
  return TRUE;
}

/* Whether the motion goes by way of the breakdown, and not straight through it. */
static gboolean steers(const IbTrackArt *art, const IbKeyArt *key) {
  return art->is_posed ? key->bones != NULL : !ib_key_art_is_skipped(key);
}

/* `whole` is the key that the gap leaves, and `key` starts a stretch of it that ends at `to`. */
static void take_detour(IbKeyArt *key, const IbKeyArt *whole, double to) {
  double start = ib_gap_ease_whole(&key->gap, key->gap.from),
         end = ib_gap_ease_whole(&key->gap, to);
  /* Matching finds any turn of up to a half, so a half is rounded towards zero. */
  double turns = key->gap.turns * (end - start);
  key->gap.turns = (int)(turns + copysign(0.499, turns));
  if (whole->route && (key == whole || !key->route)) {
    key->route = key == whole ? key->route : ib_line_copy(whole->route);
    key->route_part[0] = start;
    key->route_part[1] = end;
  }
}

void ib_share_detours(IbTrackArt *art) {
  const IbKeyArt *whole = NULL;
  for (guint k = 0; k < ib_art_gaps(art); k++) {
    IbKeyArt *key = ib_art_key(art, k);
    whole = k == 0 || key->gap.from == 0 ? key : whole;
    double to = key->gap.to;
    for (; to < 1 && !steers(art, ib_art_key(art, k + 1)); k++) {
      ib_art_key(art, k + 1)->gap.turns = 0;
      to = ib_art_key(art, k + 1)->gap.to;
    }
    take_detour(key, whole, to);
  }
}
