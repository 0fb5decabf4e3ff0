/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/trajectory.h"

IbTrajectoryWeights ib_trajectory_weights(float t) {
  float inside = ib_clamp01(t);
  IbTrajectoryWeights instant;
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++) {
    instant.weights[k] = 1;
    for (int other = 0; other < IB_TRAJECTORY_SAMPLES; other++)
      if (other != k)
        instant.weights[k] *= (inside * (IB_TRAJECTORY_SAMPLES - 1) - other) / (k - other);
  }
  int leg = t < 0 ? 0 : IB_TRAJECTORY_SAMPLES - 2;
  instant.weights[leg] -= (t - inside) * (IB_TRAJECTORY_SAMPLES - 1);
  instant.weights[leg + 1] += (t - inside) * (IB_TRAJECTORY_SAMPLES - 1);
  return instant;
}
