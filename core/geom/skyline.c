/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/skyline.h"

/* This is added to the diagonal, so that the matrix is always positive definite. */
#define DAMPING 1e-9

struct IbSkyline {
  guint n;
  guint *first;   /* the first column that each row keeps */
  gsize *starts;  /* of each row in `values`, less that column */
  double *values; /* of the lower triangle; the diagonal holds reciprocals once it is factored */
};

static double *row_of(const IbSkyline *skyline, guint row) {
  return skyline->values + skyline->starts[row];
}

static void lay_out(IbSkyline *skyline, const GArray *terms) {
  for (guint i = 0; i < skyline->n; i++)
    skyline->first[i] = i;
  for (const IbTerm *term = (IbTerm *)terms->data; term < (IbTerm *)terms->data + terms->len;
       term++)
    for (guint a = 0; a < term->n; a++)
      for (guint b = 0; b < term->n; b++)
        skyline->first[term->points[a]] = MIN(skyline->first[term->points[a]], term->points[b]);
  gsize size = 0;
  for (guint i = 0; i < skyline->n; i++) {
    skyline->starts[i] = size - skyline->first[i];
    size += i + 1 - skyline->first[i];
  }
  skyline->values = g_new0(double, size + 1);
}

static void factor(const IbSkyline *skyline) {
  for (guint i = 0; i < skyline->n; i++) {
    double *own = row_of(skyline, i);
    for (guint j = skyline->first[i]; j <= i; j++) {
      const double *other = row_of(skyline, j);
      double sum = own[j];
      for (guint k = MAX(skyline->first[i], skyline->first[j]); k < j; k++)
        sum -= own[k] * other[k];
      own[j] = j < i ? sum * other[j] : 1 / sqrt(MAX(sum, 0) + DAMPING);
    }
  }
}

IbSkyline *ib_skyline_new(guint points, const GArray *terms) {
  IbSkyline *skyline = g_new(IbSkyline, 1);
  *skyline = (IbSkyline){points, g_new0(guint, points), g_new0(gsize, points), NULL};
  lay_out(skyline, terms);
  for (const IbTerm *term = (IbTerm *)terms->data; term < (IbTerm *)terms->data + terms->len;
       term++)
    for (guint a = 0; a < term->n; a++)
      for (guint b = 0; b < term->n; b++)
        if (term->points[b] <= term->points[a])
          row_of(skyline, term->points[a])[term->points[b]] +=
              (double)term->stiffness * term->factors[a] * term->factors[b];
  factor(skyline);
  return skyline;
}

void ib_skyline_free(IbSkyline *skyline) {
  g_free(skyline->first);
  g_free(skyline->starts);
  g_free(skyline->values);
  g_free(skyline);
}

void ib_skyline_solve(const IbSkyline *skyline, IbPoint *sums) {
  g_autofree double *xs = g_new0(double, skyline->n), *ys = g_new0(double, skyline->n);
  for (guint i = 0; i < skyline->n; i++) {
    const double *row = row_of(skyline, i);
    double x = sums[i].x, y = sums[i].y;
    for (guint k = skyline->first[i]; k < i; k++) {
      x -= row[k] * xs[k];
      y -= row[k] * ys[k];
    }
    xs[i] = x * row[i];
    ys[i] = y * row[i];
  }
  for (guint i = skyline->n; i-- > 0;) {
    const double *row = row_of(skyline, i);
    double x = xs[i] * row[i], y = ys[i] * row[i];
    for (guint k = skyline->first[i]; k < i; k++) {
      xs[k] -= row[k] * x;
      ys[k] -= row[k] * y;
    }
    sums[i] = ib_point((float)x, (float)y);
  }
}
