/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/motion/affine-tween.h"
#include "core/motion/detour.h"
#include "core/pixels/objects/link.h"

/* Infers a transform hierarchy for painted objects from their motion alone. An object is the child
 * of another if it moves rigidly with it, turns about a joint that they share, or is a limb lifted
 * off it. Its motion is then interpolated relative to its parent, so that they stay attached.
 * Coordinates are canvas pixels.
 *
 * A link (core/pixels/objects/link.h) is an object in one key, its match in the next, and the map
 * between them. An object's rigid group is itself and those of its children that move rigidly with
 * it, and not about a joint. The group turns about its common centre of mass, as one body. */

/* A painted object on its way from one key to the next that has it. */
typedef struct {
  const IbLink *link;
  const IbCel *cels[2]; /* those that contain it; the same twice if it fades in or out */
  int parent;           /* the index of an earlier node, or -1 */
  IbAffineTween tween;  /* relative to its parent, about its rigid group's centre */
  gboolean is_scenery;  /* extra turns and routes leave it where it is */
} IbObjectNode;

/* All the objects that go between the same two keys, and how they move together. */
typedef struct {
  GArray *nodes; /* IbObjectNode, each after its parent */
  IbDetour detour;
} IbObjectHierarchy;

/* Takes over the nodes, which need only their links and cels set, and reorders them. `key` is the
 * first key of their span. */
IbObjectHierarchy *ib_hierarchy_new(const IbTrackArt *art, const IbKeyArt *key, GArray *nodes);
void ib_hierarchy_free(IbObjectHierarchy *hierarchy);

static inline IbObjectNode *ib_hierarchy_node(const IbObjectHierarchy *hierarchy, guint index) {
  return &g_array_index(hierarchy->nodes, IbObjectNode, index);
}

/* For each node, the transform from its position in the first key to its position at `t`. Free with
 * g_free(). */
IbAffine *ib_hierarchy_transforms(const IbObjectHierarchy *hierarchy, float t);
