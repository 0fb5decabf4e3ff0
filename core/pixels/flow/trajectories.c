/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/trajectories.h"

#include "core/geom/heap.h"
#include "core/geom/springs.h"

/* How firmly a node that hardly moves keeps to the straight way. Those that move far let go. */
#define STRAIGHT 0.3f

/* How firmly perfect partners keep together. */
#define TOGETHER 1
#define PINS_TOGETHER 100

/* Spacings by which two nodes may disagree on where a point goes, and still carry it together. */
#define DISSENT 1.5f

#define LAST (IB_TRAJECTORY_SAMPLES - 1)

typedef struct {
  IbTrajectories *flight;
  const IbArap *bend;
  float *angles; /* through which each node turns from the first key to the second */
  guint first;   /* of its nodes among the springs */
} Side;

void ib_trajectories_free(IbTrajectories *flight) {
  if (!flight)
    return;
  g_free(flight->tracks);
  g_free(flight->turns);
  g_free(flight);
}

/* With the first and last stations filled in. */
static IbTrajectories *flight_new(const IbArap *bend, int side, IbSimilarity carry) {
  const IbGraph *net = bend->net;
  IbSimilarity back = ib_similarity_invert(carry);
  IbTrajectories *flight = g_new(IbTrajectories, 1);
  *flight = (IbTrajectories){net, side * LAST, g_new0(IbTrajectory, net->n),
                             g_new0(IbTrajectory, net->n)};
  for (guint i = 0; i < net->n; i++) {
    IbPoint *at = flight->tracks[i].at, *turn = flight->turns[i].at;
    at[flight->own] = net->nodes[i].at;
    at[LAST - flight->own] = bend->places[i];
    turn[flight->own] = ib_point(1, 0);
    turn[LAST - flight->own] = bend->turns[i];
    at[LAST] = ib_similarity_apply(back, at[LAST]);
    turn[LAST] = ib_mul(back.turn, turn[LAST]);
  }
  return flight;
}

/* Starts where the art turns least, and counts whole turns on from there along the firmest links,
 * so that the tip of a curling tail may go round more than half a turn. */
static float *angles_of(const IbTrajectories *flight, const IbArap *bend) {
  const IbGraph *net = flight->net;
  float *angles = g_new0(float, net->n);
  g_autofree guint8 *done = g_new0(guint8, net->n);
  g_autoptr(GArray) heap = ib_heap_new();
  for (guint i = 0; i < net->n; i++) {
    angles[i] = ib_angle_between(flight->turns[i].at[0], flight->turns[i].at[LAST]);
    ib_heap_push(heap, 1 + fabsf(angles[i]), i);
  }
  while (heap->len > 0) {
    guint node = ib_heap_pop(heap).value;
    if (done[node])
      continue;
    done[node] = TRUE;
    for (guint k = 0; k < net->around[node]->len; k++) {
      const IbGraphLink *link = ib_graph_link_of(net, node, k);
      guint next = ib_graph_link_other(link, node);
      float angle = ib_angle_near(angles[next], angles[node]), step = fabsf(angle - angles[node]);
      if (!done[next] && step < 1 && ib_arap_grip(bend, link) > link->grip / 2) {
        angles[next] = angle;
        ib_heap_push(heap, step, next);
      }
    }
  }
  return angles;
}

static IbPoint straight(const IbTrajectories *flight, guint node, float t) {
  return ib_lerp(flight->tracks[node].at[0], flight->tracks[node].at[LAST], t);
}

/* The springs solve for how far each node is off the straight way. */
static void add_side(IbSprings *springs, const Side *side, float t) {
  const IbTrajectories *flight = side->flight;
  const IbGraph *net = flight->net;
  for (guint i = 0; i < net->links->len; i++) {
    const IbGraphLink *link = ib_graph_link(net, i);
    guint a = link->nodes[0], b = link->nodes[1];
    IbPoint from = ib_sub(flight->tracks[a].at[0], flight->tracks[b].at[0]),
            to = ib_sub(flight->tracks[a].at[LAST], flight->tracks[b].at[LAST]),
            way = ib_similarity_tween_vector(from, to, (side->angles[a] + side->angles[b]) / 2, t);
    float grip = ib_arap_grip(side->bend, link);
    ib_springs_link(springs, side->first + a, side->first + b, ib_sub(way, ib_lerp(from, to, t)),
                    grip * grip / link->grip);
  }
  for (guint i = 0; i < net->n; i++) {
    float far = 1 + glm_pow2(ib_norm(ib_trajectory_travel(&flight->tracks[i])) / net->spacing);
    ib_springs_tie(springs, side->first + i, ib_point(0, 0), STRAIGHT / (far * far) + 1e-5);
  }
}

