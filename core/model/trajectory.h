/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* Evenly spaced moments from one key to the next, both included. A cubic through four keeps within
 * 3% of a half circle. */
#define IB_TRAJECTORY_SAMPLES 4

/* Where a point is at each station, in the first key's coordinates and without the flow's carry. */
typedef struct {
  IbPoint at[IB_TRAJECTORY_SAMPLES];
} IbTrajectory;

/* What each station counts for at one moment. */
typedef struct {
  float weights[IB_TRAJECTORY_SAMPLES];
} IbTrajectoryWeights;

static inline float ib_trajectory_time(int sample) {
  return sample / (IB_TRAJECTORY_SAMPLES - 1.0f);
}

/* Beyond 0 and 1, tracks go straight on. */
IbTrajectoryWeights ib_trajectory_weights(float t);

static inline IbPoint ib_trajectory_at(const IbTrajectory *trajectory, IbTrajectoryWeights basis) {
  IbPoint point = trajectory->at[0];
  for (int k = 1; k < IB_TRAJECTORY_SAMPLES; k++)
    point = ib_step(point, ib_sub(trajectory->at[k], trajectory->at[0]), basis.weights[k]);
  return point;
}

/* From its start to its end. */
static inline IbPoint ib_trajectory_displacement(const IbTrajectory *trajectory) {
  return ib_sub(trajectory->at[IB_TRAJECTORY_SAMPLES - 1], trajectory->at[0]);
}

static inline void ib_trajectory_add(IbTrajectory *sum, const IbTrajectory *trajectory, float weight) {
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
    sum->at[k] = ib_step(sum->at[k], trajectory->at[k], weight);
}
