/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/pixels/flow/halfway.h"

/* Finds the paint of one side that meets none of the other's, and has it draw back into the paint
 * that does, from its far end. So a line with no partner grows at full strength, and is no ghost. A
 * mark that touches nothing else just fades. Paint that ends up on other paint is only hidden
 * there, and stays whole. */
void ib_flow_mark_unmatched(const IbHalfway *halfway, int side, IbAffine global_motion);
