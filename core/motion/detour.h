/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/motion/route.h"
#include "core/motion/similarity-tween.h"

/* What the user adds to the motion that leaves a key: whole turns, and a route to follow.
 *
 * The detour steers if both keys face along the route, which is so if the second is turned from the
 * first by about as much as the route turns. Where the route ends heading about as it began, that
 * is no evidence, and the drawing must also be long and lie along it. */
typedef struct {
  int turns;
  IbRoute *route;  /* or NULL */
  gboolean steers; /* both keys face along the route, so the drawing turns with it */
  float own_turn;  /* radians: what the keys turn by themselves, and any small misfit */
} IbDetour;

/* For something whose centre goes from `from` to `to` on the canvas, while it turns by `turn`
 * radians. */
IbDetour ib_detour_new(const IbKeyArt *key, IbPoint from, IbPoint to, float turn);

/* The complex rotation at `t` that must be added to the drawing's own for it to face along the
 * route. It is 1 at both keys, and throughout unless the detour steers. */
IbPoint ib_detour_steering(const IbDetour *detour, float t);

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

/* The extra turns and the steering at `t`, taking `pivot` to `target`. */
static inline IbSimilarity ib_detour_turn(const IbDetour *detour, float t, IbPoint pivot,
                                          IbPoint target) {
  return ib_similarity_through(
      ib_mul(ib_whole_turns(detour->turns, t), ib_detour_steering(detour, t)), pivot, target);
}
