/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"

/* The arc-length parameterisation of a polyline, which it borrows.
 *
 * A position `u` on the line is a fraction of its length, clamped to 0..1 on an open line and
 * wrapped on a closed one. On a line of no length every `u` gives the first point. */
typedef struct {
  const IbLine *line;
  double length;
  double places[]; /* the `u` of each point; a closed line has one more, for its end */
} IbMeasure;

IbMeasure *ib_measure_new(const IbLine *line);
void ib_measure_free(IbMeasure *measure);

IbPoint ib_measure_point(const IbMeasure *measure, double u);

/* The unit direction of the chord from `reach` pixels before `u` to as far after it. It is zero on
 * a line of no length. */
IbPoint ib_measure_direction(const IbMeasure *measure, double u, double reach);

/* The `u` of the line's nearest point to `point`. */
double ib_measure_nearest(const IbMeasure *measure, IbPoint point);

/* Writes `n` points evenly spaced by length. They include both ends of an open line, and do not
 * repeat the start of a closed one. */
void ib_measure_sample(const IbMeasure *measure, guint n, IbPoint *points);

/* Returns a new open line between two values of `u`, reversed if `to` is the lesser. On a closed
 * line they may be up to 1 apart, and may span the start. */
IbLine *ib_measure_slice(const IbMeasure *measure, double from, double to);

/* How many even steps come nearest to `spacing` pixels each: at least 1, or 3 if closed. */
double ib_measure_steps(const IbMeasure *measure, double spacing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMeasure, ib_measure_free)

/* Binary search in increasing `values`: the last index below `n - 1` whose value is at most
 * `value`, or 0 if there is none. */
guint ib_bracket(const double *values, guint n, double value);
