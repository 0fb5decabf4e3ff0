/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/shape.h"

/* The pointer's position in canvas pixels, and the pen's pressure from 0 to 1, which is negative
 * for a mouse. */
typedef struct {
  IbPoint at;
  float pressure;
} IbPenSample;

/* The factor on a stroke's width for a pen's pressure. */
float ib_pen_factor(float pressure);

/* Turns at least one sample into a stroke with no style. The samples are resampled evenly, smoothed
 * except at corners, and fitted with Bézier curves. The stroke is closed if it ends where it began.
 * `pixel` is a screen pixel's size on the canvas, as a hand's tremor does not scale with the
 * zoom. */
IbShape ib_freehand(const IbPenSample *samples, guint n, float pixel);
