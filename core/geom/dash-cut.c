/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/dash-cut.h"

/* Pixels. Places that are nearer than this are the same, so that rounding opens no gap. */
#define TOUCHING 0.01

/* Pixels. A dot is drawn this long, so that cairo's fixed point can tell which way it faces. */
#define MIN_LENGTH 0.1

/* The most dashes on one line, which bounds the time and memory that drawing it takes. */
#define MAX_DASHES_ON_LINE 100000

/* A stretch of the line in which the pattern does not jump. All are in pixels. */
typedef struct {
  double from, to, offset, ramps[2];
} Run;

gboolean ib_dashes_can_cut(const IbPen *pen, double length) {
  if (pen->dashes.n == 0 || length < MIN_LENGTH)
    return FALSE;
  double pitch = 2 * ib_dashes_period(&pen->dashes) / pen->dashes.n;
  return pitch >= 1 && length <= MAX_DASHES_ON_LINE * pitch;
}

float ib_dashes_tone(const IbPen *pen) {
  double period = ib_dashes_period(&pen->dashes), bare = 0;
  for (guint i = 1; i < pen->dashes.n; i += 2)
    bare += MAX(pen->dashes.lengths[i] - (pen->cap == IB_CAP_BUTT ? 0 : pen->width), 0);
  return period > 0 ? (float)(1 - bare / period) : 1;
}

static double ramp_up(double depth, double ramp) {
  return ramp > TOUCHING ? CLAMP(depth / (ramp - TOUCHING), 0, 1) : 1;
}

/* Adds what lies within the run of the dash between `from` and `to`. As in cairo, a dash that only
 * begins at the run's end is a dot, and one that only ends at its start is nothing. */
static void add_dash(GArray *dashes, const Run *run, double from, double to) {
  if (from > run->to + TOUCHING || (to < run->from + TOUCHING && from < run->from - TOUCHING))
    return;
  IbDash dash = {
      CLAMP(from, run->from, run->to), CLAMP(to, run->from, run->to),
      (float)MIN(ramp_up(to - run->from, run->ramps[0]), ramp_up(run->to - from, run->ramps[1]))};
  IbDash *last = dashes->len > 0 ? &g_array_index(dashes, IbDash, dashes->len - 1) : NULL;
  if (last && dash.from < last->to + TOUCHING)
    *last = (IbDash){last->from, dash.to, MAX(last->scale, dash.scale)};
  else
    g_array_append_val(dashes, dash);
}

static void cut_run(GArray *dashes, const IbDashes *pattern, const Run *run) {
  double period = ib_dashes_period(pattern);
  double at = floor((run->from + run->offset) / period) * period - run->offset;
  for (guint i = 0; at <= run->to + TOUCHING; i = (i + 2) % pattern->n) {
    add_dash(dashes, run, at, at + pattern->lengths[i]);
    at += (double)pattern->lengths[i] + pattern->lengths[i + 1];
  }
}

/* On a closed line, a dash that reaches the end goes on into one that begins at the start. */
static void join_ends(GArray *dashes, double length) {
  if (dashes->len < 2)
    return;
  IbDash first = g_array_index(dashes, IbDash, 0),
         *last = &g_array_index(dashes, IbDash, dashes->len - 1);
  if (first.from < TOUCHING && last->to > length - TOUCHING) {
    *last = (IbDash){last->from, length + first.to, MAX(first.scale, last->scale)};
    g_array_remove_index(dashes, 0);
  }
}

GArray *ib_dashes_cut(const IbPen *pen, const IbMeasure *measure, const IbDashBreaks *breaks) {
  static const IbDashBreaks none;
  breaks = breaks ? breaks : &none;
  double period = ib_dashes_period(&pen->dashes);
  double seam_ramp = period * breaks->ramps[2];
  GArray *dashes = g_array_new(FALSE, FALSE, sizeof(IbDash));

  Run run = {0, 0, pen->dashes.offset, {period * breaks->ramps[0], seam_ramp}};
  for (int i = 0, first = breaks->seams[1].u < breaks->seams[0].u; i < 2; i++) {
    if (breaks->seams[i ^ first].shift == 0)
      continue;
    run.to = breaks->seams[i ^ first].u * measure->length;
    if (run.to > run.from + TOUCHING)
      cut_run(dashes, &pen->dashes, &run);
    run.from = run.to;
    run.offset += period * breaks->seams[i ^ first].shift;
    run.ramps[0] = seam_ramp;
  }
  run.to = measure->length;
  run.ramps[1] = period * breaks->ramps[1];
  cut_run(dashes, &pen->dashes, &run);
  if (measure->line->closed)
    join_ends(dashes, measure->length);

  guint kept = 0;
  for (guint i = 0; i < dashes->len; i++) {
    IbDash dash = g_array_index(dashes, IbDash, i);
    if (dash.scale > 0 && (pen->cap != IB_CAP_BUTT || dash.to - dash.from > TOUCHING))
      g_array_index(dashes, IbDash, kept++) = dash;
  }
  return g_array_set_size(dashes, kept);
}

/* The position at `distance` pixels, counted in points. It goes on past the end of a closed line.
 */
static double index_at(const IbMeasure *measure, double distance) {
  guint edges = ib_line_edges(measure->line), lap = distance > measure->length;
  double u = distance / measure->length - lap;
  guint i = ib_bracket(measure->places, edges + 1, u);
  double span = measure->places[i + 1] - measure->places[i];
  return lap * edges + i + (span > 0 ? MIN((u - measure->places[i]) / span, 1) : 0);
}

IbLine *ib_dash_line(IbDash dash, const IbMeasure *measure, const float *pressure, float **own) {
  const IbLine *whole = measure->line;
  if (dash.to - dash.from < MIN_LENGTH) {
    dash.to = MIN(dash.from + MIN_LENGTH, measure->length);
    dash.from = dash.to - MIN_LENGTH;
  }
  double from = index_at(measure, dash.from), to = index_at(measure, dash.to);
  gboolean closed = whole->closed && dash.to - dash.from > measure->length - TOUCHING;
  IbLine *line = ib_line_new(NULL, (guint)(ceil(to) - floor(from)) + !closed, closed);
  if (pressure)
    *own = g_new(float, line->n);
  for (guint i = 0; i < line->n; i++) {
    double at = CLAMP(floor(from) + i, from, to);
    guint before = (guint)at % whole->n, after = (before + 1) % whole->n;
    float t = (float)(at - floor(at));
    line->points[i] = ib_lerp(whole->points[before], whole->points[after], t);
    if (pressure)
      (*own)[i] = ib_mix(pressure[before], pressure[after], t);
  }
  return line;
}

void ib_coverage_stroke_dashed(IbCoverage *coverage, const IbMeasure *measure, const IbPen *pen) {
  if (!ib_dashes_can_cut(pen, measure->length)) {
    ib_coverage_stroke(coverage, measure->line, pen, NULL, ib_dashes_tone(pen));
    return;
  }
  g_autoptr(GArray) dashes = ib_dashes_cut(pen, measure, NULL);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)ib_line_free);
  for (guint i = 0; i < dashes->len; i++)
    g_ptr_array_add(lines, ib_dash_line(g_array_index(dashes, IbDash, i), measure, NULL, NULL));
  ib_coverage_stroke_lines(coverage, (const IbLine *const *)lines->pdata, lines->len, pen, 1);
}
