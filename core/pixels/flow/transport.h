/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/arap.h"

/* Finds soft correspondences between two graphs, by how near and how alike their nodes are when
 * each graph is deformed over the other key. As every node has only so much mass to give, a limb
 * that has no match nearby is drawn to the limb that has none either, however far off.
 *
 * This is optimal transport by Sinkhorn's iteration, in which art may stay unmatched. The pull of
 * each graph on itself is subtracted (Feydy and others 2019), so that equal drawings do not move
 * each other. */
typedef struct IbTransport IbTransport;

/* The deformations are borrowed, and may change between calls. */
IbTransport *ib_transport_new(IbArap *const araps[2]);
void ib_transport_free(IbTransport *transport);

typedef struct {
  float blur;         /* the kernel's width, in spacings: shorter distances hardly matter */
  float shape_weight; /* the weight of differences in `nearby_mass`; 0 ignores them */
  float outlier;      /* the affinity for staying unmatched, where that of equal nodes is 1 */
} IbTransportOptions;

/* Solves for the deformations as they are now. The two functions below read the result. */
void ib_transport_solve(IbTransport *transport, IbTransportOptions options);

/* A new array with the pull on each art node of one side. A fully matched node has stiffness 1. */
IbPull *ib_transport_pulls(const IbTransport *transport, int side);

/* A node of the other graph. */
typedef struct {
  guint node;
  float score; /* 1 for an equal node in the same place, and near 0 for no match at all */
} IbNodeMatch;

/* A new array with the best match for each art node of one side. */
IbNodeMatch *ib_transport_matches(const IbTransport *transport, int side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTransport, ib_transport_free)
