/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/edges/edge-sample.h"

IbEdgeSample ib_edge_samples_densest(const GArray *samples, float radius) {
  const IbEdgeSample *all = (IbEdgeSample *)samples->data;
  IbEdgeSample most = {0};
  for (guint i = 0; i < samples->len; i++) {
    IbEdgeSample place = {all[i].at, 0};
    for (guint k = 0; k < samples->len; k++)
      if (ib_distance2(place.at, all[k].at) < radius * radius)
        place.length += all[k].length;
    most = place.length > most.length ? place : most;
  }
  return most;
}
