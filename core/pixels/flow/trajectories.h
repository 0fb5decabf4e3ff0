/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/lattice.h"
#include "core/pixels/flow/registration.h"

/* The trajectory of each node of one graph from key to key. */
typedef struct {
  const IbGraph *graph; /* borrowed */
  int own_sample;       /* the sample at which the graph is undeformed */
  IbTrajectory *positions;
  IbTrajectory *rotations; /* each node's rotation and scale at each sample, as a complex factor */
} IbTrajectories;

/* As-rigid-as-possible interpolation (after Alexa, Cohen-Or and Levin 2000): each edge rotates at a
 * constant speed, so that limbs swing and keep their length, and matching nodes stay together.
 * Writes a new set for each key; the second is NULL for a puppet warp. */
void ib_trajectories_new(const IbRegistration *registration, IbSimilarity global_motion,
                         IbTrajectories *trajectories[2]);
void ib_trajectories_free(IbTrajectories *trajectories);

/* The trajectory of any point of the graph's key, blended from those of nearby nodes. */
IbTrajectory ib_trajectories_at(const IbTrajectories *trajectories, IbPoint point);
