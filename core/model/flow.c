/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/flow.h"

/* Distortion shows on every in-between, and a conflict only where it cuts. */
#define DISTORTION_COST 3

void ib_flow_free(IbFlow *flow) {
  if (!flow)
    return;
  ib_lattice_free(flow->lattices[0]);
  ib_lattice_free(flow->lattices[1]);
  g_array_unref(flow->pins);
  g_array_unref(flow->defects);
  g_free(flow);
}

float ib_flow_cost(const IbFlow *flow) {
  return flow->conflict + DISTORTION_COST * flow->distortion;
}
