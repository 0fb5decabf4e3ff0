/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/flow.h"
#include "core/pixels/flow/regions.h"

#define IB_BULKS 3

/* A small region of art, or a pin: a point of a guide. */
typedef struct {
  IbPoint at;
  float mass;    /* 1, less for a speck, and 0 for a pin */
  IbColor color; /* as on the study, but opaque */
  IbPoint lean; /* towards the art round it: long at tips, corners and edges, and at most about 1 */
  IbPoint grain;         /* across its lines, with the angle doubled; at most 1 long */
  IbPoint goal;          /* of a pin: where the other key has it */
  float bulks[IB_BULKS]; /* logarithms of the art joined to it, near and far, in any pose */
  guint mark;            /* which separate piece of the art it is on, from 0 */
} IbGraphNode;

typedef struct {
  guint nodes[2];
  float grip;      /* 1 between neighbours in the art */
  gboolean is_air; /* it spans a gap */
} IbGraphLink;

/* A key as some hundreds of nodes that hold on to their neighbours: firmly along the art, and
 * loosely across the gaps in it. */
typedef struct {
  const IbProxy *study; /* borrowed */
  IbRegions *regions;
  float spacing;  /* between nodes, in the key's pixels */
  guint n, n_art; /* a node for each region, and then the pins */
  guint n_marks;
  IbGraphNode *nodes;
  GArray *links;   /* IbGraphLink */
  GArray **around; /* for each node, the indices of its links */
} IbGraph;

/* `side` is 0 for the first key and 1 for the second, and says which end of the pins is its own. */
IbGraph *ib_graph_new(const IbProxy *study, float spacing, const GArray *pins, int side);
void ib_graph_free(IbGraph *net);

/* From 1 when two keys have the same colours to near 0 when they share none, as when a ball turns
 * from red to blue. Colour then says little of what goes where. */
float ib_graphs_color_trust(const IbGraph *a, const IbGraph *b);

/* The shortest way to a node along the art. */
typedef struct {
  guint start;
  float length; /* spacings; G_MAXFLOAT if there is none */
} IbGraphWalk;

/* One for each node, from any of the nodes from `first` up to `end`. With `leaps` it may cross
 * gaps, which count as far longer than they are. */
IbGraphWalk *ib_graph_walks(const IbGraph *net, guint first, guint end, gboolean leaps);

/* Fills in the nodes' bulks, which are all 0 until then. */
void ib_graph_weigh_bulks(IbGraph *net);

static inline const IbGraphLink *ib_graph_link(const IbGraph *net, guint index) {
  return &g_array_index(net->links, IbGraphLink, index);
}

static inline const IbGraphLink *ib_graph_link_of(const IbGraph *net, guint node, guint nth) {
  return ib_graph_link(net, g_array_index(net->around[node], guint, nth));
}

static inline guint ib_graph_link_other(const IbGraphLink *link, guint node) {
  return link->nodes[link->nodes[0] == node];
}

/* That of the region which a point of the key lies in. */
static inline guint ib_graph_node_at(const IbGraph *net, IbPoint point) {
  return net->regions->labels[ib_proxy_pixel(net->study, point)];
}

/* The nodes that carry a point, the first being that of its region. The weights sum to 1. */
#define IB_MOST_BEARERS 48
typedef struct {
  guint n, nodes[IB_MOST_BEARERS];
  float weights[IB_MOST_BEARERS];
} IbBearers;

void ib_graph_bearers(const IbGraph *net, IbPoint point, IbBearers *bearers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbGraph, ib_graph_free)
