/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

#define IB_MISMATCH_POINTS 32

/* How implausible a point correspondence is, and the rotation that it implies. The cost has no
 * unit, and ignores position and size. */
typedef struct {
  float cost;
  float turn; /* radians */
} IbMismatch;

/* Compares two lists of IB_MISMATCH_POINTS corresponding points. The cost is the residual of a
 * fitted motion, multiplied by a penalty for the amount of that motion. It is the lesser for two
 * models: a rotation beyond `expected` radians, and a squash along the canvas's axes or, for open
 * lines, the chord. So a ball squashes and a smile flips, although both could have rotated. */
IbMismatch ib_mismatch(const IbPoint *from, const IbPoint *to, gboolean open, float expected);
