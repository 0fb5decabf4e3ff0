/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Layers called "walk 1", "walk 2", "jump 1" and "jump 2" may be two actions of one figure, or two
 * figures that move at once. That is judged by the last key of one series and the first key
 * of the series above it. */

typedef enum {
  IB_CONTINUES_NOT,
  IB_CONTINUES_PERHAPS, /* it starts near where the other ends, and could be the same figure */
  IB_CONTINUES_LIKELY,  /* it also has the same strokes, or takes the other's place on the canvas */
  IB_CONTINUES_SURELY,  /* its numbers also go on from the other's, as in "melt 5", "puddle 6" */
} IbContinuation;

/* Each series is two or more IbClassifiedLayer, bottom first. */
IbContinuation ib_series_continuation(const IbClassification *classes, const GPtrArray *before,
                                      const GPtrArray *after);
