/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/motion/route.h"
#include "core/motion/similarity-tween.h"

/* What the user adds to the motion that leaves a key: whole turns, and a route to follow. */
typedef struct {
  int turns;
  IbRoute *route; /* or NULL */
} IbDetour;

/* For something whose centre goes from `from` to `to`, on the canvas. */
static inline IbDetour ib_detour_new(const IbKeyArt *key, IbPoint from, IbPoint to) {
  return (IbDetour){key->gap.turns,
                    key->route ? ib_route_new(key->route, key->route_part, from, to) : NULL};
}

static inline void ib_detour_clear(IbDetour *detour) {
  g_clear_pointer(&detour->route, ib_route_free);
}

/* Where a centre belongs at `t`, which without the detour would be at `centre`. */
static inline IbPoint ib_detour_position(const IbDetour *detour, float t, IbPoint centre) {
  return detour->route ? ib_route_at(detour->route, t) : centre;
}

/* What the extra turns go round: the pivot of a motion that already swings far, or else the centre.
 */
static inline IbPoint ib_detour_pivot(const IbDetour *detour, const IbSimilarityTween *motion,
                                      IbPoint centre) {
  return !detour->route && ib_similarity_tween_leads_turns(motion) ? motion->pivot : centre;
}

/* The extra turn at `t`, taking `pivot` to `target`. */
static inline IbSimilarity ib_detour_turn(const IbDetour *detour, float t, IbPoint pivot,
                                          IbPoint target) {
  return ib_similarity_through(ib_whole_turns(detour->turns, t), pivot, target);
}
