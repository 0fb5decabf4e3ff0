/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/trajectories.h"

#include "core/geom/heap.h"
#include "core/geom/springs.h"

/* How firmly a node that hardly moves is held to a straight line. It falls as the node moves
 * further. */
#define STRAIGHT_STIFFNESS 0.3f

/* The stiffness between perfectly matched nodes, and between the two graphs' copies of a pin. */
#define MATCH_STIFFNESS 1
#define PIN_STIFFNESS 100

/* Two nodes are blended only if they agree on where a point goes to within about this many
 * spacings. */
#define MAX_DISAGREEMENT 1.5f

#define LAST (IB_TRAJECTORY_SAMPLES - 1)

typedef struct {
  IbTrajectories *trajectories;
  const IbArap *arap;
  float *angles; /* radians by which each node rotates from the first key to the second */
  guint first;   /* the index of its first node among the springs' points */
} Side;

void ib_trajectories_free(IbTrajectories *trajectories) {
  if (!trajectories)
    return;
  g_free(trajectories->positions);
  g_free(trajectories->rotations);
  g_free(trajectories);
}

/* Fills in only the first and last samples. */
static IbTrajectories *trajectories_alloc(const IbArap *arap, int side,
                                          IbSimilarity global_motion) {
  const IbGraph *graph = arap->graph;
  IbSimilarity back = ib_similarity_invert(global_motion);
  IbTrajectories *trajectories = g_new(IbTrajectories, 1);
  *trajectories = (IbTrajectories){graph, side * LAST, g_new0(IbTrajectory, graph->n),
                                   g_new0(IbTrajectory, graph->n)};
  for (guint i = 0; i < graph->n; i++) {
    IbPoint *at = trajectories->positions[i].at, *turn = trajectories->rotations[i].at;
    at[trajectories->own_sample] = graph->nodes[i].at;
    at[LAST - trajectories->own_sample] = arap->positions[i];
    turn[trajectories->own_sample] = ib_point(1, 0);
    turn[LAST - trajectories->own_sample] = arap->rotations[i];
    at[LAST] = ib_similarity_apply(back, at[LAST]);
    turn[LAST] = ib_mul(back.turn, turn[LAST]);
  }
  return trajectories;
}

/* Starts where the art rotates least, and unwraps the angles from there along edges that have not
 * torn, so that the tip of a curling tail can rotate by more than half a turn. */
static float *unwrap_angles(const IbTrajectories *trajectories, const IbArap *arap) {
  const IbGraph *graph = trajectories->graph;
  float *angles = g_new0(float, graph->n);
  g_autofree guint8 *done = g_new0(guint8, graph->n);
  g_autoptr(GArray) heap = ib_heap_new();
  for (guint i = 0; i < graph->n; i++) {
    angles[i] =
        ib_angle_between(trajectories->rotations[i].at[0], trajectories->rotations[i].at[LAST]);
    ib_heap_push(heap, 1 + fabsf(angles[i]), i);
  }
  while (heap->len > 0) {
    guint node = ib_heap_pop(heap).value;
    if (done[node])
      continue;
    done[node] = TRUE;
    for (guint k = 0; k < graph->incident[node]->len; k++) {
      const IbGraphEdge *edge = ib_graph_edge_of(graph, node, k);
      guint next = ib_graph_edge_other(edge, node);
      float angle = ib_angle_near(angles[next], angles[node]), step = fabsf(angle - angles[node]);
      if (!done[next] && step < 1 && ib_arap_stiffness(arap, edge) > edge->stiffness / 2) {
        angles[next] = angle;
        ib_heap_push(heap, step, next);
      }
    }
  }
  return angles;
}

static IbPoint straight(const IbTrajectories *trajectories, guint node, float t) {
  return ib_lerp(trajectories->positions[node].at[0], trajectories->positions[node].at[LAST], t);
}

/* The unknowns are the nodes' deviations from linear interpolation. */
static void add_side(IbSprings *springs, const Side *side, float t) {
  const IbTrajectories *trajectories = side->trajectories;
  const IbGraph *graph = trajectories->graph;
  for (guint i = 0; i < graph->edges->len; i++) {
    const IbGraphEdge *edge = ib_graph_edge(graph, i);
    guint a = edge->nodes[0], b = edge->nodes[1];
    IbPoint from = ib_sub(trajectories->positions[a].at[0], trajectories->positions[b].at[0]),
            to = ib_sub(trajectories->positions[a].at[LAST], trajectories->positions[b].at[LAST]),
            edge_vector = ib_lerp_turning(from, to, (side->angles[a] + side->angles[b]) / 2, t);
    float stiffness = ib_arap_stiffness(side->arap, edge);
    ib_springs_link(springs, side->first + a, side->first + b,
                    ib_sub(edge_vector, ib_lerp(from, to, t)),
                    stiffness * stiffness / edge->stiffness);
  }
  for (guint i = 0; i < graph->n; i++) {
    float falloff = 1 + glm_pow2(ib_norm(ib_trajectory_displacement(&trajectories->positions[i])) /
                                 graph->spacing);
    ib_springs_tie(springs, side->first + i, ib_point(0, 0),
                   STRAIGHT_STIFFNESS / (falloff * falloff) + 1e-5);
  }
}

