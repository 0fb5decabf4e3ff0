/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"
#include "core/model/track-art.h"
#include "core/motion/affine-tween.h"
#include "core/motion/route.h"

/* A painted object on its way from one key to the next that has it. */
typedef struct {
  const IbLink *link;
  const IbCel *cels[2]; /* that it is part of; the same one twice if it fades in or out */
  int parent;           /* the earlier mover that carries it, or -1 */
  IbGlide glide;        /* apart from that; its centre is that of all that is fixed to it */
  gboolean is_scenery;  /* it takes no part in extra turns or a route */
} IbMover;

/* All the objects that go between the same two keys, and how they move together. */
typedef struct {
  GArray *movers; /* IbMover, each after its parent */
  int turns;
  IbRoute *route; /* or NULL */
} IbTroupe;

/* Takes over the movers, of which the link and the cels are set. `key` is the first. */
IbTroupe *ib_troupe_new(const IbScene *scene, const IbKey *key, GArray *movers);
void ib_troupe_free(IbTroupe *troupe);

static inline IbMover *ib_troupe_mover(const IbTroupe *troupe, guint index) {
  return &g_array_index(troupe->movers, IbMover, index);
}

/* For each mover, the map from where its first key has it to where it is at `t`. */
IbAffine *ib_troupe_places(const IbTroupe *troupe, float t);
