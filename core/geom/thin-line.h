/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"

/* A fast rasteriser for thin lines. Cairo's time goes on a stroke's edges, which are as long for a
 * thin line as for a thick one. Here a pixel's coverage comes from its distance to the line, which
 * is about twice as quick, and differs by a few levels on slopes. */

/* Whether ib_coverage_thin_lines() can draw with that pen: a round one, of a few pixels. */
gboolean ib_pen_is_thin(const IbPen *pen);

/* Draws what ib_coverage_stroke_lines() would. */
void ib_coverage_thin_lines(IbCoverage *coverage, const IbLine *const *lines, guint n, float width,
                            float opacity);
