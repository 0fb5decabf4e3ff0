/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/strokes/morph/morph-sample.h"

/* How an unmatched stroke appears. One that disappears does the same in reverse. */
typedef enum {
  IB_ARRIVAL_NONE,  /* it has a partner */
  IB_ARRIVAL_DRAWN, /* a line is drawn from the end that is attached, or else from its first anchor
                     */
  IB_ARRIVAL_OPENING, /* part of a filled shape, such as a hole, cannot fade, and opens instead */
  IB_ARRIVAL_FADING,  /* filled shapes and dots */
} IbArrival;

/* Returns an IbArrival for each of the morphs (IbMorph), to be freed with g_free(), and sets how
 * little is `shown` of each that is drawn. `contacts` are theirs (IbContact). */
IbArrival *ib_arrivals_find(const GPtrArray *morphs, const GArray *contacts);

/* Modifies `sample` and `drawn` for when `share` of the stroke is there, which is between 0 and 1.
 */
void ib_arrival_apply(IbArrival arrival, float share, IbMorphSample *sample, IbDrawnStroke *drawn);
