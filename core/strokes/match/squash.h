/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/corner-match.h"

/* Whether the two aspect ratios clearly differ. FALSE if either box is flat. */
gboolean ib_box_changes_proportions(IbBox from, IbBox to);

/* For a closed line that is another scaled unevenly along the canvas's axes, returns a new array of
 * IbKnot that maps each point to its scaled position. By arc length alone, a wide ellipse would
 * become a tall one through a lemon shape. `knots` give the start and direction. Returns NULL if
 * the lines are not related in this way. */
GArray *ib_squash_knots(const IbMeasure *const lines[2], const GArray *knots);
