/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/arap.h"

#include "core/geom/quantile.h"
#include "core/geom/springs.h"

/* How much of its own change in size a region keeps, against the whole drawing's. */
#define GROWTH 0.5f

/* How much a neighbour's links count in a node's turn. */
#define STIFFNESS 0.5f

/* Share of its length by which a link across a gap is out when it has lost most of its grip. */
#define AIR_TEAR 0.5f

/* Spacings by which a link in the art is out when it starts to give, and the square of how many
 * times that it takes for it to let go. */
#define ART_TEAR 0.7f
#define PARTED 30.0f

/* Spacings within which art starts out with a pin, wherever the rest is. */
#define PIN_REACH 0.9f

/* Holds nodes that nothing else does, and keeps the springs quick to solve. */
#define INERTIA 1e-4

/* How firmly a held node stays, against a link. */
#define HOLD 20

/* The strain of a link that has parted, as when a hand leaves a hip, against one that starts to. */
#define BROKEN 2.0f

/* Where a node takes a point that it carries. */
static IbPoint carry(const IbArap *bend, guint node, IbPoint point) {
  return ib_add(bend->places[node],
                ib_mul(bend->turns[node], ib_sub(point, bend->net->nodes[node].at)));
}

static IbArap *bend_new(const IbGraph *net, float scale) {
  IbArap *bend = g_new(IbArap, 1);
  *bend = (IbArap){net, g_new0(IbPoint, net->n), g_new0(IbPoint, net->n), scale,
                   g_new0(guint8, net->n_art)};
  return bend;
}

/* How the pins nearest to a point turn, by moving least squares, at the scale of `usual`. */
static IbPoint pinned_turn(const IbGraph *net, IbPoint point, IbPoint usual) {
  IbFit fit = {0};
  for (guint i = net->n_art; i < net->n; i++) {
    double far = ib_distance2(net->nodes[i].at, point) / (net->spacing * net->spacing) + 1;
    ib_fit_add(&fit, net->nodes[i].at, net->nodes[i].goal, 1 / (far * far * far * far));
  }
  return ib_scale(ib_unit(ib_fit_solve(&fit, usual, net->spacing / 10).turn), ib_norm(usual));
}

/* Art within `reach` spacings of a pin goes rigidly with the nearest. */
static void seat_on_pins(IbArap *bend, IbPoint usual, float reach) {
  const IbGraph *net = bend->net;
  for (guint i = net->n_art; i < net->n; i++) {
    bend->places[i] = net->nodes[i].goal;
    bend->turns[i] = pinned_turn(net, net->nodes[i].at, usual);
  }
  g_autofree IbGraphWalk *walks = ib_graph_walks(net, net->n_art, net->n, TRUE);
  for (guint i = 0; i < net->n_art; i++)
    if (walks[i].length < reach) {
      bend->places[i] = carry(bend, walks[i].start, net->nodes[i].at);
      bend->turns[i] = bend->turns[walks[i].start];
    }
}

IbArap *ib_arap_new(const IbGraph *net, IbSimilarity place, gboolean is_led) {
  IbArap *bend = bend_new(net, ib_norm(place.turn));
  for (guint i = 0; i < net->n_art; i++) {
    bend->places[i] = ib_similarity_apply(place, net->nodes[i].at);
    bend->turns[i] = place.turn;
  }
  seat_on_pins(bend, place.turn, is_led ? G_MAXFLOAT : PIN_REACH);
  return bend;
}

/* Each node goes with the region that it lies in. A blend would strand it halfway across a tear. */
IbArap *ib_arap_transfer(const IbArap *bend, const IbGraph *net) {
  IbArap *copy = bend_new(net, bend->scale);
  for (guint i = 0; i < net->n_art; i++) {
    guint node = ib_graph_node_at(bend->net, net->nodes[i].at);
    copy->places[i] = carry(bend, node, net->nodes[i].at);
    copy->turns[i] = bend->turns[node];
  }
  seat_on_pins(copy, ib_point(bend->scale, 0), PIN_REACH);
  return copy;
}

void ib_arap_free(IbArap *bend) {
  if (!bend)
    return;
  g_free(bend->places);
  g_free(bend->turns);
  g_free(bend->is_held);
  g_free(bend);
}

static IbPoint at_rest(const IbArap *bend, const IbGraphLink *link) {
  return ib_sub(bend->net->nodes[link->nodes[0]].at, bend->net->nodes[link->nodes[1]].at);
}

static IbPoint as_bent(const IbArap *bend, const IbGraphLink *link) {
  return ib_sub(bend->places[link->nodes[0]], bend->places[link->nodes[1]]);
}

/* What the link lacks of being as its two ends would have it. */
static IbPoint slack(const IbArap *bend, const IbGraphLink *link) {
  IbPoint turn = ib_lerp(bend->turns[link->nodes[0]], bend->turns[link->nodes[1]], 0.5f);
  return ib_sub(ib_mul(turn, at_rest(bend, link)), as_bent(bend, link));
}

