/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/deformation-graph.h"

/* A net laid over the other key. */
typedef struct {
  const IbNet *net; /* borrowed */
  IbPoint *places;  /* of its nodes, in the other key */
  IbPoint *turns;   /* the turn and scale of the art round each */
  float scale;      /* of the drawing as a whole */
  guint8 *is_held;  /* for each node of art: it stays, and pairs only with others that do */
} IbBend;

/* Where a node is drawn to, and how firmly: 1 is as firm as a link. */
typedef struct {
  IbPoint target;
  float firmness;
} IbPull;

/* Rigidly, except that art on a pin goes with that. If it `is_led`, all goes with its nearest. */
IbBend *ib_bend_new(const IbNet *net, IbSimilarity place, gboolean is_led);

/* The same bend for another net over the same key. */
IbBend *ib_bend_transfer(const IbBend *bend, const IbNet *net);
void ib_bend_free(IbBend *bend);

/* Gives way to the pulls, one for each node of art, while staying as rigid as possible (Sorkine and
 * Alexa 2007). Pins stay at their goals. `pulls` may be NULL. */
void ib_bend_relax(IbBend *bend, const IbPull *pulls, int rounds);

/* A link's grip, less as it is torn. */
float ib_bend_grip(const IbBend *bend, const IbNetLink *link);

/* How far from rigid it is: 0 if not at all, and about 1 if every node is a spacing out. */
float ib_bend_strain(const IbBend *bend);

/* The median move of its art, which is the trunk's whatever the limbs do. */
IbPoint ib_bend_shift(const IbBend *bend);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbBend, ib_bend_free)
