/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/corner-match.h"

/* Whether the one is clearly wider or taller than the other, for its size. Flat boxes are not. */
gboolean ib_box_changes_proportions(IbBox from, IbBox to);

/* For an outline that is another squashed or stretched along the canvas's axes: knots that take
 * each point to its squashed self, from where `knots` start. By length alone, a wide ellipse would
 * become a tall one by way of a lemon. NULL if the two are not related so. */
GArray *ib_squash_knots(const IbMeasure *const lines[2], const GArray *knots);
