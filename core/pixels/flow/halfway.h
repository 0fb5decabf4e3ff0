/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/lattice.h"
#include "core/pixels/flow/proxy.h"

/* The margin round the lattices, in pixels of the grid. */
#define IB_HALFWAY_MARGIN 8

/* A point of a lattice, as a cell and coordinates from 0 to 1 within it. */
typedef struct {
  const IbCell *cell; /* or NULL */
  IbPoint uv;
} IbCellPoint;

/* Both keys warped by their lattices to the middle of the gap, and drawn on one grid of pixels so
 * that they can be compared. */
typedef struct {
  IbLattice *lattices[2];      /* borrowed */
  IbProxy *proxies[2];         /* borrowed */
  float gain;                  /* the factor on colours that makes typical paint opaque */
  IbPoint origin;              /* of the grid, in the coordinates of trajectories */
  float pixel_size;            /* in the same coordinates */
  IbRaster *pictures[2];       /* in the proxies' colours, times `gain` */
  IbCellPoint *cell_points[2]; /* for each pixel, the point that shows there */
  IbPoint *positions[2];       /* for each vertex, in pixels of the grid */
} IbHalfway;

IbHalfway *ib_halfway_new(IbLattice *const lattices[2], IbProxy *const proxies[2]);
void ib_halfway_free(IbHalfway *halfway);

/* Gets the trajectory of what one side shows at a point of the grid. Returns FALSE if its lattice
 * does not cover the point. */
gboolean ib_halfway_trajectory(const IbHalfway *halfway, int side, IbPoint point,
                               IbTrajectory *trajectory);

/* The normalised correlation of the pictures' gradients: 1 if they are equal or both flat, and 0 or
 * less if they are unrelated. */
float ib_halfway_agreement(const IbHalfway *halfway);

/* From 0 for bare line art to 1 for solid paint, which can hide what is pushed into it. */
float ib_halfway_solidity(const IbHalfway *halfway);

typedef struct {
  float stretched; /* the share of a key's paint that is visibly stretched or squashed */
  float expansion; /* the mean square of how far its cells grow beyond what goes unseen */
} IbDistortion;

/* `zoom` is the size of that side's key over the first's, under the global motion. */
IbDistortion ib_halfway_distortion(const IbHalfway *halfway, int side, float zoom);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbHalfway, ib_halfway_free)
