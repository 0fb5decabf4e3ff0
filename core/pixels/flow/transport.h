/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/arap.h"

/* Shares out the art of each net among that of the other, by how near and how alike their nodes
 * are when each net is bent over the other key. As every node has only so much to give, a limb that
 * has no partner nearby is drawn to the limb that has none either, however far off.
 *
 * This is optimal transport by Sinkhorn's iteration, in which art may stay unmatched, less the pull
 * of each net on itself (Feydy and others 2019), so that equal drawings do not move each other. */
typedef struct IbTransport IbTransport;

/* The bends are borrowed, and may change between calls. */
IbTransport *ib_transport_new(IbArap *const araps[2]);
void ib_transport_free(IbTransport *transport);

typedef struct {
  float blur;  /* the distance, in spacings, that hardly matters */
  float shape_weight; /* how much a difference in bulks matters; 0 for not at all */
  float outlier; /* the affinity for staying unmatched, where a node's for its equal is 1 */
} IbTransportOptions;

/* Shares the art out afresh. */
void ib_transport_solve(IbTransport *transport, IbTransportOptions options);

/* Where that draws each node of one side's art. A node that is wholly matched has firmness 1. */
IbPull *ib_transport_pulls(const IbTransport *transport, int side);

/* A node of the other net. */
typedef struct {
  guint node;
  float score; /* 1 for its equal in the same place, and near 0 for no partner at all */
} IbNodeMatch;

/* The best for each node of one side's art. */
IbNodeMatch *ib_transport_matches(const IbTransport *transport, int side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTransport, ib_transport_free)
