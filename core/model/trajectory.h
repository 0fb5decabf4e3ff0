/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* Evenly spaced moments from one key to the next, both included. A cubic through four keeps within
 * 3% of a half circle. */
#define IB_STATIONS 4

/* Where a point is at each station, in the first key's coordinates and without the flow's carry. */
typedef struct {
  IbPoint at[IB_STATIONS];
} IbTrack;

/* What each station counts for at one moment. */
typedef struct {
  float weights[IB_STATIONS];
} IbInstant;

static inline float ib_station_time(int station) {
  return station / (IB_STATIONS - 1.0f);
}

/* Beyond 0 and 1, tracks go straight on. */
IbInstant ib_instant(float t);

static inline IbPoint ib_track_at(const IbTrack *track, IbInstant instant) {
  IbPoint point = track->at[0];
  for (int k = 1; k < IB_STATIONS; k++)
    point = ib_step(point, ib_sub(track->at[k], track->at[0]), instant.weights[k]);
  return point;
}

/* From its start to its end. */
static inline IbPoint ib_track_travel(const IbTrack *track) {
  return ib_sub(track->at[IB_STATIONS - 1], track->at[0]);
}

static inline void ib_track_add(IbTrack *sum, const IbTrack *track, float weight) {
  for (int k = 0; k < IB_STATIONS; k++)
    sum->at[k] = ib_step(sum->at[k], track->at[k], weight);
}
