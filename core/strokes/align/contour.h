/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/curve.h"
#include "core/geom/measure.h"

/* Points sampled evenly along a contour, for a first guess at where two of them meet. */
#define IB_CONTOUR_SAMPLES 64

/* Each Bézier segment is divided into this many equal steps of its parameter. */
#define IB_SEGMENT_STEPS 8

/* A point of a simplified contour. */
typedef struct {
  double u;
  IbPoint point; /* relative to the centre */
  gboolean is_corner;
} IbContourNode;

/* One of the two lines that are aligned. Distances are in canvas pixels. */
typedef struct {
  IbLine *line;
  IbMeasure *measure;
  IbPoint centre;
  IbPoint samples[IB_CONTOUR_SAMPLES]; /* midpoints of equal arcs, relative to the centre */
  int orientation; /* the sign of its area; 0 if it is open, or too thin to have one */
  GArray *steps;   /* double: the `u` of its segments' steps, from 0 to 1; NULL with no curve */
  GArray *nodes;   /* see ib_contour_nodes() */
} IbContour;

/* Takes over the line. `curve` may be NULL. Otherwise the line is that curve flattened, though its
 * points may have been moved since. */
IbContour *ib_contour_new(IbLine *line, const IbCurve *curve);
void ib_contour_free(IbContour *contour);

/* Its IbContourNodes, which are made on the first call. They include every corner, and are closer
 * together where it curves. A closed contour does not repeat the first. */
const GArray *ib_contour_nodes(IbContour *contour);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbContour, ib_contour_free)

/* A pair of corresponding points, as a share `u` of each contour's length. An array of knots is a
 * piecewise linear map, once along both. `u[0]` never falls, `u[1]` keeps to one direction, and
 * either may stand still. On a closed contour `u` may run past 0 or 1. */
typedef struct {
  double u[2];
} IbKnot;

static inline GArray *ib_knots_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(IbKnot));
}

/* Writes `n` pairs of corresponding points, evenly spaced from the first knot to the last. */
void ib_knots_sample(const GArray *knots, IbContour *const contours[2], guint n, IbPoint *from,
                     IbPoint *to);
