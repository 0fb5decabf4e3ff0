/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/pixels/flow/halfway.h"

/* Finds the paint of one side that overlaps none of the other's, and sets `unmatched` and
 * `lifetime` on its vertices so that it retracts into the matched paint from its far end. A line
 * with no match therefore grows at full opacity instead of fading in. A mark that touches nothing
 * else just fades. Paint that ends up on other paint is only hidden there, and stays whole. */
void ib_flow_mark_unmatched(const IbHalfway *halfway, int side, IbAffine global_motion);
