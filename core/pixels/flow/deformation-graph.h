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
} IbNetNode;

typedef struct {
  guint nodes[2];
  float grip;      /* 1 between neighbours in the art */
  gboolean is_air; /* it spans a gap */
} IbNetLink;

/* A key as some hundreds of nodes that hold on to their neighbours: firmly along the art, and
 * loosely across the gaps in it. */
typedef struct {
  const IbStudy *study; /* borrowed */
  IbRegions *regions;
  float spacing;  /* between nodes, in the key's pixels */
  guint n, n_art; /* a node for each region, and then the pins */
  guint n_marks;
  IbNetNode *nodes;
  GArray *links;   /* IbNetLink */
  GArray **around; /* for each node, the indices of its links */
} IbNet;

/* `side` is 0 for the first key and 1 for the second, and says which end of the pins is its own. */
IbNet *ib_net_new(const IbStudy *study, float spacing, const GArray *pins, int side);
void ib_net_free(IbNet *net);

/* From 1 when two keys have the same colours to near 0 when they share none, as when a ball turns
 * from red to blue. Colour then says little of what goes where. */
float ib_nets_color_trust(const IbNet *a, const IbNet *b);

/* The shortest way to a node along the art. */
typedef struct {
  guint start;
  float length; /* spacings; G_MAXFLOAT if there is none */
} IbNetWalk;

/* One for each node, from any of the nodes from `first` up to `end`. With `leaps` it may cross
 * gaps, which count as far longer than they are. */
IbNetWalk *ib_net_walks(const IbNet *net, guint first, guint end, gboolean leaps);

/* Fills in the nodes' bulks, which are all 0 until then. */
void ib_net_weigh_bulks(IbNet *net);

static inline const IbNetLink *ib_net_link(const IbNet *net, guint index) {
  return &g_array_index(net->links, IbNetLink, index);
}

static inline const IbNetLink *ib_net_link_of(const IbNet *net, guint node, guint nth) {
  return ib_net_link(net, g_array_index(net->around[node], guint, nth));
}

static inline guint ib_net_link_other(const IbNetLink *link, guint node) {
  return link->nodes[link->nodes[0] == node];
}

/* That of the region which a point of the key lies in. */
static inline guint ib_net_node_at(const IbNet *net, IbPoint point) {
  return net->regions->labels[ib_study_pixel(net->study, point)];
}

/* The nodes that carry a point, the first being that of its region. The weights sum to 1. */
#define IB_MOST_BEARERS 48
typedef struct {
  guint n, nodes[IB_MOST_BEARERS];
  float weights[IB_MOST_BEARERS];
} IbBearers;

void ib_net_bearers(const IbNet *net, IbPoint point, IbBearers *bearers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbNet, ib_net_free)
