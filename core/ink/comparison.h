/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"
#include "core/model/stroke.h"

/* Counts of pixels that say how a finished drawing compares with the ink. An edge may be a pixel
 * out without counting. */
typedef struct {
  gsize outlined;      /* drawn as an outline */
  gsize wrong_outline; /* of those, unlike the ink */
  gsize unexplained;   /* ink unlike the bare ground or the fill that is drawn there */
  gsize cut_off;       /* drawn on the canvas, but beyond all of the ink */
} IbInkComparison;

/* `strokes` are those that were drawn, from the back. */
IbInkComparison ib_ink_compare(const IbInkBuffer *buffer, const GPtrArray *strokes);
