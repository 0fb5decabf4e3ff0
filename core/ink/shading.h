/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"
#include "core/model/stroke.h"

/* Reads what an SVG file's fills have that Fill Path's do not: see IbShading. */

typedef struct {
  int x, y;
  const IbInkPixel *pixel;
} IbInkSample;

/* Fits a gradient by least squares to the ink at the samples (IbInkSample) inside the stroke. It
 * replaces the stroke's flat fill if that leaves many of them unexplained, and the fit does not.
 * Its terms come near enough to most linear and radial gradients. */
void ib_ink_read_gradient(const GArray *samples, IbStroke *stroke);

/* Sets the fill rule of the `n` strokes of one path, whose fills are known but not yet drawn, by
 * the ink where the two rules differ. */
void ib_ink_read_fill_rule(IbInkBuffer *buffer, IbPaintOp op, IbStroke *const *strokes, guint n);
