/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"

/* The closed edge of a stroke whose half width at each point is `radius` times its `pressure`, with
 * round ends and joins. It may cross itself, and is filled by the nonzero rule. */
IbLine *ib_line_swell(const IbLine *line, float radius, const float *pressure);
