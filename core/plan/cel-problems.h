/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/problem.h"
#include "core/plan/painted-span.h"

/* Returns a new array of IbProblem, worst first: where the paint of a matched span fades instead of
 * moving, or jumps because the keys could not be brought to agree. */
GArray *ib_painted_span_problems(const IbPaintedSpan *span);
