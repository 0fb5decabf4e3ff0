/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/trajectory.h"

/* Beyond this, a cubic strays from an arc faster than a straight line does. */
#define CURVED_OVERSHOOT 0.4f

IbTrajectoryWeights ib_trajectory_weights(float t) {
  float clamped = glm_clamp(t, -CURVED_OVERSHOOT, 1 + CURVED_OVERSHOOT);
  IbTrajectoryWeights basis;
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++) {
    basis.weights[k] = 1;
    for (int other = 0; other < IB_TRAJECTORY_SAMPLES; other++)
      if (other != k)
        basis.weights[k] *= (clamped * (IB_TRAJECTORY_SAMPLES - 1) - other) / (k - other);
  }
  int segment = t < 0 ? 0 : IB_TRAJECTORY_SAMPLES - 2;
  basis.weights[segment] -= (t - clamped) * (IB_TRAJECTORY_SAMPLES - 1);
  basis.weights[segment + 1] += (t - clamped) * (IB_TRAJECTORY_SAMPLES - 1);
  return basis;
}
