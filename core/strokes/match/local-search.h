/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/costs.h"

/* Improves `matches` by greedy swaps of partner and direction that keep stroke ends on the strokes
 * that they touch. An assignment costs each pair independently, so it may give a shin to the wrong
 * thigh. `residual` is the pairs' mean residual, from 0 to 1; it weights the touches, so good
 * matches are hardly changed. Also sets `is_attached`. */
void ib_local_search(const IbCosts *costs, float residual, IbMatch *matches);
