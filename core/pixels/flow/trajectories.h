/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/lattice.h"
#include "core/pixels/flow/registration.h"

/* The way that each node of one net goes from key to key. */
typedef struct {
  const IbGraph *graph; /* borrowed */
  int own_sample;            /* the station at which it is as drawn */
  IbTrajectory *positions;
  IbTrajectory *rotations; /* the turn and scale of the art round each node, at each station */
} IbTrajectories;

/* Turns each link at an even speed, so that limbs swing and keep their length (after Alexa,
 * Cohen-Or and Levin 2000), and keeps partners together. A puppet gets no second flight. */
void ib_trajectories_new(const IbRegistration *registration, IbSimilarity global_motion, IbTrajectories *trajectories[2]);
void ib_trajectories_free(IbTrajectories *trajectories);

/* For any point of the net's key. */
IbTrajectory ib_trajectories_at(const IbTrajectories *trajectories, IbPoint point);
