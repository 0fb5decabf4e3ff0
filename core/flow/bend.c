/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/flow/bend.h"

#include "core/geom/springs.h"

/* How much of its own change in size a region keeps, against the whole drawing's. */
#define GROWTH 0.5f

/* Share of its length by which a link across a gap is out when it has lost half its grip. */
#define AIR_TEAR 0.4f

/* Spacings by which a link in the art is out when it starts to give. */
#define ART_TEAR 0.7f

/* Holds nodes that nothing else does, and keeps the springs quick to solve. */
#define INERTIA 1e-4

static IbBend *bend_new(const IbNet *net, float scale) {
  IbBend *bend = g_new(IbBend, 1);
  *bend = (IbBend){net, g_new0(IbPoint, net->n), g_new0(IbPoint, net->n), scale};
  return bend;
}

/* The rigid move of the pins nearest to a point, by moving least squares. */
static IbSimilarity pinned_place(const IbNet *net, IbPoint point, IbSimilarity place) {
  IbFit fit = {0};
  for (guint i = net->n_art; i < net->n; i++) {
    double far = ib_distance2(net->nodes[i].at, point) / (net->spacing * net->spacing) + 1;
    ib_fit_add(&fit, net->nodes[i].at, net->nodes[i].goal, 1 / (far * far * far * far));
  }
  IbPoint turn = ib_unit(ib_fit_solve(&fit, place.turn, net->spacing / 10).turn);
  return ib_similarity_through(ib_scale(turn, ib_norm(place.turn)), ib_fit_centre(&fit, 0),
                               ib_fit_centre(&fit, 1));
}

static gboolean is_near_pin(const IbNet *net, IbPoint point, float reach) {
  for (guint i = net->n_art; i < net->n; i++)
    if (ib_distance(net->nodes[i].at, point) / net->spacing <= reach)
      return TRUE;
  return FALSE;
}

IbBend *ib_bend_new(const IbNet *net, IbSimilarity place, float reach) {
  IbBend *bend = bend_new(net, ib_norm(place.turn));
  for (guint i = 0; i < net->n; i++) {
    const IbNetNode *node = &net->nodes[i];
    IbSimilarity own =
        is_near_pin(net, node->at, reach) ? pinned_place(net, node->at, place) : place;
    bend->places[i] = i < net->n_art ? ib_similarity_apply(own, node->at) : node->goal;
    bend->turns[i] = own.turn;
  }
  return bend;
}

IbBend *ib_bend_transfer(const IbBend *bend, const IbNet *net) {
  IbBend *copy = bend_new(net, bend->scale);
  for (guint i = 0; i < net->n; i++) {
    IbBearers bearers;
    ib_net_bearers(bend->net, net->nodes[i].at, &bearers);
    for (guint k = 0; k < bearers.n; k++) {
      guint node = bearers.nodes[k];
      copy->places[i] =
          ib_step(copy->places[i], ib_bend_carry(bend, node, net->nodes[i].at), bearers.weights[k]);
      copy->turns[i] = ib_step(copy->turns[i], bend->turns[node], bearers.weights[k]);
    }
    if (i >= net->n_art)
      copy->places[i] = net->nodes[i].goal;
  }
  return copy;
}

void ib_bend_free(IbBend *bend) {
  if (!bend)
    return;
  g_free(bend->places);
  g_free(bend->turns);
  g_free(bend);
}

static IbPoint at_rest(const IbBend *bend, const IbNetLink *link) {
  return ib_sub(bend->net->nodes[link->nodes[0]].at, bend->net->nodes[link->nodes[1]].at);
}

static IbPoint as_bent(const IbBend *bend, const IbNetLink *link) {
  return ib_sub(bend->places[link->nodes[0]], bend->places[link->nodes[1]]);
}

/* What the link lacks of being as its two ends would have it. */
static IbPoint slack(const IbBend *bend, const IbNetLink *link) {
  IbPoint turn = ib_lerp(bend->turns[link->nodes[0]], bend->turns[link->nodes[1]], 0.5f);
  return ib_sub(ib_mul(turn, at_rest(bend, link)), as_bent(bend, link));
}

/* The square of how far the link is out at its two ends, in spacings. */
static float misfit(const IbBend *bend, const IbNetLink *link) {
  float sum = 0, spacing = bend->net->spacing * bend->scale;
  for (int end = 0; end < 2; end++)
    sum += ib_distance2(ib_mul(bend->turns[link->nodes[end]], at_rest(bend, link)),
                        as_bent(bend, link));
  return sum / (2 * spacing * spacing);
}

float ib_bend_grip(const IbBend *bend, const IbNetLink *link) {
  if (!link->is_air)
    return link->grip / sqrtf(1 + misfit(bend, link) / (ART_TEAR * ART_TEAR));
  float tear = AIR_TEAR * MAX(ib_norm(at_rest(bend, link)) / bend->net->spacing, 1);
  return link->grip / (1 + misfit(bend, link) / (tear * tear));
}

float ib_bend_strain(const IbBend *bend) {
  float sum = 0;
  for (guint i = 0; i < bend->net->links->len; i++) {
    const IbNetLink *link = ib_net_link(bend->net, i);
    sum += ib_bend_grip(bend, link) * misfit(bend, link);
  }
  return sum / bend->net->n;
}

static void fit_turns(IbBend *bend, const float *grips) {
  const IbNet *net = bend->net;
  for (guint i = 0; i < net->n; i++) {
    IbPoint sum = ib_point(0, 0);
    float spread = 0;
    for (guint k = 0; k < net->around[i]->len; k++) {
      guint index = g_array_index(net->around[i], guint, k);
      IbPoint rest = at_rest(bend, ib_net_link(net, index)),
              bent = as_bent(bend, ib_net_link(net, index));
      sum = ib_step(sum, ib_point(ib_dot(rest, bent), ib_cross(rest, bent)), grips[index]);
      spread += grips[index] * ib_dot(rest, rest);
    }
    if (ib_norm(sum) > 0)
      bend->turns[i] = ib_scale(ib_unit(sum), ib_mix(bend->scale, ib_norm(sum) / spread, GROWTH));
  }
}

/* The springs solve for steps from where the nodes are. */
static void fit_places(IbBend *bend, const float *grips, const IbPull *pulls) {
  const IbNet *net = bend->net;
  g_autoptr(IbSprings) springs = ib_springs_new(net->n);
  for (guint i = 0; i < net->links->len; i++) {
    const IbNetLink *link = ib_net_link(net, i);
    ib_springs_link(springs, link->nodes[0], link->nodes[1], slack(bend, link), grips[i]);
  }
  for (guint i = 0; i < net->n_art; i++) {
    ib_springs_tie(springs, i, ib_point(0, 0), INERTIA);
    if (pulls)
      ib_springs_tie(springs, i, ib_sub(pulls[i].target, bend->places[i]), pulls[i].firmness);
  }
  for (guint i = net->n_art; i < net->n; i++)
    ib_springs_fix(springs, i, ib_point(0, 0));

  g_autofree IbPoint *steps = ib_springs_settle(springs);
  for (guint i = 0; i < net->n; i++)
    bend->places[i] = ib_add(bend->places[i], steps[i]);
}

void ib_bend_relax(IbBend *bend, const IbPull *pulls, int rounds) {
  g_autofree float *grips = g_new0(float, bend->net->links->len + 1);
  for (int round = 0; round < rounds; round++) {
    for (guint i = 0; i < bend->net->links->len; i++)
      grips[i] = ib_bend_grip(bend, ib_net_link(bend->net, i));
    fit_places(bend, grips, pulls);
    fit_turns(bend, grips);
  }
}
