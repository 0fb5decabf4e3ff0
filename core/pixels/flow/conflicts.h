/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/pixels/flow/halfway.h"

/* A conflict is a connected area in which the two warped keys still show different shapes, so that
 * a mix of them would be a double exposure. An area that only changes colour is none. */
typedef struct IbConflicts IbConflicts;

/* It borrows `halfway`. */
IbConflicts *ib_conflicts_find(const IbHalfway *halfway);
void ib_conflicts_free(IbConflicts *conflicts);

/* Whether a pixel of the grid, which is not on its border, is in a conflict. A conflict's rim does
 * not count, so a sliver along an edge is left out. */
gboolean ib_conflicts_cover(const IbConflicts *conflicts, gsize pixel);

/* Sets the flow's `conflict` and `largest_conflict`, which mostly leave out the rims too. */
void ib_conflicts_measure(const IbConflicts *conflicts, IbFlow *flow);

/* Marks the vertices, so that a conflict shows the first key until the flow's `cut_time` and then
 * the second, unless the flow dissolves. Wherever else both keys have paint, they mix evenly. */
void ib_conflicts_resolve(const IbConflicts *conflicts, const IbFlow *flow);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbConflicts, ib_conflicts_free)
