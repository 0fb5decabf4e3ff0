/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* A flow (flow.h) is the dense motion that warps one painted key into a redrawn one. It is split
 * into a global motion, which moves, turns and scales the picture as a whole, and a trajectory for
 * each point, which is how that point moves within the picture. */

/* The number of evenly spaced times at which a trajectory is sampled, including both keys. A cubic
 * through four samples stays within 3% of a half circle. */
#define IB_TRAJECTORY_SAMPLES 4

/* The path of a point from one key to the next, in the first key's pixels. The global motion is
 * left out, and is applied afterwards. */
typedef struct {
  IbPoint at[IB_TRAJECTORY_SAMPLES];
} IbTrajectory;

/* The Lagrange interpolation weight of each sample at one time. */
typedef struct {
  float weights[IB_TRAJECTORY_SAMPLES];
} IbTrajectoryWeights;

static inline float ib_trajectory_time(int sample) {
  return sample / (IB_TRAJECTORY_SAMPLES - 1.0f);
}

/* `t` is 0 at the first key and 1 at the second. A little outside that range, trajectories go on
 * curving, so that a limb keeps its length in an overshoot. Further out they are straight. */
IbTrajectoryWeights ib_trajectory_weights(float t);

static inline IbPoint ib_trajectory_at(const IbTrajectory *trajectory, IbTrajectoryWeights basis) {
  IbPoint point = trajectory->at[0];
  for (int k = 1; k < IB_TRAJECTORY_SAMPLES; k++)
    point = ib_step(point, ib_sub(trajectory->at[k], trajectory->at[0]), basis.weights[k]);
  return point;
}

/* The vector from its start to its end. */
static inline IbPoint ib_trajectory_displacement(const IbTrajectory *trajectory) {
  return ib_sub(trajectory->at[IB_TRAJECTORY_SAMPLES - 1], trajectory->at[0]);
}

static inline void ib_trajectory_add(IbTrajectory *sum, const IbTrajectory *trajectory,
                                     float weight) {
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
    sum->at[k] = ib_step(sum->at[k], trajectory->at[k], weight);
}
