/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/pixels/flow/guide.h"
#include "core/pixels/flow/regions.h"

#define IB_MASS_SCALES 3

/* A small region of art with its descriptors, or a pin, which is a point of a guide path. */
typedef struct {
  IbPoint at;
  float mass;          /* 1, or less for a speck, or 0 for a pin */
  IbColor color;       /* the mean, in the proxy's colours, made opaque */
  IbPoint offset;      /* to the centroid of nearby art: up to about 1 at tips, corners and edges */
  IbPoint orientation; /* of the gradient, with its angle doubled; at most 1 long */
  IbPoint goal;        /* for a pin, its position in the other key */
  float nearby_mass[IB_MASS_SCALES]; /* log of the mass within each geodesic radius */
  guint component;                   /* the connected piece of art that it is on, from 0 */
} IbGraphNode;

typedef struct {
  guint nodes[2];
  float stiffness;    /* 1 between neighbouring regions of art */
  gboolean spans_gap; /* it crosses empty space */
} IbGraphEdge;

/* A deformation graph: a key as some hundreds of nodes, joined by stiff edges along the art and by
 * weak edges across the gaps in it. Positions are in the key's pixels. Many lengths in this folder
 * are in spacings, which are multiples of `spacing`. */
typedef struct {
  const IbProxy *proxy; /* borrowed */
  IbRegions *regions;
  float spacing;  /* between nodes, in the key's pixels */
  guint n, n_art; /* the first `n_art` nodes are regions, and the rest are pins */
  guint n_components;
  IbGraphNode *nodes;
  GArray *edges;     /* IbGraphEdge */
  GArray **incident; /* for each node, the indices of its edges */
} IbGraph;

/* `pins` holds IbGuide. `side` is 0 for the first key and 1 for the second, and says which end of
 * each guide is in this key. A key with no art gets a single art node. */
IbGraph *ib_graph_new(const IbProxy *proxy, float spacing, const GArray *pins, int side);
void ib_graph_free(IbGraph *graph);

/* How much colour says about what goes where: 1 when two keys have the same colours, and near 0
 * when they share none, as when a ball turns from red to blue. */
float ib_graphs_color_confidence(const IbGraph *a, const IbGraph *b);

/* The standard deviation of the art's colours, which is 0 for a drawing in one ink. */
float ib_graph_color_spread(const IbGraph *graph);

/* The shortest path through the graph from a `start` node. */
typedef struct {
  guint start;
  float length; /* spacings; G_MAXFLOAT if there is none */
} IbGeodesic;

/* A new array with the shortest path to each node from any of the nodes in [`first`, `end`), by
 * Dijkstra's algorithm. With `crosses_gaps` a path may cross gaps, which count as far longer than
 * they are. */
IbGeodesic *ib_graph_geodesics(const IbGraph *graph, guint first, guint end, gboolean crosses_gaps);

/* Fills in each node's `nearby_mass`, which is 0 until then. Being measured along the art, it
 * hardly depends on the pose. */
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

/* The node of the region that contains a point of the key. */
static inline guint ib_graph_node_at(const IbGraph *graph, IbPoint point) {
  return graph->regions->labels[ib_proxy_pixel(graph->proxy, point)];
}

/* The skinning weights of a point, which sum to 1. The first node is that of the point's own
 * region. */
#define IB_MAX_INFLUENCES 48
typedef struct {
  guint n, nodes[IB_MAX_INFLUENCES];
  float weights[IB_MAX_INFLUENCES];
} IbInfluences;

void ib_graph_influences(const IbGraph *graph, IbPoint point, IbInfluences *influences);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbGraph, ib_graph_free)
