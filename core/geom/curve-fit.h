/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/curve.h"
#include "core/geom/measure.h"

/* Returns a new Bézier curve of few nodes that keeps within `tolerance` pixels of the line, and is
 * smooth except at the line's corners (Schneider, "An algorithm for automatically fitting digitized
 * curves", 1990). A line of no length gives one node. */
IbCurve *ib_curve_fit(const IbLine *line, float tolerance);

/* ib_curve_fit() starts a closed curve at its first corner. This starts it where the line does, as
 * dashes need, even if that takes one more anchor. */
IbCurve *ib_curve_fit_from_start(const IbLine *line, float tolerance);

/* Returns a new curve of `steps` segments of equal arc length, whose handles are fitted to the
 * line. */
IbCurve *ib_curve_resample(const IbMeasure *measure, guint steps);
