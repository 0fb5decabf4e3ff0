/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

#define IB_MISMATCH_POINTS 32

/* How far-fetched it is that some points become others, and the turn that this would take. */
typedef struct {
  float cost;
  float turn; /* radians */
} IbMismatch;

/* What is left unexplained, times the motion that explains the rest. That motion is a turn beyond
 * `expected`, or a squash: along the canvas's axes, or for open lines along the chord. So a ball
 * squashes and a smile flips where either could also have been turned. */
IbMismatch ib_mismatch(const IbPoint *from, const IbPoint *to, gboolean open, float expected);
