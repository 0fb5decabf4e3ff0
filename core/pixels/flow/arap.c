/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/arap.h"

#include "core/geom/quantile.h"
#include "core/geom/springs.h"

/* The share of its own change of scale that a region keeps. The rest follows the whole drawing. */
#define LOCAL_SCALE 0.5f

/* The weight of a neighbour's edges in fitting a node's rotation. */
#define NEIGHBOR_WEIGHT 0.5f

/* The error, as a share of its length, at which an edge across a gap has lost most of its
 * stiffness. */
#define GAP_TEAR 0.5f

/* The error, in spacings, at which an edge within the art starts to weaken, and the square of the
 * multiple of that error at which it tears. */
#define ART_TEAR 0.7f
#define FULL_TEAR 30.0f

/* Art within this many spacings of a pin starts out at the pin's goal, wherever the rest starts. */
#define PIN_REACH 0.9f

/* A weak spring that holds otherwise unconstrained nodes, and makes the solver converge quickly. */
#define DAMPING 1e-4

/* How firmly an anchored node stays in place, where an edge has stiffness 1. */
#define ANCHOR_STIFFNESS 20

/* The strain of an edge is capped at this multiple of its tear limit, since a true tear, as when a
 * hand leaves a hip, should not cost much. */
#define TORN_STRAIN 2.0f

/* Where a point goes if it moves rigidly with a node. */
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

/* The rotation of the pins near a point, by moving least squares, with the scale of `prior`. */
static IbPoint rotation_from_pins(const IbGraph *graph, IbPoint point, IbPoint prior) {
  IbFit fit = {0};
  for (guint i = graph->n_art; i < graph->n; i++) {
    double falloff =
        ib_distance2(graph->nodes[i].at, point) / (graph->spacing * graph->spacing) + 1;
    ib_fit_add(&fit, graph->nodes[i].at, graph->nodes[i].goal,
               1 / (falloff * falloff * falloff * falloff));
  }
  return ib_scale(ib_unit(ib_fit_solve(&fit, prior, graph->spacing / 10).turn), ib_norm(prior));
}

/* Puts the pins at their goals. Art within `reach` spacings of a pin moves rigidly with the
 * nearest. */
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

/* Each node follows the one region that it lies in. Blending regions would leave it halfway across
 * a tear. */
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

/* The edge as the mean rotation of its ends predicts it, minus the edge as it is. */
static IbPoint residual(const IbArap *arap, const IbGraphEdge *edge) {
  IbPoint turn = ib_lerp(arap->rotations[edge->nodes[0]], arap->rotations[edge->nodes[1]], 0.5f);
  return ib_sub(ib_mul(turn, rest_vector(arap, edge)), deformed_vector(arap, edge));
}

/* The mean squared error of the edge under the rotation of each end, in square spacings. */
static float squared_error(const IbArap *arap, const IbGraphEdge *edge) {
  float sum = 0, spacing = arap->graph->spacing * arap->scale;
  for (int end = 0; end < 2; end++)
    sum += ib_distance2(ib_mul(arap->rotations[edge->nodes[end]], rest_vector(arap, edge)),
                        deformed_vector(arap, edge));
  return sum / (2 * spacing * spacing);
}

/* The squared error, in square spacings, at which an edge starts to tear. */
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
    sum += edge->stiffness *
           MIN(squared_error(arap, edge), TORN_STRAIN * squared_tear_limit(arap, edge));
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

/* Sums over edges, from which their least-squares rotation and scale follow. */
typedef struct {
  IbPoint product;
  float spread;
} Covariance;

static void add_covariance(Covariance *sum, Covariance covariance, float weight) {
  sum->product = ib_step(sum->product, covariance.product, weight);
  sum->spread += weight * covariance.spread;
}

/* The local step. A node's rotation is fitted to its neighbours' edges too, or the tip of a line
 * could fold back at no cost. */
static void fit_rotations(IbArap *arap, const float *stiffnesses) {
  const IbGraph *graph = arap->graph;
  g_autofree Covariance *own = g_new0(Covariance, graph->n);
  for (guint i = 0; i < graph->edges->len; i++) {
    const IbGraphEdge *edge = ib_graph_edge(graph, i);
    IbPoint rest = rest_vector(arap, edge), deformed = deformed_vector(arap, edge);
    Covariance covariance = {ib_point(ib_dot(rest, deformed), ib_cross(rest, deformed)),
                             ib_dot(rest, rest)};
    for (int end = 0; end < 2; end++)
      add_covariance(&own[edge->nodes[end]], covariance, stiffnesses[i]);
  }
  g_autofree Covariance *all = g_memdup2(own, graph->n * sizeof *own);
  for (guint i = 0; i < graph->edges->len; i++) {
    const IbGraphEdge *edge = ib_graph_edge(graph, i);
    for (int end = 0; end < 2 && !edge->spans_gap; end++)
      add_covariance(&all[edge->nodes[end]], own[edge->nodes[!end]],
                     NEIGHBOR_WEIGHT * MIN(stiffnesses[i], 1));
  }
  for (guint i = 0; i < graph->n; i++)
    if (ib_norm(all[i].product) > 0)
      arap->rotations[i] =
          ib_scale(ib_unit(all[i].product),
                   ib_mix(arap->scale, ib_norm(all[i].product) / all[i].spread, LOCAL_SCALE));
}

/* The global step. The unknowns are displacements from the nodes' present positions. */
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
