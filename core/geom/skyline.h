/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* A sparse linear least-squares problem over points, which is factored once and then solved for
 * many targets. Its normal equations are kept in skyline form for Cholesky's method, so points that
 * share a term should have indices near one another. */
typedef struct IbSkyline IbSkyline;

#define IB_TERM_POINTS 8

/* A weighted sum of `n` points, which should equal some target. */
typedef struct {
  guint n, points[IB_TERM_POINTS];
  float factors[IB_TERM_POINTS];
  float stiffness;
} IbTerm;

/* `terms` is an array of IbTerm. A point that they do not determine comes out near the origin. */
IbSkyline *ib_skyline_new(guint points, const GArray *terms);
void ib_skyline_free(IbSkyline *skyline);

/* Adds a term's target to the right-hand side, which has an entry for each point. */
static inline void ib_term_pull(const IbTerm *term, IbPoint target, IbPoint *sums) {
  for (guint i = 0; i < term->n; i++)
    sums[term->points[i]] =
        ib_step(sums[term->points[i]], target, term->stiffness * term->factors[i]);
}

static inline IbPoint ib_term_value(const IbTerm *term, const IbPoint *points) {
  IbPoint sum = ib_point(0, 0);
  for (guint i = 0; i < term->n; i++)
    sum = ib_step(sum, points[term->points[i]], term->factors[i]);
  return sum;
}

/* Replaces the right-hand side by the points that best meet the targets. */
void ib_skyline_solve(const IbSkyline *skyline, IbPoint *sums);
