/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/pixels/flow/guide.h"
#include "core/pixels/flow/regions.h"

#define IB_MASS_SCALES 3

/* A small region of art, or a pin: a point of a guide. */
typedef struct {
  IbPoint at;
  float mass;    /* 1, less for a speck, and 0 for a pin */
  IbColor color; /* as on the study, but opaque */
  IbPoint offset; /* towards the art round it: long at tips, corners and edges, and at most about 1 */
  IbPoint orientation;         /* across its lines, with the angle doubled; at most 1 long */
  IbPoint goal;          /* of a pin: where the other key has it */
  float nearby_mass[IB_MASS_SCALES]; /* logarithms of the art joined to it, near and far, in any pose */
  guint component;            /* which separate piece of the art it is on, from 0 */
} IbGraphNode;

typedef struct {
  guint nodes[2];
  float stiffness;      /* 1 between neighbours in the art */
  gboolean spans_gap; /* it spans a gap */
} IbGraphEdge;

/* A key as some hundreds of nodes that hold on to their neighbours: firmly along the art, and
 * loosely across the gaps in it. */
typedef struct {
  const IbProxy *proxy; /* borrowed */
  IbRegions *regions;
  float spacing;  /* between nodes, in the key's pixels */
  guint n, n_art; /* a node for each region, and then the pins */
  guint n_components;
  IbGraphNode *nodes;
  GArray *edges;   /* IbGraphEdge */
  GArray **incident; /* for each node, the indices of its links */
} IbGraph;

/* `side` is 0 for the first key and 1 for the second, and says which end of the pins is its own. */
IbGraph *ib_graph_new(const IbProxy *proxy, float spacing, const GArray *pins, int side);
void ib_graph_free(IbGraph *graph);

/* From 1 when two keys have the same colours to near 0 when they share none, as when a ball turns
 * from red to blue. Colour then says little of what goes where. */
float ib_graphs_color_confidence(const IbGraph *a, const IbGraph *b);

/* The shortest way to a node along the art. */
typedef struct {
  guint start;
  float length; /* spacings; G_MAXFLOAT if there is none */
} IbGeodesic;

/* One for each node, from any of the nodes from `first` up to `end`. With `crosses_gaps` it may cross
 * gaps, which count as far longer than they are. */
IbGeodesic *ib_graph_geodesics(const IbGraph *graph, guint first, guint end, gboolean crosses_gaps);

/* Fills in the nodes' bulks, which are all 0 until then. */
void ib_graph_measure_nearby_mass(IbGraph *graph);

static inline const IbGraphEdge *ib_graph_edge(const IbGraph *graph, guint index) {
  return &g_array_index(graph->edges, IbGraphEdge, index);
}

static inline const IbGraphEdge *ib_graph_edge_of(const IbGraph *graph, guint node, guint nth) {
  return ib_graph_edge(graph, g_array_index(graph->incident[node], guint, nth));
}

static inline guint ib_graph_edge_other(const IbGraphEdge *edge, guint node) {
  return edge->nodes[edge->nodes[0] == node];
}

/* That of the region which a point of the key lies in. */
static inline guint ib_graph_node_at(const IbGraph *graph, IbPoint point) {
  return graph->regions->labels[ib_proxy_pixel(graph->proxy, point)];
}

/* The nodes that carry a point, the first being that of its region. The weights sum to 1. */
#define IB_MAX_INFLUENCES 48
typedef struct {
  guint n, nodes[IB_MAX_INFLUENCES];
  float weights[IB_MAX_INFLUENCES];
} IbInfluences;

void ib_graph_influences(const IbGraph *graph, IbPoint point, IbInfluences *influences);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbGraph, ib_graph_free)
