/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/shape.h"

/* Where the pointer was, and how hard a pen pressed, 0 to 1; negative for a mouse. */
typedef struct {
  IbPoint at;
  float pressure;
} IbPenSample;

/* The factor on a stroke's width for a pen's pressure. */
float ib_pen_factor(float pressure);

/* A tidy stroke, with no style, from at least one sample: evenly resampled, smoothed but for its
 * corners, and fitted with few nodes. It is closed if it ends where it began. `pixel` is the size
 * of one of the screen's on the canvas, as a hand's tremor does not depend on the zoom. */
IbShape ib_freehand(const IbPenSample *samples, guint n, float pixel);
