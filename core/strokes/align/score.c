/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/align/score.h"

#include <string.h>

#include "core/geom/equations.h"

/* A radian of rotation costs as much as this deformation. With it, a ball goes from tall to wide by
 * squashing, but a plank by falling over. */
#define TURN_COST 0.26f

/* A rotation costs this much more for each unit of deformation that it leaves. */
#define DOUBT 3

/* The deformation that is counted even where there is none, so that the misfit always matters. */
#define BASE_COST 0.1f

/* The weight of tangents in the misfit, against positions. */
#define TANGENT_WEIGHT 0.5f

/* The terms of a quadratic in x and y, and the damping that keeps them small for a straight line.
 */
#define TERMS 6
#define DAMPING 1e-4

static void find_terms(IbPoint point, double terms[TERMS]) {
  double x = point.x, y = point.y;
  memcpy(terms, (double[TERMS]){1, x, y, x * x, x * y, y * y}, TERMS * sizeof *terms);
}

/* Replaces `from` by the quadratic function of it that comes nearest to `to`. */
static void warp_onto(IbPoint *from, const IbPoint *to, guint n) {
  IbEquations equations = {.n = TERMS};
  double factors[2][TERMS] = {{0}}, terms[TERMS];
  for (guint i = 0; i < n; i++) {
    find_terms(from[i], terms);
    for (int row = 0; row < TERMS; row++) {
      for (int column = 0; column <= row; column++)
        equations.products[row][column] += terms[row] * terms[column];
      factors[0][row] += terms[row] * to[i].x;
      factors[1][row] += terms[row] * to[i].y;
    }
  }
  ib_equations_solve(&equations, DAMPING, factors[0]);
  ib_equations_solve(&equations, DAMPING, factors[1]);
  for (guint i = 0; i < n; i++) {
    find_terms(from[i], terms);
    from[i] = ib_point(0, 0);
    for (int k = 0; k < TERMS; k++)
      from[i] = ib_step(from[i], ib_point(factors[0][k], factors[1][k]), terms[k]);
  }
}

/* The square root velocity distance between two polylines, relative to their length. */
static float tangent_misfit(const IbPoint *from, const IbPoint *to, guint n) {
  float total = G_MINFLOAT, shared = 0;
  for (guint i = 1; i < n; i++) {
    IbPoint a = ib_sub(from[i], from[i - 1]), b = ib_sub(to[i], to[i - 1]);
    float first = ib_norm(a), second = ib_norm(b);
    total += (first + second) / 2;
    shared += ib_dot(a, b) / sqrtf(first * second + G_MINFLOAT);
  }
  return sqrtf(MAX(2 - 2 * shared / total, 0));
}

static float find_misfit(const IbScore *score, const IbPoint *from, const IbPoint *to, guint n,
                         gboolean is_line) {
  g_autofree IbPoint *a = g_new(IbPoint, 2 * (gsize)n);
  IbPoint *b = a + n;
  for (guint i = 0; i < n; i++) {
    a[i] = ib_scale(ib_sub(from[i], score->centres[0]), 1 / sqrtf(score->xx + score->yy));
    b[i] = ib_scale(ib_sub(to[i], score->centres[1]), 1 / sqrtf(score->to_to));
  }
  warp_onto(a, b, n);
  float squares = 0;
  for (guint i = 0; i < n; i++)
    squares += ib_distance2(a[i], b[i]) / n;
  return ib_mix(sqrtf(squares), tangent_misfit(a, b, n), is_line ? TANGENT_WEIGHT : 0);
}

IbScore ib_score_new(const IbPoint *from, const IbPoint *to, guint n, gboolean is_line) {
  IbScore score = {0};
  for (guint i = 0; i < n; i++) {
    score.centres[0] = ib_lerp(score.centres[0], from[i], 1.0f / (i + 1));
    score.centres[1] = ib_lerp(score.centres[1], to[i], 1.0f / (i + 1));
  }
  for (guint i = 0; i < n; i++) {
    IbPoint a = ib_sub(from[i], score.centres[0]), b = ib_sub(to[i], score.centres[1]);
    score.xx += a.x * a.x / n;
    score.xy += a.x * a.y / n;
    score.yy += a.y * a.y / n;
    score.x_to = ib_step(score.x_to, b, a.x / n);
    score.y_to = ib_step(score.y_to, b, a.y / n);
    score.to_to += ib_dot(b, b) / n;
  }
  if (MIN(score.xx + score.yy, score.to_to) > FLT_EPSILON)
    score.misfit = find_misfit(&score, from, to, n, is_line);
  return score;
}

IbResidual ib_score_residual(const IbScore *score, IbAffine map) {
  float size = score->xx * ib_dot(map.x, map.x) + 2 * score->xy * ib_dot(map.x, map.y) +
               score->yy * ib_dot(map.y, map.y);
  if (MIN(size, score->to_to) <= FLT_EPSILON)
    return (IbResidual){0};
  IbPoint correlation =
      ib_scale(ib_point(ib_dot(map.x, score->x_to) + ib_dot(map.y, score->y_to),
                        ib_cross(map.x, score->x_to) + ib_cross(map.y, score->y_to)),
               1 / sqrtf(size * score->to_to));
  return (IbResidual){ib_angle(correlation), sqrtf(MAX(2 - 2 * ib_norm(correlation), 0)),
                      sqrtf(MAX(2 - 2 * correlation.x, 0))};
}

float ib_score_cost(const IbScore *score, IbAffine map, float turn_weight, float angle) {
  IbResidual residual = ib_score_residual(score, map);
  return hypotf(score->misfit, IB_MISFIT_NOISE) *
         (BASE_COST + residual.turned +
          TURN_COST * (fabsf(residual.turn) + angle) * (turn_weight + DOUBT * residual.turned));
}
