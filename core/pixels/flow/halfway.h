/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/lattice.h"
#include "core/pixels/flow/proxy.h"

/* A point of a lattice. */
typedef struct {
  const IbCell *cell; /* or NULL */
  IbPoint uv;
} IbCellPoint;

/* Both keys as their lattices have them halfway, on one grid of pixels. */
typedef struct {
  IbLattice *lattices[2]; /* borrowed */
  IbProxy *proxies[2];    /* borrowed */
  float gain;             /* on their colours, which makes typical paint opaque */
  IbPoint origin;         /* of the grid, as tracks count */
  float pixel_size;            /* the side of one, likewise */
  IbRaster *pictures[2];  /* in the colours of studies, times the gain */
  IbCellPoint *cell_points[2];   /* for each pixel, what shows there */
  IbPoint *positions[2];     /* for each knot, on the grid */
} IbHalfway;

IbHalfway *ib_halfway_new(IbLattice *const lattices[2], IbProxy *const proxies[2]);
void ib_halfway_free(IbHalfway *halfway);

/* The track of what one side has at a point of the grid. FALSE if its lattice is not there. */
gboolean ib_halfway_trajectory(const IbHalfway *halfway, int side, IbPoint point,
                               IbTrajectory *trajectory);

/* The share of their edges that the pictures have in common, from 0 or less to 1. */
float ib_halfway_agreement(const IbHalfway *halfway);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbHalfway, ib_halfway_free)
