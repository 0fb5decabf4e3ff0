/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/curve-fit.h"

#include "core/geom/corners.h"

/* Points of the line that each segment is fitted to. */
#define SAMPLES 24

/* The iterations of fitting and reparameterising, and the most times that a span is halved. */
#define ITERATIONS 4
#define MAX_DEPTH 12

typedef struct {
  IbPoint p[4];
} Segment;

/* An interval of normalised arc length, with a unit tangent at each end that points into it. */
typedef struct {
  double from, to;
  IbPoint start_tangent, end_tangent;
} Span;

static IbPoint segment_point(const Segment *s, float t) {
  IbPoint middle = ib_lerp(s->p[1], s->p[2], t);
  return ib_lerp(ib_lerp(ib_lerp(s->p[0], s->p[1], t), middle, t),
                 ib_lerp(middle, ib_lerp(s->p[2], s->p[3], t), t), t);
}

/* The handle lengths that bring the segment at `t` nearest to `samples`, by least squares. */
static void fit_handles(const Span *span, const IbPoint *samples, const float *t, float length,
                        Segment *s) {
  double aa = 0, ab = 0, bb = 0, ar = 0, br = 0;
  Segment without_handles = {{s->p[0], s->p[0], s->p[3], s->p[3]}};
  for (int i = 0; i < SAMPLES; i++) {
    float one_minus_t = 1 - t[i];
    IbPoint a = ib_scale(span->start_tangent, 3 * one_minus_t * one_minus_t * t[i]),
            b = ib_scale(span->end_tangent, 3 * one_minus_t * t[i] * t[i]);
    IbPoint residual = ib_sub(samples[i], segment_point(&without_handles, t[i]));
    aa += ib_dot(a, a), ab += ib_dot(a, b), bb += ib_dot(b, b);
    ar += ib_dot(a, residual), br += ib_dot(b, residual);
  }
  double det = aa * bb - ab * ab;
  double start_length = det > 1e-9 ? (ar * bb - br * ab) / det : length / 3;
  double end_length = det > 1e-9 ? (br * aa - ar * ab) / det : length / 3;
  s->p[1] = ib_step(s->p[0], span->start_tangent, CLAMP(start_length, 0, length));
  s->p[2] = ib_step(s->p[3], span->end_tangent, CLAMP(end_length, 0, length));
}

/* Moves `t` one Gauss-Newton step towards the segment's nearest point to `sample`, and returns the
 * distance that remains. */
static float reparameterize(const Segment *s, IbPoint sample, float *t) {
  IbPoint derivative =
      ib_scale(ib_sub(segment_point(s, *t + 0.01f), segment_point(s, *t - 0.01f)), 50);
  *t = ib_clamp01(*t + ib_div(ib_sub(sample, segment_point(s, *t)), derivative).x);
  return ib_distance(sample, segment_point(s, *t));
}

/* Returns the greatest error in pixels. */
static float fit_segment(const IbMeasure *measure, const Span *span, Segment *s) {
  IbPoint samples[SAMPLES];
  float t[SAMPLES], error = 0, chord_error = 0;
  s->p[0] = s->p[1] = ib_measure_point(measure, span->from);
  s->p[3] = s->p[2] = ib_measure_point(measure, span->to);
  for (int i = 0; i < SAMPLES; i++) {
    t[i] = (i + 0.5f) / SAMPLES;
    samples[i] = ib_measure_point(measure, span->from + t[i] * (span->to - span->from));
    chord_error = MAX(chord_error, ib_segment_distance(samples[i], s->p[0], s->p[3]));
  }
  /* Straight segments get no handles, as when they are drawn with the Paths tool. */
  float length = (span->to - span->from) * measure->length;
  if (chord_error <= IB_FLATNESS && length - ib_distance(s->p[0], s->p[3]) <= IB_FLATNESS)
    return chord_error;

  for (int iteration = 0; iteration < ITERATIONS; iteration++) {
    fit_handles(span, samples, t, length, s);
    error = 0;
    for (int i = 0; i < SAMPLES; i++)
      error = fmaxf(error, reparameterize(s, samples[i], &t[i]));
  }
  return error;
}

/* The unit direction in which the line leaves `u` towards `other`. It is a central difference where
 * the line is smooth, and one-sided at a corner or an end. */
