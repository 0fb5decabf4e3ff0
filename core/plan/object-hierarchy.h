/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/motion/affine-tween.h"
#include "core/motion/detour.h"
#include "core/pixels/objects/link.h"

/* A painted object on its way from one key to the next that has it. */
typedef struct {
  const IbLink *link;
  const IbCel *cels[2]; /* that it is part of; the same one twice if it fades in or out */
  int parent;           /* the earlier mover that carries it, or -1 */
  IbAffineTween tween;  /* apart from that; its centre is that of all that is fixed to it */
  gboolean is_scenery;  /* it takes no part in extra turns or a route */
} IbObjectNode;

/* All the objects that go between the same two keys, and how they move together. */
typedef struct {
  GArray *nodes; /* IbObjectNode, each after its parent */
  IbDetour detour;
} IbObjectHierarchy;

/* Takes over the movers, of which the link and the cels are set. `key` is the first. */
IbObjectHierarchy *ib_hierarchy_new(const IbTrackArt *art, const IbKeyArt *key, GArray *nodes);
void ib_hierarchy_free(IbObjectHierarchy *hierarchy);

static inline IbObjectNode *ib_hierarchy_node(const IbObjectHierarchy *hierarchy, guint index) {
  return &g_array_index(hierarchy->nodes, IbObjectNode, index);
}

/* For each mover, the map from where its first key has it to where it is at `t`. */
IbAffine *ib_hierarchy_transforms(const IbObjectHierarchy *hierarchy, float t);
