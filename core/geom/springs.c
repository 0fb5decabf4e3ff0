/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/springs.h"

/* The solver stops when the residual has fallen to this fraction of its initial size, or after this
 * many iterations. */
#define TOLERANCE 1e-8
#define MAX_ITERATIONS 600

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
static double inverse_diagonal(const Node *node) {
  return node->fixed || node->stiffness == 0 ? 0 : 1 / node->stiffness;
}

static void solve_axis(const IbSprings *springs, int axis, IbPoint *result) {
  guint n = springs->n;
  const Node *nodes = springs->nodes;
  g_autofree double *x = g_new0(double, 4 * (gsize)n);
  double *residual = x + n, *direction = residual + n, *product = direction + n, residual_norm2 = 0;

  for (guint i = 0; i < n; i++)
    x[i] = nodes[i].position.raw[axis];
  multiply(springs, x, product);
  for (guint i = 0; i < n; i++) {
    residual[i] = nodes[i].force[axis] - product[i];
    direction[i] = inverse_diagonal(&nodes[i]) * residual[i];
    residual_norm2 += direction[i] * residual[i];
  }

  double threshold = TOLERANCE * TOLERANCE * residual_norm2;
  for (int step = 0; step < MAX_ITERATIONS && residual_norm2 > threshold; step++) {
    double curvature = 0, before = residual_norm2;
    multiply(springs, direction, product);
    for (guint i = 0; i < n; i++)
      curvature += direction[i] * product[i];
    if (curvature <= 0)
      break;
    residual_norm2 = 0;
    for (guint i = 0; i < n; i++) {
      x[i] += before / curvature * direction[i];
      residual[i] -= before / curvature * product[i];
      residual_norm2 += inverse_diagonal(&nodes[i]) * residual[i] * residual[i];
    }
    for (guint i = 0; i < n; i++)
      direction[i] =
          inverse_diagonal(&nodes[i]) * residual[i] + residual_norm2 / before * direction[i];
  }
  for (guint i = 0; i < n; i++)
    result[i].raw[axis] = x[i];
}

IbPoint *ib_springs_settle(const IbSprings *springs) {
  IbPoint *result = g_new0(IbPoint, springs->n);
  for (int axis = 0; springs->n > 0 && axis < 2; axis++)
    solve_axis(springs, axis, result);
  return result;
}
