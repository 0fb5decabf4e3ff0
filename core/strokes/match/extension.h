/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* A line that is only made longer should be drawn on along its partner, and not stretched over it.
 */

/* If one stroke of the pair is a piece of the other, where it lies or shifted, this sets `extends`,
 * the longer stroke's range and the direction, and returns TRUE. Filled shapes have no such pieces.
 */
gboolean ib_match_extension(IbStrokeMatch *match);
