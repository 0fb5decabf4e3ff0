/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"

/* Estimates the colour that, composited over what is drawn, gives the ink at most of the pixels
 * (IbInkPixel, borrowed). Returns transparent if none differs from what is drawn by more than the
 * colour distance `tolerance`.
 *
 * Pixels may be only partly covered, as along a thin line, so `strength` is the quantile of
 * coverage at which the colour is taken. Ink that lies wholly on one opaque colour is assumed to be
 * opaque, since its alpha cannot be measured. `crossings` are more pixels, where the ink lies on
 * other ink, which count only towards its alpha. It may be NULL. */
IbColor ib_ink_color(const GPtrArray *pixels, const GPtrArray *crossings, float tolerance,
                     float strength);

/* The coverage of a pixel by `color`: 0 for no ink or ink of another colour, and 1 for full. */
typedef struct {
  float amount;
  gboolean unknown; /* the pixel has that colour already, so painting it would not show */
} IbInkCoverage;

IbInkCoverage ib_ink_coverage(const IbInkPixel *pixel, IbColor color, float tolerance);
