/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"

/* Converts a stroke of variable width to a new closed outline, with round joins. The half
 * width at each point is `radius` pixels times its `pressure`. The outline may cross itself, and
 * must be filled by the nonzero rule. */
IbLine *ib_line_swell(const IbLine *line, float radius, const float *pressure, IbCap cap);
