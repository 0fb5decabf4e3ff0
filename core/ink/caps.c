/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/caps.h"

#include "core/ink/color.h"

/* There are this many kinds of cap, and as many of join. */
#define KINDS 3

/* Radians. At a gentler bend all joins look alike. */
#define MIN_ANGLE 0.5f

/* The most corners to try; they all have the same join. */
#define MAX_CORNERS 4

/* The best and worst kinds must differ by this much summed squared coverage for the ink to decide
 * between them. */
#define MIN_ERROR_GAP 0.25f

/* Adds each pen's squared error in coverage, summed over the visible pixels near `u`. The whole
 * line is drawn, since another part of it may pass there. */
static void try_pens(const IbInkProbe *probe, const IbMeasure *measure, double u,
                     const IbPen pens[KINDS], float errors[KINDS]) {
  float radius = pens[0].width + 1;
  IbPoint centre = ib_measure_point(measure, u);
  IbRect rect = ib_rect_intersect(ib_rect_around(&centre, 1, radius), probe->buffer->rect);
  if (ib_rect_is_empty(rect))
    return;

  for (int kind = 0; kind < KINDS; kind++) {
    g_autoptr(IbCoverage) coverage = ib_coverage_new(rect);
    ib_coverage_stroke(coverage, measure->line, &pens[kind], NULL, 1);
    for (int y = rect.y; y < rect.y + rect.height; y++)
      for (int x = rect.x; x < rect.x + rect.width; x++) {
        const IbInkPixel *pixel = ib_ink_buffer_pixel(probe->buffer, x, y);
        if (ib_ink_visibility(pixel, probe->op) > probe->worst_visibility)
          continue;
        IbInkCoverage inked = ib_ink_coverage(pixel, probe->color, probe->buffer->tolerance);
        float error = inked.amount - *ib_coverage_pixel(coverage, x, y) / 255.0f;
        errors[kind] += inked.unknown ? 0 : error * error;
      }
  }
}

/* The kind with the least error, or -1 if the errors are too close to decide. */
static int best_kind(const float errors[KINDS]) {
  int best = 0, worst = 0;
  for (int kind = 1; kind < KINDS; kind++) {
    best = errors[kind] < errors[best] ? kind : best;
    worst = errors[kind] > errors[worst] ? kind : worst;
  }
  return errors[worst] - errors[best] > MIN_ERROR_GAP ? best : -1;
}

static int read_cap(const IbInkProbe *probe, const IbMeasure *measure, float width) {
  const IbPen pens[KINDS] = {{.width = width, .cap = IB_CAP_ROUND},
                             {.width = width, .cap = IB_CAP_BUTT},
                             {.width = width, .cap = IB_CAP_SQUARE}};
  float errors[KINDS] = {0};
  for (int end = 0; !measure->line->closed && end <= 1; end++)
    try_pens(probe, measure, end, pens, errors);
  return best_kind(errors);
}

static int read_join(const IbInkProbe *probe, const IbMeasure *measure, float width) {
  const IbPen pens[KINDS] = {{.width = width, .cap = IB_CAP_BUTT, .join = IB_JOIN_ROUND},
                             {.width = width, .cap = IB_CAP_BUTT, .join = IB_JOIN_MITER},
                             {.width = width, .cap = IB_CAP_BUTT, .join = IB_JOIN_BEVEL}};
  const IbLine *line = measure->line;
  float errors[KINDS] = {0};
  for (guint i = !line->closed, tried = 0; i < ib_line_edges(line) && tried < MAX_CORNERS; i++) {
    IbPoint in = ib_sub(line->points[i], ib_line_point(line, i + line->n - 1));
    IbPoint out = ib_sub(ib_line_point(line, i + 1), line->points[i]);
    if (fabsf(ib_angle_between(in, out)) > MIN_ANGLE) {
      try_pens(probe, measure, measure->places[i], pens, errors);
      tried++;
    }
  }
  return best_kind(errors);
}

void ib_ink_read_cap_and_join(const IbInkProbe *probe, const IbMeasure *measure, IbPen *pen) {
  if (measure->length == 0)
    return;
  int cap = read_cap(probe, measure, pen->width), join = read_join(probe, measure, pen->width);
  pen->cap = cap >= 0 ? (IbCap)cap : join > IB_JOIN_ROUND ? IB_CAP_BUTT : IB_CAP_ROUND;
  pen->join = join >= 0 ? (IbJoin)join : cap > IB_CAP_ROUND ? IB_JOIN_MITER : IB_JOIN_ROUND;
}
