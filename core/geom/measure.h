/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"

/* A line's arc length, cached. It borrows the line.
 *
 * A place on the line is a fraction of its length: clamped to 0..1 on an open line, and wrapped on
 * a closed one. On a line of no length every place is the first point. */
typedef struct {
  const IbLine *line;
  double length;
  double places[]; /* of each point; on a closed line, one more for the return to the start */
} IbMeasure;

IbMeasure *ib_measure_new(const IbLine *line);
void ib_measure_free(IbMeasure *measure);

IbPoint ib_measure_point(const IbMeasure *measure, double u);

/* The unit direction of the chord from `reach` pixels before the place to as far after it. */
IbPoint ib_measure_direction(const IbMeasure *measure, double u, double reach);

/* The place nearest to `point`. */
double ib_measure_nearest(const IbMeasure *measure, IbPoint point);

/* Writes `n` points evenly spaced by length: both ends of an open line, one of a closed. */
void ib_measure_sample(const IbMeasure *measure, guint n, IbPoint *points);

/* The open line between two places, backwards if `to` is the lesser. On a closed line they may be
 * up to 1 apart, across the start. */
IbLine *ib_measure_slice(const IbMeasure *measure, double from, double to);

/* How many even steps come nearest to `spacing` pixels each: at least 1, or 3 if closed. */
double ib_measure_steps(const IbMeasure *measure, double spacing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMeasure, ib_measure_free)

/* The last index below `n - 1` whose value is at most `value`, in a rising list; else 0. */
guint ib_bracket(const double *values, guint n, double value);
