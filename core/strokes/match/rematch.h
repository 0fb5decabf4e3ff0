/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/costs.h"

/* Matches each badly matched cluster of strokes again by itself, and updates `matches` where the
 * result is much better. This finds things that move independently, and so fit no guess at the
 * whole drawing's motion. */
void ib_rematch_by_cluster(const IbCosts *costs, IbMatch *matches);
