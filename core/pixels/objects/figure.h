/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"

/* Takes over a link whose flow warps a redrawn figure as one sheet, and adds the best way to
 * in-between the figure to `links`. The candidates are reviewed by their frames (review.h):
 *
 * 1. The sheet as it is.
 * 2. If it has a defect, the sheet repaired, which is whole but jumps. What still looks wrong stays
 * in its defects.
 * 3. The figure's layers as a cut-out puppet (core/pixels/layers), from back to front, if they jump
 *    far less than the sheet and show no tear.
 *
 * A flow that has guides, or warps whole pictures, is added as it is. */
void ib_link_add_figure(IbLink *sheet, IbSurface surface, GPtrArray *links);
