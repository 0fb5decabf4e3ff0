/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/assignment.h"

/* An assignment prices each pair alone, so it may give a shin to the wrong thigh. This swaps
 * partners and directions wherever that keeps enough more ends on the strokes that they touch.
 * `residual` is the share of a typical pair that is unexplained: the surer they are, the less it
 * does.
 */
void ib_local_search(const IbCosts *costs, float residual, IbMatch *matches);
