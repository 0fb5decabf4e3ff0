/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/gaps.h"
#include "core/geom/measure.h"
#include "core/ink/cross-section.h"

/* Measures the ink along a stroke closely enough to show its dashes. */

/* Sets the probe's colour from every pixel of the centre line, since dots can fall between a few
 * cross-sections. Returns FALSE if the stroke cannot be dashed: nothing there differs from what is
 * drawn by the colour distance `faintest`, or all of it does and the line `is_even` in width. */
gboolean ib_ink_may_be_dashed(IbInkProbe *probe, const IbMeasure *measure, float faintest,
                              gboolean is_even);

/* Sets `line`, whose widths the caller must free, and returns the usual width of the ink where
 * there is some, or 0. A width is unknown wherever something else could explain a gap. `own_fill`
 * is the operation that fills the stroke's path. */
float ib_ink_read_widths(const IbInkProbe *probe, const IbMeasure *measure, IbPaintOp own_fill,
                         IbWidths *line);
