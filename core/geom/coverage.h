/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/dashes.h"
#include "core/geom/line.h"

typedef enum {
  IB_CAP_ROUND,
  IB_CAP_BUTT,
  IB_CAP_SQUARE,
} IbCap;

typedef enum {
  IB_JOIN_ROUND,
  IB_JOIN_MITER,
  IB_JOIN_BEVEL,
} IbJoin;

typedef struct {
  float width;    /* pixels; 0 draws nothing */
  float softness; /* pixels: the standard deviation of the blur on its edge */
  IbCap cap;
  IbJoin join;
  IbDashes dashes;
} IbPen;

/* The furthest from its centre line that the pen can draw, in pixels. */
float ib_pen_reach(const IbPen *pen);

/* An 8-bit anti-aliased coverage mask over a rectangle of the canvas. Shapes are composited over
 * one another, each at its own opacity. */
typedef struct {
  IbRect rect;
  int stride;
  guint8 *data;
  struct _cairo *cairo;
  guint8 *scratch; /* NULL, or as large as `data` and all zeros */
} IbCoverage;

/* `rect` must not be empty, nor over IB_COVERAGE_SIDE pixels a side, which is cairo's limit. */
#define IB_COVERAGE_SIDE 32767
IbCoverage *ib_coverage_new(IbRect rect);
void ib_coverage_free(IbCoverage *coverage);

/* Turns anti-aliasing off for the shapes that are drawn afterwards. */
void ib_coverage_harden(IbCoverage *coverage);

static inline guint8 *ib_coverage_pixel(const IbCoverage *coverage, int x, int y) {
  return coverage->data + (gsize)(y - coverage->rect.y) * coverage->stride + (x - coverage->rect.x);
}

/* `pressure` is NULL, or a factor on the width for each point, in which case caps and joins are
 * round. The pen's softness and dashes are not applied: see blur.h and dash-cut.h. */
void ib_coverage_stroke(IbCoverage *coverage, const IbLine *line, const IbPen *pen,
                        const float *pressure, float opacity);

/* Strokes the lines as one shape, which is no darker where they overlap. */
void ib_coverage_stroke_lines(IbCoverage *coverage, const IbLine *const *lines, guint n,
                              const IbPen *pen, float opacity);

/* Fills the lines as one shape by the even-odd rule, as if all were closed. */
void ib_coverage_fill(IbCoverage *coverage, const IbLine *const *lines, guint n, float opacity);

/* The same by the nonzero rule. */
void ib_coverage_fill_nonzero(IbCoverage *coverage, const IbLine *const *lines, guint n,
                              float opacity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCoverage, ib_coverage_free)
