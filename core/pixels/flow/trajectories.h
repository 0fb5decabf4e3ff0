/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/fitting.h"
#include "core/model/lattice.h"

/* The way that each node of one net goes from key to key. */
typedef struct {
  const IbNet *net; /* borrowed */
  int own;          /* the station at which it is as drawn */
  IbTrack *tracks;
  IbTrack *turns; /* the turn and scale of the art round each node, at each station */
} IbFlight;

/* Turns each link at an even speed, so that limbs swing and keep their length (after Alexa,
 * Cohen-Or and Levin 2000), and keeps partners together. A puppet gets no second flight. */
void ib_flights_new(const IbFitting *fitting, IbSimilarity carry, IbFlight *flights[2]);
void ib_flight_free(IbFlight *flight);

/* For any point of the net's key. */
IbTrack ib_flight_track(const IbFlight *flight, IbPoint point);
