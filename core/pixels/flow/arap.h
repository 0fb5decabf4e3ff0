/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/deformation-graph.h"

/* A net laid over the other key. */
typedef struct {
  const IbGraph *graph; /* borrowed */
  IbPoint *positions;    /* of its nodes, in the other key */
  IbPoint *rotations;     /* the turn and scale of the art round each */
  float scale;        /* of the drawing as a whole */
  guint8 *is_anchored;    /* for each node of art: it stays, and pairs only with others that do */
} IbArap;

/* Where a node is drawn to, and how firmly: 1 is as firm as a link. */
typedef struct {
  IbPoint target;
  float stiffness;
} IbPull;

/* Rigidly, except that art on a pin goes with that. If it `follows_pins`, all goes with its nearest. */
IbArap *ib_arap_new(const IbGraph *graph, IbSimilarity transform, gboolean follows_pins);

/* The same bend for another net over the same key. */
IbArap *ib_arap_transfer(const IbArap *arap, const IbGraph *graph);
void ib_arap_free(IbArap *arap);

/* Gives way to the pulls, one for each node of art, while staying as rigid as possible (Sorkine and
 * Alexa 2007). Pins stay at their goals. `pulls` may be NULL. */
void ib_arap_relax(IbArap *arap, const IbPull *pulls, int rounds);

/* A link's grip, less as it is torn. */
float ib_arap_stiffness(const IbArap *arap, const IbGraphEdge *edge);

/* How far from rigid it is: 0 if not at all, and about 1 if every node is a spacing out. */
float ib_arap_strain(const IbArap *arap);

/* The median move of its art, which is the trunk's whatever the limbs do. */
IbPoint ib_arap_median_shift(const IbArap *arap);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbArap, ib_arap_free)