static IbPoint tangent_towards(const IbMeasure *measure, double u, double other) {
  double step = (other - u) / 8;
  IbPoint here = ib_measure_point(measure, u);
  IbPoint ahead = ib_unit(ib_sub(ib_measure_point(measure, u + step), here));
  IbPoint further = ib_unit(ib_sub(ib_measure_point(measure, u + 2 * step), here));
  IbPoint behind = ib_unit(ib_sub(here, ib_measure_point(measure, u - step)));
  if (ib_dot(ahead, behind) > cosf(0.3f))
    return ib_unit(ib_add(ahead, behind));
  return ib_dot(ahead, further) > cosf(0.3f) ? ib_unit(ib_lerp(further, ahead, 2)) : ahead;
}

static void append_segment(GArray *nodes, const Segment *s) {
  g_array_index(nodes, IbNode, nodes->len - 1).out = s->p[1];
  IbNode node = {s->p[2], s->p[3], s->p[3]};
  g_array_append_val(nodes, node);
}

static void fit_span(const IbMeasure *measure, Span span, float tolerance, int depth,
                     GArray *nodes) {
  Segment segment;
  if (fit_segment(measure, &span, &segment) <= tolerance || depth == MAX_DEPTH) {
    append_segment(nodes, &segment);
    return;
  }
  double middle = (span.from + span.to) / 2;
  IbPoint tangent = ib_measure_direction(measure, middle, (span.to - middle) * measure->length / 8);
  fit_span(measure, (Span){span.from, middle, span.start_tangent, ib_scale(tangent, -1)}, tolerance,
           depth + 1, nodes);
  fit_span(measure, (Span){middle, span.to, tangent, span.end_tangent}, tolerance, depth + 1,
           nodes);
}

/* Fits a curve with an anchor at each of the increasing `knots` (normalised arc lengths), and more
 * where `tolerance` needs them. */
static IbCurve *fit_through(const IbMeasure *measure, const GArray *knots, float tolerance) {
  const double *u = (double *)knots->data;
  IbPoint start = ib_measure_point(measure, u[0]);
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(IbNode));
  IbNode first = {start, start, start};
  g_array_append_val(nodes, first);
  if (measure->length == 0)
    return ib_curve_new(&first, 1, FALSE);

  for (guint i = 0; i + 1 < knots->len; i++) {
    Span span = {u[i], u[i + 1], tangent_towards(measure, u[i], u[i + 1]),
                 tangent_towards(measure, u[i + 1], u[i])};
    fit_span(measure, span, tolerance, 0, nodes);
  }
  IbNode *node = (IbNode *)nodes->data;
  guint n = nodes->len;
  if (measure->line->closed)
    node[0].in = node[--n].in;
  return ib_curve_new(node, n, measure->line->closed);
}

static IbCurve *fit_line(const IbLine *line, float tolerance, gboolean keeps_start) {
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  g_autoptr(GArray) corners = ib_corners_find(measure);
  g_autoptr(GArray) knots = g_array_new(FALSE, TRUE, sizeof(double));
  if (!line->closed || corners->len == 0 ||
      (keeps_start && g_array_index(corners, IbCorner, 0).place > 0))
    g_array_set_size(knots, 1);
  /* A smooth loop is split in four. Over a single span the tangent would be estimated from points
   * so far apart that the seam would look like a corner. */
  if (line->closed && corners->len == 0)
    g_array_append_vals(knots, (double[]){0.25, 0.5, 0.75}, 3);
  for (guint i = 0; i < corners->len; i++)
    g_array_append_val(knots, g_array_index(corners, IbCorner, i).place);

  double end = g_array_index(knots, double, 0) + 1;
  g_array_append_val(knots, end);
  return fit_through(measure, knots, tolerance);
}

IbCurve *ib_curve_fit(const IbLine *line, float tolerance) {
  return fit_line(line, tolerance, FALSE);
}

IbCurve *ib_curve_fit_from_start(const IbLine *line, float tolerance) {
  return fit_line(line, tolerance, TRUE);
}

IbCurve *ib_curve_resample(const IbMeasure *measure, guint steps) {
  g_autoptr(GArray) knots = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint i = 0; i <= steps; i++) {
    double u = (double)i / steps;
    g_array_append_val(knots, u);
  }
  return fit_through(measure, knots, G_MAXFLOAT);
}
