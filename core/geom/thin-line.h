/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"

/* Cairo spends its time on a line's edges, of which a thin line has as much as a thick one. Here
 * each pixel is covered by its distance from the line, which is about twice as quick, and differs
 * by a few levels on slopes. */

/* Whether ib_coverage_thin_line() can draw with that pen: a round one, of a few pixels. */
gboolean ib_pen_is_thin(const IbPen *pen);

/* As ib_coverage_stroke() does with no pressure. */
void ib_coverage_thin_line(IbCoverage *coverage, const IbLine *line, float width, float opacity);
