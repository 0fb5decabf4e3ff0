/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/deformation-graph.h"

/* An as-rigid-as-possible (ARAP) deformation that lays one key's graph over the other key. Edges
 * weaken as they are strained, so the graph can tear. */
typedef struct {
  const IbGraph *graph; /* borrowed */
  IbPoint *positions;   /* of the nodes, in the other key's pixels */
  IbPoint *rotations;   /* each node's rotation and scale, as a complex factor */
  float scale;          /* of the drawing as a whole */
  guint8 *is_anchored;  /* for each art node: it stays, and matches only other anchored nodes */
} IbArap;

/* A soft constraint on a node's position. A stiffness of 1 is that of an edge. */
typedef struct {
  IbPoint target;
  float stiffness;
} IbPull;

/* Starts with the art placed by `transform`, except that art on a pin moves with the pin. With
 * `follows_pins`, all the art moves with its nearest pin. */
IbArap *ib_arap_new(const IbGraph *graph, IbSimilarity transform, gboolean follows_pins);

/* A new deformation, like `arap`, of another graph over the same key. */
IbArap *ib_arap_transfer(const IbArap *arap, const IbGraph *graph);
void ib_arap_free(IbArap *arap);

/* Runs `rounds` local and global steps (Sorkine and Alexa 2007). `pulls` has one entry for each art
 * node, or is NULL. Pins stay at their goals. */
void ib_arap_relax(IbArap *arap, const IbPull *pulls, int rounds);

/* The edge's stiffness, reduced by how far it has torn. */
float ib_arap_stiffness(const IbArap *arap, const IbGraphEdge *edge);

/* The deformation energy: 0 for a rigid motion, and about 1 if every node is one spacing out of
 * place. */
float ib_arap_strain(const IbArap *arap);

/* The median displacement of the art, which is that of the trunk whatever the limbs do. */
IbPoint ib_arap_median_shift(const IbArap *arap);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbArap, ib_arap_free)
