/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/assignment.h"

/* A thing that goes its own way fits no guess at the whole drawing's motion. This pairs each badly
 * paired thing again by itself, and keeps the result where it is much better. */
void ib_rematch_by_cluster(const IbCosts *costs, IbMatch *matches);
