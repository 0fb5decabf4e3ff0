/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/dashes.h"

/* Finds the gaps that repeat in a line's width. The period is the first lag at which the widths
 * differ little from themselves, as in pitch detection. The widths are then averaged over all
 * periods (epoch folding), and each valley of that average is a gap. */

/* The width of the ink at even steps along a line. */
typedef struct {
  float *widths; /* pixels; NAN where it is not known. The first is half a step from the start. */
  guint n;
  double step; /* pixels */
} IbWidths;

typedef struct {
  double middle; /* pixels along the line */
  double area;   /* square pixels of ink that a solid line would have there */
} IbGap;

typedef struct {
  double period; /* pixels */
  float width;   /* pixels: that of the dashes */
  guint n;
  IbGap gaps[IB_MAX_DASHES / 2]; /* those of one period, in order */
} IbGaps;

/* Returns FALSE if the widths do not repeat, or have no valley that is deep enough for a gap. */
gboolean ib_gaps_find(const IbWidths *line, IbGaps *gaps);
