/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/arap.h"

#include "core/geom/quantile.h"
#include "core/geom/springs.h"

/* How much of its own change in size a region keeps, against the whole drawing's. */
#define LOCAL_SCALE 0.5f

/* How much a neighbour's links count in a node's turn. */
#define NEIGHBOR_WEIGHT 0.5f

/* Share of its length by which a link across a gap is out when it has lost most of its grip. */
#define GAP_TEAR 0.5f

/* Spacings by which a link in the art is out when it starts to give, and the square of how many
 * times that it takes for it to let go. */
#define ART_TEAR 0.7f
#define FULL_TEAR 30.0f

/* Spacings within which art starts out with a pin, wherever the rest is. */
#define PIN_REACH 0.9f

/* Holds nodes that nothing else does, and keeps the springs quick to solve. */
#define DAMPING 1e-4

/* How firmly a held node stays, against a link. */
#define ANCHOR_STIFFNESS 20

/* The strain of a link that has parted, as when a hand leaves a hip, against one that starts to. */
#define TORN_STRAIN 2.0f

/* Where a node takes a point that it carries. */
static IbPoint transform_by_node(const IbArap *arap, guint node, IbPoint point) {
  return ib_add(arap->positions[node],
                ib_mul(arap->rotations[node], ib_sub(point, arap->graph->nodes[node].at)));
}

static IbArap *arap_alloc(const IbGraph *graph, float scale) {
  IbArap *arap = g_new(IbArap, 1);
  *arap = (IbArap){graph, g_new0(IbPoint, graph->n), g_new0(IbPoint, graph->n), scale,
                   g_new0(guint8, graph->n_art)};
  return arap;
}

/* How the pins nearest to a point turn, by moving least squares, at the scale of `prior`. */
static IbPoint rotation_from_pins(const IbGraph *graph, IbPoint point, IbPoint prior) {
  IbFit fit = {0};
  for (guint i = graph->n_art; i < graph->n; i++) {
    double falloff = ib_distance2(graph->nodes[i].at, point) / (graph->spacing * graph->spacing) + 1;
    ib_fit_add(&fit, graph->nodes[i].at, graph->nodes[i].goal, 1 / (falloff * falloff * falloff * falloff));
  }
  return ib_scale(ib_unit(ib_fit_solve(&fit, prior, graph->spacing / 10).turn), ib_norm(prior));
}

/* Art within `reach` spacings of a pin goes rigidly with the nearest. */
static void snap_to_pins(IbArap *arap, IbPoint prior, float reach) {
  const IbGraph *graph = arap->graph;
  for (guint i = graph->n_art; i < graph->n; i++) {
    arap->positions[i] = graph->nodes[i].goal;
    arap->rotations[i] = rotation_from_pins(graph, graph->nodes[i].at, prior);
  }
  g_autofree IbGeodesic *geodesics = ib_graph_geodesics(graph, graph->n_art, graph->n, TRUE);
  for (guint i = 0; i < graph->n_art; i++)
    if (geodesics[i].length < reach) {
      arap->positions[i] = transform_by_node(arap, geodesics[i].start, graph->nodes[i].at);
      arap->rotations[i] = arap->rotations[geodesics[i].start];
    }
}

IbArap *ib_arap_new(const IbGraph *graph, IbSimilarity transform, gboolean follows_pins) {
  IbArap *arap = arap_alloc(graph, ib_norm(transform.turn));
  for (guint i = 0; i < graph->n_art; i++) {
    arap->positions[i] = ib_similarity_apply(transform, graph->nodes[i].at);
    arap->rotations[i] = transform.turn;
  }
  snap_to_pins(arap, transform.turn, follows_pins ? G_MAXFLOAT : PIN_REACH);
  return arap;
}

/* Each node goes with the region that it lies in. A blend would strand it halfway across a tear. */
IbArap *ib_arap_transfer(const IbArap *arap, const IbGraph *graph) {
  IbArap *copy = arap_alloc(graph, arap->scale);
  for (guint i = 0; i < graph->n_art; i++) {
    guint node = ib_graph_node_at(arap->graph, graph->nodes[i].at);
    copy->positions[i] = transform_by_node(arap, node, graph->nodes[i].at);
    copy->rotations[i] = arap->rotations[node];
  }
  snap_to_pins(copy, ib_point(arap->scale, 0), PIN_REACH);
  return copy;
}

void ib_arap_free(IbArap *arap) {
  if (!arap)
    return;
  g_free(arap->positions);
  g_free(arap->rotations);
  g_free(arap->is_anchored);
  g_free(arap);
}

static IbPoint rest_vector(const IbArap *arap, const IbGraphEdge *edge) {
  return ib_sub(arap->graph->nodes[edge->nodes[0]].at, arap->graph->nodes[edge->nodes[1]].at);
}

static IbPoint deformed_vector(const IbArap *arap, const IbGraphEdge *edge) {
  return ib_sub(arap->positions[edge->nodes[0]], arap->positions[edge->nodes[1]]);
}

/* What the link lacks of being as its two ends would have it. */
static IbPoint residual(const IbArap *arap, const IbGraphEdge *edge) {
  IbPoint turn = ib_lerp(arap->rotations[edge->nodes[0]], arap->rotations[edge->nodes[1]], 0.5f);
  return ib_sub(ib_mul(turn, rest_vector(arap, edge)), deformed_vector(arap, edge));
}

