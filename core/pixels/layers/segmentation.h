/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/labeling.h"

/* Motion segmentation: returns a new labelling of two drawings. A pixel prefers a part whose motion
 * takes it to the same colour, or behind a part that is in front, and borders prefer to run along
 * edges. That energy (label-costs.h) is minimised by expansion moves (Boykov, Veksler and Zabih
 * 2001), in turn with the order in depth (depth-order.h).
 *
 * It removes from `parts` any that has too few pixels of its own to be more than a chance match of
 * some edges, and adds the limbs that have no match (unmatched-limbs.h). */
IbLabeling *ib_segment_by_motion(IbEdgeMap *const maps[2], GArray *parts);
