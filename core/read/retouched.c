/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/retouched.h"

#include <glib/gi18n-lib.h>

#include "core/model/timing.h"

/* The whole lists, which own their items. */
struct IbRetouched {
  GPtrArray *layers, *paths;
};

IbRetouched *ib_retouched_set_aside(IbClassification *classes) {
  IbRetouched *whole = g_memdup2(&(IbRetouched){classes->layers, classes->paths}, sizeof *whole);
  classes->layers = g_ptr_array_new();
  classes->paths = g_ptr_array_new();
  for (guint i = 0; i < whole->layers->len; i++) {
    IbClassifiedLayer *layer = whole->layers->pdata[i];
    if (layer->layer->item.origin == IB_ORIGIN_RETOUCHED &&
        (layer->tags.role == IB_ROLE_UNDECIDED || layer->tags.role == IB_ROLE_KEY)) {
      layer->role = IB_ROLE_KEY;
      layer->reason = _("you changed this in-between");
    } else {
      g_ptr_array_add(classes->layers, layer);
    }
  }
  for (guint i = 0; i < whole->paths->len; i++) {
    IbClassifiedPath *path = whole->paths->pdata[i];
    if (!path->owner || !ib_classified_is_retouched(path->owner))
      g_ptr_array_add(classes->paths, path);
  }
  return whole;
}

/* Where paths make the keys, no layer shows which gap it is in, so its own note must. */
static int key_before(const IbClassification *classes, const IbClassifiedLayer *layer,
                      int key_below) {
  return classes->own_keys > 0 ? (int)CLAMP(layer->layer->made_at, 0, classes->own_keys - 1)
                               : key_below;
}

void ib_retouched_put_back(IbRetouched *retouched, IbClassification *classes) {
  g_ptr_array_unref(classes->layers);
  g_ptr_array_unref(classes->paths);
  classes->layers = retouched->layers;
  classes->paths = retouched->paths;
  g_free(retouched);

  int key_below = -1;
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (ib_classified_is_retouched(layer))
      layer->key = key_before(classes, layer, key_below);
    else if (layer->track >= 0 && classes->tracks->pdata[layer->track] == classes->lead)
      key_below = layer->key;
  }
}

/* One that has been given a time or settings of its own starts a gap of its own. */
static gboolean is_in_the_gap_before(const IbTrackArt *art, guint index) {
  const IbKeyArt *key = ib_art_key(art, index);
  const IbSettings *settings = &art->settings;
  return ib_key_art_is_retouched(key) && key->gap.duration < 0 &&
         key->gap.inbetweens == settings->inbetweens && key->gap.easing == settings->easing &&
         key->gap.turns == settings->turns;
}

/* For a frame with no note of its position: its place among the frames around it. */
static double share_by_counting(const IbSnapshot *snapshot, const IbLayer *layer) {
  const IbItem *const *items = (const IbItem *const *)snapshot->layers->pdata;
  guint at = 0, below = 0, above = 0;
  g_ptr_array_find(snapshot->layers, layer, &at);
  while (below < at && items[at - below - 1]->origin != IB_ORIGIN_USER)
    below++;
  while (at + above + 1 < snapshot->layers->len && items[at + above + 1]->origin != IB_ORIGIN_USER)
    above++;
  return (below + 1.0) / (below + above + 2);
}

/* How far through the gap each of its `pieces` starts, and then 1. They never fall. */
static double *find_shares(const IbTrackArt *art, guint first, guint pieces) {
  double *shares = g_new0(double, pieces + 1);
  for (guint i = 1; i < pieces; i++) {
    const IbLayer *layer = ib_art_key(art, first + i)->layer;
    double share =
        layer->made_at >= 0 ? fmod(layer->made_at, 1) : share_by_counting(art->snapshot, layer);
    shares[i] = MAX(share, shares[i - 1]);
  }
  shares[pieces] = 1;
  return shares;
}

/* Each piece of the gap takes its own stretch of the route. */
static void split_route(IbTrackArt *art, guint first, guint pieces) {
  g_autoptr(IbLine) route = g_steal_pointer(&ib_art_key(art, first)->route);
  g_autoptr(IbMeasure) measure = route ? ib_measure_new(route) : NULL;
  for (guint i = 0; route && i < pieces; i++) {
    IbKeyArt *key = ib_art_key(art, first + i);
    if (!key->route)
      key->route = ib_measure_slice(measure, ib_ease(key->gap.easing, key->gap.from),
                                    ib_ease(key->gap.easing, key->gap.to));
  }
}

/* Such as one from the way back of a ping-pong. */
static void warn_if_last(const IbTrackArt *art, IbWarnings *warnings) {
  const IbKeyArt *last = ib_art_key(art, art->keys->len - 1);
  if (art->settings.loop != IB_LOOP_CYCLE && ib_key_art_is_retouched(last) &&
      ib_tags_parse(last->item->name).role != IB_ROLE_KEY)
    ib_warn(
        warnings,
        _("The in-between “%s” that you changed comes after the other keys, and is now the last "
          "key. Move it down between two keys, or add “(key)” to its name if that is right."),
        last->item->name);
}

void ib_retouched_keep_timing(IbTrackArt *art, IbWarnings *warnings) {
  warn_if_last(art, warnings);
  for (guint first = 0, pieces; first < ib_art_gaps(art); first += pieces) {
    for (pieces = 1; first + pieces < ib_art_gaps(art); pieces++)
      if (!is_in_the_gap_before(art, first + pieces))
        break;
    if (pieces == 1)
      continue;
    g_autofree double *shares = find_shares(art, first, pieces);
    ib_timing_split_gap(art, first, shares, pieces, warnings);
    split_route(art, first, pieces);
  }
}
