/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/springs.h"

/* The share of the first imbalance that may remain, and the most steps taken to get there. */
#define TOLERANCE 1e-8
#define MOST_STEPS 600

typedef struct {
  guint a, b;
  double stiffness;
} Link;

typedef struct {
  double stiffness, force[2];
  gboolean fixed;
  IbPoint position;
} Node;

struct IbSprings {
  guint n;
  Node *nodes;
  GArray *links;
};

IbSprings *ib_springs_new(guint points) {
  IbSprings *springs = g_new(IbSprings, 1);
  *springs = (IbSprings){points, g_new0(Node, points), g_array_new(FALSE, FALSE, sizeof(Link))};
  return springs;
}

void ib_springs_free(IbSprings *springs) {
  g_free(springs->nodes);
  g_array_unref(springs->links);
  g_free(springs);
}

void ib_springs_tie(IbSprings *springs, guint a, IbPoint target, double stiffness) {
  springs->nodes[a].stiffness += stiffness;
  for (int axis = 0; axis < 2; axis++)
    springs->nodes[a].force[axis] += stiffness * target.raw[axis];
}

void ib_springs_link(IbSprings *springs, guint a, guint b, IbPoint offset, double stiffness) {
  if (a == b)
    return;
  ib_springs_tie(springs, a, offset, stiffness);
  ib_springs_tie(springs, b, ib_scale(offset, -1), stiffness);
  Link link = {a, b, stiffness};
  g_array_append_val(springs->links, link);
}

void ib_springs_fix(IbSprings *springs, guint a, IbPoint target) {
  springs->nodes[a].fixed = TRUE;
  springs->nodes[a].position = target;
}

static void multiply(const IbSprings *springs, const double *in, double *out) {
  for (guint i = 0; i < springs->n; i++)
    out[i] = springs->nodes[i].stiffness * in[i];
  for (guint i = 0; i < springs->links->len; i++) {
    const Link *link = &g_array_index(springs->links, Link, i);
    out[link->a] -= link->stiffness * in[link->b];
    out[link->b] -= link->stiffness * in[link->a];
  }
}

/* The Jacobi preconditioner, which also keeps fixed points from moving. */
static double give(const Node *node) {
  return node->fixed || node->stiffness == 0 ? 0 : 1 / node->stiffness;
}

static void settle_axis(const IbSprings *springs, int axis, IbPoint *result) {
  guint n = springs->n;
  const Node *nodes = springs->nodes;
  g_autofree double *x = g_new0(double, 4 * (gsize)n);
  double *rest = x + n, *way = rest + n, *change = way + n, imbalance = 0;

  for (guint i = 0; i < n; i++)
    x[i] = nodes[i].position.raw[axis];
  multiply(springs, x, change);
  for (guint i = 0; i < n; i++) {
    rest[i] = nodes[i].force[axis] - change[i];
    way[i] = give(&nodes[i]) * rest[i];
    imbalance += way[i] * rest[i];
  }

  double enough = TOLERANCE * TOLERANCE * imbalance;
  for (int step = 0; step < MOST_STEPS && imbalance > enough; step++) {
    double curvature = 0, before = imbalance;
    multiply(springs, way, change);
    for (guint i = 0; i < n; i++)
      curvature += way[i] * change[i];
    if (curvature <= 0)
      break;
    imbalance = 0;
    for (guint i = 0; i < n; i++) {
      x[i] += before / curvature * way[i];
      rest[i] -= before / curvature * change[i];
      imbalance += give(&nodes[i]) * rest[i] * rest[i];
    }
    for (guint i = 0; i < n; i++)
      way[i] = give(&nodes[i]) * rest[i] + imbalance / before * way[i];
  }
  for (guint i = 0; i < n; i++)
    result[i].raw[axis] = x[i];
}

IbPoint *ib_springs_settle(const IbSprings *springs) {
  IbPoint *result = g_new0(IbPoint, springs->n);
  for (int axis = 0; springs->n > 0 && axis < 2; axis++)
    settle_axis(springs, axis, result);
  return result;
}
