/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"
#include "core/geom/measure.h"

/* Cuts a line into the dashes of a pen. Everything that draws dashes takes them from here. */

/* How the dashes of a moving line depart from their pattern. All zeros is not at all. */
typedef struct {
  /* The pattern of a closed stroke jumps where the stroke starts. A line that is blended from two
   * of them can have both of those seams anywhere along it. */
  struct {
    float u;
    float shift; /* periods that are added to the offset from there on */
  } seams[2];

  /* Periods, for the line's start, its end and its seams. A dash that has come less far than this
   * past one is thinner in proportion, or its cap would appear all at once. */
  float ramps[3];
} IbDashBreaks;

typedef struct {
  double from, to; /* pixels along the line; on a closed one, `to` may be past its length */
  float scale;     /* a factor on the pen's width, up to 1 */
} IbDash;

/* Whether the pen has dashes that can be drawn one by one on a line of `length` pixels. They cannot
 * if they are finer than pixels or too many, or if the line is a point. */
gboolean ib_dashes_can_cut(const IbPen *pen, double length);

/* The share of a line, from 0 to 1, that the pen's dashes and their caps cover. Dashes that cannot
 * be cut are drawn as a solid line of this opacity. */
float ib_dashes_tone(const IbPen *pen);

/* Lists the dashes (IbDash) in order, with those that touch joined. ib_dashes_can_cut() must be
 * true. `breaks` may be NULL. */
GArray *ib_dashes_cut(const IbPen *pen, const IbMeasure *measure, const IbDashBreaks *breaks);

/* Returns a dash as a new line. If `pressure` has a value for each point of the whole line, `own`
 * is set to a new array of those for the dash; else both are NULL. */
IbLine *ib_dash_line(IbDash dash, const IbMeasure *measure, const float *pressure, float **own);

/* Strokes a line with the pen's dashes, or solid if it has none that can be cut. */
void ib_coverage_stroke_dashed(IbCoverage *coverage, const IbMeasure *measure, const IbPen *pen);
