/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"
#include "core/model/stroke.h"

/* Counts of pixels that say how the finished redrawing compares with the ink. An edge may be one
 * pixel out without counting. */
typedef struct {
  gsize outlined;      /* drawn as an outline */
  gsize wrong_outline; /* of those, unlike the ink */
  gsize unexplained;   /* ink that differs from the paper or the fill drawn there */
  gsize cut_off;       /* drawn on the canvas, but outside the layer's pixels */
} IbInkComparison;

/* `strokes` are those that were drawn, from the back. */
IbInkComparison ib_ink_compare(const IbInkBuffer *buffer, const GPtrArray *strokes);
