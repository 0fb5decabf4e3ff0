/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* tracings.h asks whether a path lies on a layer's edges, which it may do in two like drawings.
 * This asks the converse: which paths could have made each edge. A set of paths draws the layer
 * only if it leaves no edge without one. */

typedef struct IbEdgeOwners IbEdgeOwners;

/* Samples the edges of `pixels`. Each is owned by those of the `n` paths that it lies on, or
 * whose line it bounds. A path that is NULL owns none. */
IbEdgeOwners *ib_edge_owners_new(const IbPixels *pixels, const IbPath *const *paths, guint n);
void ib_edge_owners_free(IbEdgeOwners *owners);

/* The share of the edges, from 0 to 1, that have an owner among the paths from index `start` until
 * before `end`. It is 0 if there are no edges. */
double ib_edge_owners_share(const IbEdgeOwners *owners, guint start, guint end);
