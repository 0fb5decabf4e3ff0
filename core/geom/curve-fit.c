/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/curve-fit.h"

#include "core/geom/corners.h"

/* Points of the line that each segment is fitted to. */
#define SAMPLES 24

/* Rounds of sliding the samples along the segment, and the most halvings of a stretch. */
#define ROUNDS 4
#define DEEPEST 12

typedef struct {
  IbPoint p[4];
} Segment;

/* A stretch of the line, with the unit directions in which the segment leaves each end. */
typedef struct {
  double from, to;
  IbPoint head, tail;
} Stretch;

static IbPoint segment_point(const Segment *s, float t) {
  IbPoint middle = ib_lerp(s->p[1], s->p[2], t);
  return ib_lerp(ib_lerp(ib_lerp(s->p[0], s->p[1], t), middle, t),
                 ib_lerp(middle, ib_lerp(s->p[2], s->p[3], t), t), t);
}

/* The handle lengths that bring the segment at `t` nearest to `samples`, by least squares. */
static void fit_handles(const Stretch *stretch, const IbPoint *samples, const float *t,
                        float length, Segment *s) {
  double aa = 0, ab = 0, bb = 0, ar = 0, br = 0;
  Segment bare = {{s->p[0], s->p[0], s->p[3], s->p[3]}};
  for (int i = 0; i < SAMPLES; i++) {
    float u = 1 - t[i];
    IbPoint a = ib_scale(stretch->head, 3 * u * u * t[i]),
            b = ib_scale(stretch->tail, 3 * u * t[i] * t[i]);
    IbPoint rest = ib_sub(samples[i], segment_point(&bare, t[i]));
    aa += ib_dot(a, a), ab += ib_dot(a, b), bb += ib_dot(b, b);
    ar += ib_dot(a, rest), br += ib_dot(b, rest);
  }
  double det = aa * bb - ab * ab;
  double head = det > 1e-9 ? (ar * bb - br * ab) / det : length / 3;
  double tail = det > 1e-9 ? (br * aa - ar * ab) / det : length / 3;
  s->p[1] = ib_step(s->p[0], stretch->head, CLAMP(head, 0, length));
  s->p[2] = ib_step(s->p[3], stretch->tail, CLAMP(tail, 0, length));
}

/* Slides `t` to where the segment passes `sample`, and returns how far off it is there. */
static float slide(const Segment *s, IbPoint sample, float *t) {
  IbPoint speed = ib_scale(ib_sub(segment_point(s, *t + 0.01f), segment_point(s, *t - 0.01f)), 50);
  *t = ib_clamp01(*t + ib_div(ib_sub(sample, segment_point(s, *t)), speed).x);
  return ib_distance(sample, segment_point(s, *t));
}

/* Returns the greatest error in pixels. */
static float fit_segment(const IbMeasure *measure, const Stretch *stretch, Segment *s) {
  IbPoint samples[SAMPLES];
  float t[SAMPLES], error = 0, bulge = 0;
  s->p[0] = s->p[1] = ib_measure_point(measure, stretch->from);
  s->p[3] = s->p[2] = ib_measure_point(measure, stretch->to);
  for (int i = 0; i < SAMPLES; i++) {
    t[i] = (i + 0.5f) / SAMPLES;
    samples[i] = ib_measure_point(measure, stretch->from + t[i] * (stretch->to - stretch->from));
    bulge = MAX(bulge, ib_segment_distance(samples[i], s->p[0], s->p[3]));
  }
  /* Straight segments get no handles, as when they are drawn with the Paths tool. */
  float length = (stretch->to - stretch->from) * measure->length;
  if (bulge <= IB_FLATNESS && length - ib_distance(s->p[0], s->p[3]) <= IB_FLATNESS)
    return bulge;

  for (int round = 0; round < ROUNDS; round++) {
    fit_handles(stretch, samples, t, length, s);
    error = 0;
    for (int i = 0; i < SAMPLES; i++)
      error = fmaxf(error, slide(s, samples[i], &t[i]));
  }
  return error;
}