/* The square of how far the link is out at its two ends, in spacings. */
static float squared_error(const IbArap *arap, const IbGraphEdge *edge) {
  float sum = 0, spacing = arap->graph->spacing * arap->scale;
  for (int end = 0; end < 2; end++)
    sum += ib_distance2(ib_mul(arap->rotations[edge->nodes[end]], rest_vector(arap, edge)),
                        deformed_vector(arap, edge));
  return sum / (2 * spacing * spacing);
}

/* The square of the spacings by which a link is out when it gives way. */
static float squared_tear_limit(const IbArap *arap, const IbGraphEdge *edge) {
  return glm_pow2(edge->spans_gap
                      ? GAP_TEAR * MAX(ib_norm(rest_vector(arap, edge)) / arap->graph->spacing, 1)
                      : ART_TEAR);
}

float ib_arap_stiffness(const IbArap *arap, const IbGraphEdge *edge) {
  float stretch = 1 + squared_error(arap, edge) / squared_tear_limit(arap, edge);
  if (edge->spans_gap)
    return edge->stiffness / (stretch * stretch);
  gboolean is_pin_edge = edge->nodes[0] >= arap->graph->n_art;
  return edge->stiffness / (sqrtf(stretch) * (is_pin_edge ? 1 : 1 + stretch / FULL_TEAR));
}

float ib_arap_strain(const IbArap *arap) {
  float sum = 0;
  for (guint i = 0; i < arap->graph->edges->len; i++) {
    const IbGraphEdge *edge = ib_graph_edge(arap->graph, i);
    sum += edge->stiffness * MIN(squared_error(arap, edge), TORN_STRAIN * squared_tear_limit(arap, edge));
  }
  return sum / arap->graph->n;
}

IbPoint ib_arap_median_shift(const IbArap *arap) {
  guint n = arap->graph->n_art;
  g_autofree float *moves = g_new(float, n);
  IbPoint shift;
  for (int axis = 0; axis < 2; axis++) {
    for (guint i = 0; i < n; i++)
      moves[i] = arap->positions[i].raw[axis] - arap->graph->nodes[i].at.raw[axis];
    shift.raw[axis] = ib_median(moves, n);
  }
  return shift;
}

/* Sums over links, from which their least-squares turn and scale follow. */
typedef struct {
  IbPoint product;
  float spread;
} Covariance;

static void add_covariance(Covariance *sum, Covariance covariance, float weight) {
  sum->product = ib_step(sum->product, covariance.product, weight);
  sum->spread += weight * covariance.spread;
}

/* A node turns with its neighbours' links too, or the tip of a line could fold back for free. */
static void fit_rotations(IbArap *arap, const float *stiffnesses) {
  const IbGraph *graph = arap->graph;
  g_autofree Covariance *own = g_new0(Covariance, graph->n);
  for (guint i = 0; i < graph->edges->len; i++) {
    const IbGraphEdge *edge = ib_graph_edge(graph, i);
    IbPoint rest = rest_vector(arap, edge), deformed = deformed_vector(arap, edge);
    Covariance covariance = {ib_point(ib_dot(rest, deformed), ib_cross(rest, deformed)), ib_dot(rest, rest)};
    for (int end = 0; end < 2; end++)
      add_covariance(&own[edge->nodes[end]], covariance, stiffnesses[i]);
  }
  g_autofree Covariance *all = g_memdup2(own, graph->n * sizeof *own);
  for (guint i = 0; i < graph->edges->len; i++) {
    const IbGraphEdge *edge = ib_graph_edge(graph, i);
    for (int end = 0; end < 2 && !edge->spans_gap; end++)
      add_covariance(&all[edge->nodes[end]], own[edge->nodes[!end]], NEIGHBOR_WEIGHT * MIN(stiffnesses[i], 1));
  }
  for (guint i = 0; i < graph->n; i++)
    if (ib_norm(all[i].product) > 0)
      arap->rotations[i] =
          ib_scale(ib_unit(all[i].product),
                   ib_mix(arap->scale, ib_norm(all[i].product) / all[i].spread, LOCAL_SCALE));
}

/* The springs solve for steps from where the nodes are. */
static void fit_positions(IbArap *arap, const float *stiffnesses, const IbPull *pulls) {
  const IbGraph *graph = arap->graph;
  g_autoptr(IbSprings) springs = ib_springs_new(graph->n);
  for (guint i = 0; i < graph->edges->len; i++) {
    const IbGraphEdge *edge = ib_graph_edge(graph, i);
    ib_springs_link(springs, edge->nodes[0], edge->nodes[1], residual(arap, edge), stiffnesses[i]);
  }
  for (guint i = 0; i < graph->n_art; i++) {
    ib_springs_tie(springs, i, ib_point(0, 0), DAMPING + ANCHOR_STIFFNESS * arap->is_anchored[i]);
    if (pulls)
      ib_springs_tie(springs, i, ib_sub(pulls[i].target, arap->positions[i]), pulls[i].stiffness);
  }
  for (guint i = graph->n_art; i < graph->n; i++)
    ib_springs_fix(springs, i, ib_point(0, 0));

  g_autofree IbPoint *steps = ib_springs_settle(springs);
  for (guint i = 0; i < graph->n; i++)
    arap->positions[i] = ib_add(arap->positions[i], steps[i]);
}

void ib_arap_relax(IbArap *arap, const IbPull *pulls, int rounds) {
  g_autofree float *stiffnesses = g_new0(float, arap->graph->edges->len + 1);
  for (int round = 0; round < rounds; round++) {
    for (guint i = 0; i < arap->graph->edges->len; i++)
      stiffnesses[i] = ib_arap_stiffness(arap, ib_graph_edge(arap->graph, i));
    fit_positions(arap, stiffnesses, pulls);
    fit_rotations(arap, stiffnesses);
  }
}
