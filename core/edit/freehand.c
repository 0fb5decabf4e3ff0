/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/freehand.h"

#include "core/geom/curve-fit.h"

/* These three are in screen pixels. */
#define SPACING 2
#define TOLERANCE 1.2f
#define CLOSING_GAP 12

/* A loop is at least this many times as long as the gap that closes it. */
#define LOOP_LENGTH 5

/* Each pass averages a point with its two neighbours. */
#define SMOOTHING_PASSES 8

/* A corner turns by this many radians between the chords of this many points on each side. */
#define CORNER_ANGLE 1.0f
#define CORNER_REACH 5

/* Pixels of the screen between samples of pressure, and the most that a stroke keeps. */
#define PRESSURE_SPACING 12
#define MOST_PRESSURES 48

float ib_pen_factor(float pressure) {
  return pressure < 0 ? 1 : ib_mix(0.1f, 1.6f, ib_clamp01(pressure));
}

static float turn_at(const IbLine *line, guint i) {
  if (i < CORNER_REACH || i + CORNER_REACH >= line->n)
    return 0;
  return fabsf(ib_angle_between(ib_sub(line->points[i], line->points[i - CORNER_REACH]),
                                ib_sub(line->points[i + CORNER_REACH], line->points[i])));
}

static gboolean is_corner(const IbLine *line, guint i) {
  float turn = turn_at(line, i);
  gboolean is_sharpest = turn > CORNER_ANGLE;
  for (guint step = 1; is_sharpest && step <= CORNER_REACH; step++)
    is_sharpest = turn > turn_at(line, i - step) && turn >= turn_at(line, i + step);
  return is_sharpest;
}

static void smooth(IbLine *line) {
  g_autofree gboolean *stays = g_new(gboolean, line->n);
  for (guint i = 0; i < line->n; i++)
    stays[i] = is_corner(line, i) || (!line->closed && (i == 0 || i + 1 == line->n));
  for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
    g_autoptr(IbLine) old = ib_line_copy(line);
    for (guint i = 0; i < line->n; i++) {
      IbPoint between =
          ib_lerp(ib_line_point(old, i + line->n - 1), ib_line_point(old, i + 1), 0.5f);
      line->points[i] = ib_lerp(old->points[i], between, stays[i] ? 0 : 0.5f);
    }
  }
}

/* A mouse that is nudged while the pen draws gives samples with no pressure, which take the last
 * one. */
static float pressure_at(const IbPenSample *samples, guint i) {
  while (i > 0 && samples[i].pressure < 0)
    i--;
  return samples[i].pressure;
}

static GArray *sample_pressure(const IbPenSample *samples, const IbMeasure *measure, float pixel) {
  guint steps = (guint)CLAMP(measure->length / (PRESSURE_SPACING * pixel), 2, MOST_PRESSURES);
  GArray *pressure = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint i = 0; i <= steps; i++) {
    double u = (double)i / steps;
    guint at = ib_bracket(measure->places, measure->line->n, u);
    double span = measure->places[at + 1] - measure->places[at];
    float share = span > 0 ? ib_clamp01((u - measure->places[at]) / span) : 0;
    float factor =
        ib_pen_factor(ib_mix(pressure_at(samples, at), pressure_at(samples, at + 1), share));
    g_array_append_val(pressure, factor);
  }
  return pressure;
}

/* A dot made with a pen takes its size from the greatest pressure. */
static IbShape make_dot(const IbPenSample *samples, guint n) {
  IbShape dot = {.curve = ib_curve_new(&(IbNode){samples->at, samples->at, samples->at}, 1, FALSE)};
  float hardest = -1;
  for (guint i = 0; i < n; i++)
    hardest = fmaxf(hardest, samples[i].pressure);
  float factors[] = {ib_pen_factor(hardest), ib_pen_factor(hardest)};
  if (hardest >= 0)
    dot.pressure = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(float)), factors, 2);
  return dot;
}

IbShape ib_freehand(const IbPenSample *samples, guint n, float pixel) {
  g_autoptr(IbLine) raw = ib_line_new(NULL, n, FALSE);
  for (guint i = 0; i < n; i++)
    raw->points[i] = samples[i].at;
  double length = ib_line_length(raw);
  if (length < SPACING * pixel)
    return make_dot(samples, n);
  raw->closed = length > LOOP_LENGTH * CLOSING_GAP * pixel &&
                ib_distance(raw->points[0], raw->points[n - 1]) < CLOSING_GAP * pixel;

  g_autoptr(IbMeasure) measure = ib_measure_new(raw);
  guint points = (guint)ib_measure_steps(measure, SPACING * pixel) + !raw->closed;
  g_autoptr(IbLine) even = ib_line_new(NULL, points, raw->closed);
  ib_measure_sample(measure, points, even->points);
  smooth(even);
  return (IbShape){.curve = ib_curve_fit(even, TOLERANCE * pixel),
                   .pressure =
                       samples->pressure < 0 ? NULL : sample_pressure(samples, measure, pixel)};
}
