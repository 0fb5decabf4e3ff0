/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/digest.h"
#include "core/geom/rect.h"

/* A polyline of at least one point. A closed one does not repeat its first point. */
typedef struct {
  guint n;
  gboolean closed;
  IbPoint points[];
} IbLine;

/* Copies `points`, or leaves room for them when that is NULL. */
IbLine *ib_line_new(const IbPoint *points, guint n, gboolean closed);
IbLine *ib_line_copy(const IbLine *line);
void ib_line_free(IbLine *line);
gboolean ib_line_equal(const IbLine *a, const IbLine *b);

static inline guint ib_line_edges(const IbLine *line) {
  return line->closed ? line->n : line->n - 1;
}

/* Index `n` wraps to 0, so that edge `i` always runs from point `i` to point `i + 1`. */
static inline IbPoint ib_line_point(const IbLine *line, guint i) {
  return line->points[i < line->n ? i : i - line->n];
}

static inline IbBox ib_line_box(const IbLine *line) {
  return ib_box_around(line->points, line->n);
}

static inline IbRect ib_line_bounds(const IbLine *line, float margin) {
  return ib_rect_around(line->points, line->n, margin);
}

static inline IbDigest ib_digest_line(IbDigest digest, const IbLine *line) {
  return ib_digest_bytes(digest, line, sizeof *line + line->n * sizeof(IbPoint));
}

double ib_line_length(const IbLine *line);

/* The centroid of the edges, weighted by length. A line of no length gives its first point. */
IbPoint ib_line_centroid(const IbLine *line);

/* The signed area in square pixels, which is positive for a clockwise line. Area and containment
 * (by the even-odd rule) treat an open line as closed. */
double ib_line_area(const IbLine *line);
gboolean ib_line_contains(const IbLine *line, IbPoint point);

/* The sign of its area; 0 if it is open, or so thin that the sign means nothing. */
int ib_line_orientation(const IbLine *line);

/* Whether an edge of `a` crosses an edge of `b`; touching does not count. Pass the same line twice
 * to test for self-intersection. */
gboolean ib_line_crosses(const IbLine *a, const IbLine *b);

/* Returns a new line with fewer points, within `tolerance` pixels of this one (Douglas-Peucker). */
IbLine *ib_line_simplify(const IbLine *line, float tolerance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLine, ib_line_free)
