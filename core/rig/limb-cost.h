/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"
#include "core/rig/limb-shape.h"

/* What it costs to give some pixels of a flat drawing to a limb. The unit is the cost of cutting
 * through flat colour for the length of a pixel.
 *
 * The limb gains by the pixels near its bones and by those that have its colours, and loses by the
 * others. Its border is nearly free where an edge is drawn, and a line goes to the side in front.
 * Where nothing is drawn, the cut therefore runs at the limb's radius. */
typedef struct IbLimbCost IbLimbCost;

/* It borrows both. */
IbLimbCost *ib_limb_cost_new(const IbFlatArt *art, const IbLimbShape *shape);
void ib_limb_cost_free(IbLimbCost *cost);

/* The rectangle of the art beyond which the limb gains nothing. It may be empty. */
IbRect ib_limb_cost_window(const IbLimbCost *cost);

/* The gain for a pixel at a point that looks like the art's pixel with that index. */
float ib_limb_cost_gain(const IbLimbCost *cost, IbPoint point, gsize pixel);

/* From 1 if only the limb has the colour at a point of the art, to -1 if only the rest has. It is 0
 * on a line, unless each colour has its own ink. */
float ib_limb_cost_vote(const IbLimbCost *cost, IbPoint point);

/* The costs of cutting between a pixel of the silhouette and the next, which is (dx, dy) from it:
 * as x if the first is the limb's, and as y if the second is. */
IbPoint ib_limb_cost_of_cut(const IbLimbCost *cost, int x, int y, int dx, int dy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLimbCost, ib_limb_cost_free)
