/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Divides the nodes of a graph into those that are chosen and the rest, at the least total cost.
 * That is a minimum cut, found by the push-relabel method (Goldberg and Tarjan 1988). Costs are
 * whole numbers, so that the result is exact. */
typedef struct IbMinCut IbMinCut;

IbMinCut *ib_min_cut_new(guint n);
void ib_min_cut_free(IbMinCut *cut);

/* Adds to what is gained by choosing a node. A negative gain is a cost. */
void ib_min_cut_add_gain(IbMinCut *cut, guint node, gint64 gain);

/* Adds to the costs of choosing `a` without `b`, and `b` without `a`. Neither may be negative. */
void ib_min_cut_add_link(IbMinCut *cut, guint a, guint b, int only_a, int only_b);

/* Returns a new array that says whether each node is chosen. A node that costs nothing either way
 * is. Nothing may be added afterwards. */
gboolean *ib_min_cut_solve(IbMinCut *cut);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMinCut, ib_min_cut_free)
