/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/conflicts.h"

/* Finds where a flow's in-betweens will look wrong. One broken leg spoils a drawing however well
 * the rest is matched, so the damage is averaged over windows of about a limb's size, and not over
 * the whole. Paint that is crushed or torn is damage. A conflict is only a little, if it shows one
 * key at a time, since that key is still a whole drawing.
 *
 * Appends to the flow's `defects`. Its `cut_time` and `dissolves` must be set. */
void ib_flow_find_defects(IbFlow *flow, const IbHalfway *halfway, const IbConflicts *conflicts);