static void join_sides(IbSprings *springs, const IbFitting *fitting, const Side sides[2]) {
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < fitting->nets[side]->n_art; i++) {
      IbPartner partner = fitting->partners[side][i];
      ib_springs_link(springs, sides[side].first + i, sides[!side].first + partner.node,
                      ib_point(0, 0), TOGETHER * partner.likeness * partner.likeness);
    }
  for (guint i = fitting->nets[0]->n_art; i < fitting->nets[0]->n; i++)
    ib_springs_link(springs, i,
                    sides[1].first + fitting->nets[1]->n_art + i - fitting->nets[0]->n_art,
                    ib_point(0, 0), PINS_TOGETHER);
}

static void fill_station(const IbFitting *fitting, const Side *sides, int n_sides, int station) {
  float t = ib_trajectory_time(station);
  g_autoptr(IbSprings) springs =
      ib_springs_new(sides[n_sides - 1].first + fitting->nets[n_sides - 1]->n);
  for (int side = 0; side < n_sides; side++)
    add_side(springs, &sides[side], t);
  if (n_sides == 2)
    join_sides(springs, fitting, sides);

  g_autofree IbPoint *bows = ib_springs_settle(springs);
  for (const Side *side = sides; side < sides + n_sides; side++)
    for (guint i = 0; i < side->flight->net->n; i++) {
      IbPoint *turn = side->flight->turns[i].at;
      side->flight->tracks[i].at[station] =
          ib_add(straight(side->flight, i, t), bows[side->first + i]);
      turn[station] = ib_similarity_tween_vector(turn[0], turn[LAST], side->angles[i], t);
    }
}

void ib_trajectories_new(const IbFitting *fitting, IbSimilarity carry, IbTrajectories *flights[2]) {
  int n_sides = fitting->nets[1] ? 2 : 1;
  Side sides[2];
  flights[1] = NULL;
  for (int side = 0; side < n_sides; side++) {
    const IbArap *bend = fitting->bends[side];
    flights[side] = flight_new(bend, side, carry);
    sides[side] =
        (Side){flights[side], bend, angles_of(flights[side], bend), side * fitting->nets[0]->n};
  }
  /* Near half a turn, partners must not go round opposite ways. */
  for (guint i = 0; n_sides == 2 && i < fitting->nets[1]->n_art; i++)
    sides[1].angles[i] =
        ib_angle_near(sides[1].angles[i], sides[0].angles[fitting->partners[1][i].node]);

  for (int station = 1; station < LAST; station++)
    fill_station(fitting, sides, n_sides, station);
  for (int side = 0; side < n_sides; side++)
    g_free(sides[side].angles);
}

static IbTrajectory carried(const IbTrajectories *flight, guint node, IbPoint point) {
  IbTrajectory track = flight->tracks[node];
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
    track.at[k] = ib_add(
        track.at[k], ib_mul(flight->turns[node].at[k], ib_sub(point, flight->net->nodes[node].at)));
  return track;
}

IbTrajectory ib_trajectories_at(const IbTrajectories *flight, IbPoint point) {
  IbBearers bearers;
  ib_graph_bearers(flight->net, point, &bearers);
  IbTrajectory first = carried(flight, bearers.nodes[0], point), sum = {0};
  float total = 0, dissent = DISSENT * flight->net->spacing;
  for (guint i = 0; i < bearers.n; i++) {
    IbTrajectory off = carried(flight, bearers.nodes[i], point);
    ib_trajectory_add(&off, &first, -1);
    float far = 1 + glm_pow2(ib_norm(ib_trajectory_travel(&off)) / dissent),
          weight = bearers.weights[i] / (far * far);
    ib_trajectory_add(&sum, &off, weight);
    total += weight;
  }
  if (total > 0)
    ib_trajectory_add(&first, &sum, 1 / total);
  return first;
}
