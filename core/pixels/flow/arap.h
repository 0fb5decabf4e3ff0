/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/deformation-graph.h"

/* A net laid over the other key. */
typedef struct {
  const IbGraph *net; /* borrowed */
  IbPoint *places;    /* of its nodes, in the other key */
  IbPoint *turns;     /* the turn and scale of the art round each */
  float scale;        /* of the drawing as a whole */
  guint8 *is_held;    /* for each node of art: it stays, and pairs only with others that do */
} IbArap;

/* Where a node is drawn to, and how firmly: 1 is as firm as a link. */
typedef struct {
  IbPoint target;
  float firmness;
} IbPull;

/* Rigidly, except that art on a pin goes with that. If it `is_led`, all goes with its nearest. */
IbArap *ib_arap_new(const IbGraph *net, IbSimilarity place, gboolean is_led);

/* The same bend for another net over the same key. */
IbArap *ib_arap_transfer(const IbArap *bend, const IbGraph *net);
void ib_arap_free(IbArap *bend);

/* Gives way to the pulls, one for each node of art, while staying as rigid as possible (Sorkine and
 * Alexa 2007). Pins stay at their goals. `pulls` may be NULL. */
void ib_arap_relax(IbArap *bend, const IbPull *pulls, int rounds);

/* A link's grip, less as it is torn. */
float ib_arap_grip(const IbArap *bend, const IbGraphLink *link);

/* How far from rigid it is: 0 if not at all, and about 1 if every node is a spacing out. */
float ib_arap_strain(const IbArap *bend);

/* The median move of its art, which is the trunk's whatever the limbs do. */
IbPoint ib_arap_shift(const IbArap *bend);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbArap, ib_arap_free)
