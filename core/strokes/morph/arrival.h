/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/strokes/morph/contacts.h"
#include "core/strokes/morph/morph-sample.h"

/* How an unmatched stroke appears. One that disappears does the same in reverse. */
typedef enum {
  IB_ARRIVAL_NONE,      /* it has a partner */
  IB_ARRIVAL_FROM_HEAD, /* a line grows from the end that is attached, */
  IB_ARRIVAL_FROM_TAIL,
  IB_ARRIVAL_FROM_MIDDLE, /* or both ways if neither is */
  IB_ARRIVAL_OPENING,     /* a hole opens from its centre, as it cannot fade */
  IB_ARRIVAL_FADING,      /* filled shapes and dots */
} IbArrival;

/* Returns an IbArrival for each of the morphs (IbMorph), to be freed with g_free(). `sites` are
 * their contacts (IbSite). */
IbArrival *ib_arrivals_find(const GPtrArray *morphs, const GArray *sites);

/* Modifies `sample` and `drawn` to show `share` of the stroke, which is above 0 and below 1. */
void ib_arrival_apply(IbArrival arrival, float share, IbMorphSample *sample, IbDrawnStroke *drawn);