/* The direction in which the line leaves `place` towards `other`: that of the tangent, unless the
 * line has a corner or an end there. */
static IbPoint leaving(const IbMeasure *measure, double place, double other) {
  double step = (other - place) / 8;
  IbPoint here = ib_measure_point(measure, place);
  IbPoint ahead = ib_unit(ib_sub(ib_measure_point(measure, place + step), here));
  IbPoint further = ib_unit(ib_sub(ib_measure_point(measure, place + 2 * step), here));
  IbPoint behind = ib_unit(ib_sub(here, ib_measure_point(measure, place - step)));
  if (ib_dot(ahead, behind) > cosf(0.3f))
    return ib_unit(ib_add(ahead, behind));
  return ib_dot(ahead, further) > cosf(0.3f) ? ib_unit(ib_lerp(further, ahead, 2)) : ahead;
}

static void append_segment(GArray *nodes, const Segment *s) {
  g_array_index(nodes, IbNode, nodes->len - 1).out = s->p[1];
  IbNode node = {s->p[2], s->p[3], s->p[3]};
  g_array_append_val(nodes, node);
}

static void fit_stretch(const IbMeasure *measure, Stretch stretch, float tolerance, int depth,
                        GArray *nodes) {
  Segment segment;
  if (fit_segment(measure, &stretch, &segment) <= tolerance || depth == DEEPEST) {
    append_segment(nodes, &segment);
    return;
  }
  double middle = (stretch.from + stretch.to) / 2;
  IbPoint onward =
      ib_measure_direction(measure, middle, (stretch.to - middle) * measure->length / 8);
  fit_stretch(measure, (Stretch){stretch.from, middle, stretch.head, ib_scale(onward, -1)},
              tolerance, depth + 1, nodes);
  fit_stretch(measure, (Stretch){middle, stretch.to, onward, stretch.tail}, tolerance, depth + 1,
              nodes);
}

/* A curve with an anchor at each of the rising `places`, and more where `tolerance` needs them. */
static IbCurve *fit_through(const IbMeasure *measure, const GArray *places, float tolerance) {
  const double *place = (double *)places->data;
  IbPoint start = ib_measure_point(measure, place[0]);
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(IbNode));
  IbNode first = {start, start, start};
  g_array_append_val(nodes, first);
  if (measure->length == 0)
    return ib_curve_new(&first, 1, FALSE);

  for (guint i = 0; i + 1 < places->len; i++) {
    Stretch stretch = {place[i], place[i + 1], leaving(measure, place[i], place[i + 1]),
                       leaving(measure, place[i + 1], place[i])};
    fit_stretch(measure, stretch, tolerance, 0, nodes);
  }
  IbNode *node = (IbNode *)nodes->data;
  guint n = nodes->len;
  if (measure->line->closed)
    node[0].in = node[--n].in;
  return ib_curve_new(node, n, measure->line->closed);
}

IbCurve *ib_curve_fit(const IbLine *line, float tolerance) {
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  g_autoptr(GArray) corners = ib_corners_find(measure);
  g_autoptr(GArray) places = g_array_new(FALSE, TRUE, sizeof(double));
  if (!line->closed || corners->len == 0)
    g_array_set_size(places, 1);
  /* Over a whole loop, the tangent at its seam would be taken for a corner. */
  if (line->closed && corners->len == 0)
    g_array_append_vals(places, (double[]){0.25, 0.5, 0.75}, 3);
  for (guint i = 0; i < corners->len; i++)
    g_array_append_val(places, g_array_index(corners, IbCorner, i).place);

  double end = g_array_index(places, double, 0) + 1;
  g_array_append_val(places, end);
  return fit_through(measure, places, tolerance);
}

IbCurve *ib_curve_resample(const IbMeasure *measure, guint steps) {
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint i = 0; i <= steps; i++) {
    double place = (double)i / steps;
    g_array_append_val(places, place);
  }
  return fit_through(measure, places, G_MAXFLOAT);
}