static void join_sides(IbSprings *springs, const IbRegistration *registration,
                       const Side sides[2]) {
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < registration->graphs[side]->n_art; i++) {
      IbNodeMatch match = registration->matches[side][i];
      ib_springs_link(springs, sides[side].first + i, sides[!side].first + match.node,
                      ib_point(0, 0), MATCH_STIFFNESS * match.score * match.score);
    }
  for (guint i = registration->graphs[0]->n_art; i < registration->graphs[0]->n; i++)
    ib_springs_link(springs, i,
                    sides[1].first + registration->graphs[1]->n_art + i -
                        registration->graphs[0]->n_art,
                    ib_point(0, 0), PIN_STIFFNESS);
}

static void solve_sample(const IbRegistration *registration, const Side *sides, int n_sides,
                         int sample) {
  float t = ib_trajectory_time(sample);
  g_autoptr(IbSprings) springs =
      ib_springs_new(sides[n_sides - 1].first + registration->graphs[n_sides - 1]->n);
  for (int side = 0; side < n_sides; side++)
    add_side(springs, &sides[side], t);
  if (n_sides == 2)
    join_sides(springs, registration, sides);

  g_autofree IbPoint *deviations = ib_springs_settle(springs);
  for (const Side *side = sides; side < sides + n_sides; side++)
    for (guint i = 0; i < side->trajectories->graph->n; i++) {
      IbPoint *turn = side->trajectories->rotations[i].at;
      side->trajectories->positions[i].at[sample] =
          ib_add(straight(side->trajectories, i, t), deviations[side->first + i]);
      turn[sample] = ib_lerp_turning(turn[0], turn[LAST], side->angles[i], t);
    }
}

void ib_trajectories_new(const IbRegistration *registration, IbSimilarity global_motion,
                         IbTrajectories *trajectories[2]) {
  int n_sides = registration->graphs[1] ? 2 : 1;
  Side sides[2];
  trajectories[1] = NULL;
  for (int side = 0; side < n_sides; side++) {
    const IbArap *arap = registration->araps[side];
    trajectories[side] = trajectories_alloc(arap, side, global_motion);
    sides[side] = (Side){trajectories[side], arap, unwrap_angles(trajectories[side], arap),
                         side * registration->graphs[0]->n};
  }
  /* Near half a turn, matching nodes must not rotate in opposite directions. */
  for (guint i = 0; n_sides == 2 && i < registration->graphs[1]->n_art; i++)
    sides[1].angles[i] =
        ib_angle_near(sides[1].angles[i], sides[0].angles[registration->matches[1][i].node]);

  for (int sample = 1; sample < LAST; sample++)
    solve_sample(registration, sides, n_sides, sample);
  for (int side = 0; side < n_sides; side++)
    g_free(sides[side].angles);
}

static IbTrajectory trajectory_by_node(const IbTrajectories *trajectories, guint node,
                                       IbPoint point) {
  IbTrajectory trajectory = trajectories->positions[node];
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
    trajectory.at[k] =
        ib_add(trajectory.at[k], ib_mul(trajectories->rotations[node].at[k],
                                        ib_sub(point, trajectories->graph->nodes[node].at)));
  return trajectory;
}

IbTrajectory ib_trajectories_at(const IbTrajectories *trajectories, IbPoint point) {
  IbInfluences influences;
  ib_graph_influences(trajectories->graph, point, &influences);
  IbTrajectory first = trajectory_by_node(trajectories, influences.nodes[0], point), sum = {0};
  float total = 0, tolerance = MAX_DISAGREEMENT * trajectories->graph->spacing;
  for (guint i = 0; i < influences.n; i++) {
    IbTrajectory offset = trajectory_by_node(trajectories, influences.nodes[i], point);
    ib_trajectory_add(&offset, &first, -1);
    float falloff = 1 + glm_pow2(ib_norm(ib_trajectory_displacement(&offset)) / tolerance),
          weight = influences.weights[i] / (falloff * falloff);
    ib_trajectory_add(&sum, &offset, weight);
    total += weight;
  }
  if (total > 0)
    ib_trajectory_add(&first, &sum, 1 / total);
  return first;
}