/* The square of how far the link is out at its two ends, in spacings. */
static float misfit(const IbArap *bend, const IbGraphLink *link) {
  float sum = 0, spacing = bend->net->spacing * bend->scale;
  for (int end = 0; end < 2; end++)
    sum += ib_distance2(ib_mul(bend->turns[link->nodes[end]], at_rest(bend, link)),
                        as_bent(bend, link));
  return sum / (2 * spacing * spacing);
}

/* The square of the spacings by which a link is out when it gives way. */
static float tear_of(const IbArap *bend, const IbGraphLink *link) {
  return glm_pow2(link->is_air
                      ? AIR_TEAR * MAX(ib_norm(at_rest(bend, link)) / bend->net->spacing, 1)
                      : ART_TEAR);
}

float ib_arap_grip(const IbArap *bend, const IbGraphLink *link) {
  float give = 1 + misfit(bend, link) / tear_of(bend, link);
  if (link->is_air)
    return link->grip / (give * give);
  gboolean is_pins = link->nodes[0] >= bend->net->n_art;
  return link->grip / (sqrtf(give) * (is_pins ? 1 : 1 + give / PARTED));
}

float ib_arap_strain(const IbArap *bend) {
  float sum = 0;
  for (guint i = 0; i < bend->net->links->len; i++) {
    const IbGraphLink *link = ib_graph_link(bend->net, i);
    sum += link->grip * MIN(misfit(bend, link), BROKEN * tear_of(bend, link));
  }
  return sum / bend->net->n;
}

IbPoint ib_arap_shift(const IbArap *bend) {
  guint n = bend->net->n_art;
  g_autofree float *moves = g_new(float, n);
  IbPoint shift;
  for (int axis = 0; axis < 2; axis++) {
    for (guint i = 0; i < n; i++)
      moves[i] = bend->places[i].raw[axis] - bend->net->nodes[i].at.raw[axis];
    shift.raw[axis] = ib_median(moves, n);
  }
  return shift;
}

/* Sums over links, from which their least-squares turn and scale follow. */
typedef struct {
  IbPoint product;
  float spread;
} Twist;

static void add_twist(Twist *sum, Twist twist, float weight) {
  sum->product = ib_step(sum->product, twist.product, weight);
  sum->spread += weight * twist.spread;
}

/* A node turns with its neighbours' links too, or the tip of a line could fold back for free. */
static void fit_turns(IbArap *bend, const float *grips) {
  const IbGraph *net = bend->net;
  g_autofree Twist *own = g_new0(Twist, net->n);
  for (guint i = 0; i < net->links->len; i++) {
    const IbGraphLink *link = ib_graph_link(net, i);
    IbPoint rest = at_rest(bend, link), bent = as_bent(bend, link);
    Twist twist = {ib_point(ib_dot(rest, bent), ib_cross(rest, bent)), ib_dot(rest, rest)};
    for (int end = 0; end < 2; end++)
      add_twist(&own[link->nodes[end]], twist, grips[i]);
  }
  g_autofree Twist *all = g_memdup2(own, net->n * sizeof *own);
  for (guint i = 0; i < net->links->len; i++) {
    const IbGraphLink *link = ib_graph_link(net, i);
    for (int end = 0; end < 2 && !link->is_air; end++)
      add_twist(&all[link->nodes[end]], own[link->nodes[!end]], STIFFNESS * MIN(grips[i], 1));
  }
  for (guint i = 0; i < net->n; i++)
    if (ib_norm(all[i].product) > 0)
      bend->turns[i] =
          ib_scale(ib_unit(all[i].product),
                   ib_mix(bend->scale, ib_norm(all[i].product) / all[i].spread, GROWTH));
}

/* The springs solve for steps from where the nodes are. */
static void fit_places(IbArap *bend, const float *grips, const IbPull *pulls) {
  const IbGraph *net = bend->net;
  g_autoptr(IbSprings) springs = ib_springs_new(net->n);
  for (guint i = 0; i < net->links->len; i++) {
    const IbGraphLink *link = ib_graph_link(net, i);
    ib_springs_link(springs, link->nodes[0], link->nodes[1], slack(bend, link), grips[i]);
  }
  for (guint i = 0; i < net->n_art; i++) {
    ib_springs_tie(springs, i, ib_point(0, 0), INERTIA + HOLD * bend->is_held[i]);
    if (pulls)
      ib_springs_tie(springs, i, ib_sub(pulls[i].target, bend->places[i]), pulls[i].firmness);
  }
  for (guint i = net->n_art; i < net->n; i++)
    ib_springs_fix(springs, i, ib_point(0, 0));

  g_autofree IbPoint *steps = ib_springs_settle(springs);
  for (guint i = 0; i < net->n; i++)
    bend->places[i] = ib_add(bend->places[i], steps[i]);
}

void ib_arap_relax(IbArap *bend, const IbPull *pulls, int rounds) {
  g_autofree float *grips = g_new0(float, bend->net->links->len + 1);
  for (int round = 0; round < rounds; round++) {
    for (guint i = 0; i < bend->net->links->len; i++)
      grips[i] = ib_arap_grip(bend, ib_graph_link(bend->net, i));
    fit_places(bend, grips, pulls);
    fit_turns(bend, grips);
  }
}
