/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/trajectory.h"

IbInstant ib_instant(float t) {
  float inside = ib_clamp01(t);
  IbInstant instant;
  for (int k = 0; k < IB_STATIONS; k++) {
    instant.weights[k] = 1;
    for (int other = 0; other < IB_STATIONS; other++)
      if (other != k)
        instant.weights[k] *= (inside * (IB_STATIONS - 1) - other) / (k - other);
  }
  int leg = t < 0 ? 0 : IB_STATIONS - 2;
  instant.weights[leg] -= (t - inside) * (IB_STATIONS - 1);
  instant.weights[leg + 1] += (t - inside) * (IB_STATIONS - 1);
  return instant;
}
