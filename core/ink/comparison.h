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
  gsize drawn;         /* drawn in any way */
  IbRect marked;       /* the bounds of the unexplained ink */
  gboolean touches;    /* some of that lies on or against a stroke */
} IbInkComparison;

/* `strokes` are those that were drawn, from the back. */
IbInkComparison ib_ink_compare(const IbInkBuffer *buffer, const GPtrArray *strokes);

/* Returns new pixels of the ink in and round `area` that lies where nothing is drawn, and is not
 * paper; NULL if there is none. */
IbPixels *ib_ink_undrawn(const IbInkBuffer *buffer, IbRect area);
