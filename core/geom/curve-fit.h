/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/curve.h"
#include "core/geom/measure.h"

/* A Bézier curve of few nodes that keeps within `tolerance` pixels of the line, smooth except at
 * its corners (Schneider, "An algorithm for automatically fitting digitized curves", 1990). */
IbCurve *ib_curve_fit(const IbLine *line, float tolerance);

/* A curve with anchors at `steps` even steps along the line, whose handles follow the line. */
IbCurve *ib_curve_resample(const IbMeasure *measure, guint steps);
