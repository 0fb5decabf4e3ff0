/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/paint.h"

#include "core/geom/blur.h"
#include "core/geom/dash-cut.h"

#include <string.h>

/* An overlap gives a vote only if the two results differ by the colour distance DISTINCT, and the
 * ink is within the fraction ALIKE of that difference from one of them. */
#define DISTINCT 0.15f
#define ALIKE 0.3f

/* An operation hides what is under it only where its coverage is at least this, out of 255. */
#define OPAQUE_COVERAGE 240

static void vote_on_order(IbInkOrder *order, const IbInkPixel *pixel, IbPaintOp op,
                          IbColor painted) {
  float apart = ib_color_distance(painted, pixel->drawn);
  if (apart < DISTINCT)
    return;
  guint earlier = ib_op_position(pixel->top), later = ib_op_position(op);
  if (ib_color_distance(pixel->ink, painted) < ALIKE * apart)
    ib_ink_order_vote(order, earlier, later);
  else if (ib_color_distance(pixel->ink, pixel->drawn) < ALIKE * apart)
    ib_ink_order_vote(order, later, earlier);
}

/* `shaded` is the stroke whose gradient the colour has, or NULL. */
static void composite(IbInkBuffer *buffer, IbPaintOp op, const IbCoverage *coverage, IbColor color,
                      const IbStroke *shaded, IbInkOrder *order) {
  IbRect bounds = shaded ? ib_line_bounds(shaded->line, 1) : (IbRect){0};
  static const guint8 zeros[16];
  IbRect rect = coverage->rect;
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    const guint8 *cover = ib_coverage_pixel(coverage, rect.x, y);
    for (int i = 0; i < rect.width; i++) {
      while (i + (int)sizeof zeros < rect.width && memcmp(cover + i, zeros, sizeof zeros) == 0)
        i += sizeof zeros;
      IbInkPixel *pixel = cover[i] ? ib_ink_buffer_pixel(buffer, rect.x + i, y) : NULL;
      if (!pixel)
        continue;
      IbColor own =
          shaded ? ib_shading_color(&shaded->style.shading, color, bounds, rect.x + i, y) : color;
      IbColor painted = ib_color_over(ib_color_scale(own, cover[i] / 255.0f), pixel->drawn);
      if (order && pixel->top && cover[i] >= OPAQUE_COVERAGE)
        vote_on_order(order, pixel, op, painted);
      pixel->drawn = painted;
      pixel->top = op;
    }
  }
}

/* Strokes the line with extra points at the samples of its pressure, merged with its own. */
static void cover_with_pressure(IbCoverage *coverage, const IbStroke *stroke) {
  const IbMeasure *measure = stroke->measure;
  guint steps = stroke->pressure->len - 1, edges = ib_line_edges(stroke->line);
  g_autoptr(IbLine) line = ib_line_new(NULL, steps + edges + 2, FALSE);
  g_autofree float *pressure = g_new(float, line->n);
  for (guint i = 0, step = 0, own = 0; i < line->n; i++) {
    gboolean is_own = step > steps || (own <= edges && measure->places[own] * steps < step);
    double u = is_own ? measure->places[own++] : (double)step++ / steps;
    line->points[i] = ib_measure_point(measure, u);
    pressure[i] = ib_stroke_pressure(stroke, u);
  }
  ib_coverage_stroke(coverage, line, &stroke->style.pen, pressure, 1);
}

/* A stroke that fades is measured as one that thins, so its ink is wider than it is redrawn. The
 * smallest coverage over the full width attributes those pixels to this operation. */
static void mark_full_width(IbCoverage *coverage, const IbStroke *stroke) {
  IbPen pen = {.width = stroke->style.pen.width + 2 * (stroke->style.pen.softness + 1)};
  ib_coverage_stroke(coverage, stroke->line, &pen, NULL, 1 / 255.0f);
}

void ib_ink_paint_outline(IbInkBuffer *buffer, IbPaintOp op, const IbStroke *stroke,
                          IbInkOrder *order) {
  const IbPen *pen = &stroke->style.pen;
  IbRect bounds = ib_rect_intersect(ib_line_bounds(stroke->line, ib_pen_reach(pen)),
                                    ib_rect_grow(buffer->rect, (int)ceilf(3 * pen->softness)));
  if (!ib_style_has_outline(&stroke->style) || ib_rect_is_empty(bounds))
    return;
  g_autoptr(IbCoverage) coverage = ib_coverage_new(bounds);
  if (stroke->pressure)
    cover_with_pressure(coverage, stroke);
  else
    ib_coverage_stroke_dashed(coverage, stroke->measure, pen);
  ib_coverage_blur(coverage, pen->softness);
  if (stroke->pressure)
    mark_full_width(coverage, stroke);
  composite(buffer, op, coverage, stroke->style.color, NULL, order);
}

void ib_ink_paint_fills(IbInkBuffer *buffer, IbPaintOp op, IbStroke *const *strokes, guint n,
                        IbInkOrder *order) {
  g_autofree gboolean *done = g_new0(gboolean, n);
  g_autofree const IbLine **lines = g_new(const IbLine *, n);
  for (guint first = 0; first < n; first++) {
    IbColor fill = strokes[first]->style.fill;
    IbRect bounds = {0};
    const IbStroke *shaded = NULL;
    guint count = 0;
    for (guint i = first; fill.a > 0 && i < n; i++)
      if (!done[i] && ib_color_distance(strokes[i]->style.fill, fill) == 0) {
        done[i] = TRUE;
        lines[count++] = strokes[i]->line;
        shaded = ib_shading_has_gradient(&strokes[i]->style.shading) ? strokes[i] : shaded;
        bounds = ib_rect_union(bounds, ib_line_bounds(strokes[i]->line, 1));
      }
    bounds = ib_rect_intersect(bounds, buffer->rect);
    if (ib_rect_is_empty(bounds))
      continue;
    g_autoptr(IbCoverage) coverage = ib_coverage_new(bounds);
    if (strokes[first]->style.shading.is_nonzero)
      ib_coverage_fill_nonzero(coverage, lines, count, 1);
    else
      ib_coverage_fill(coverage, lines, count, 1);
    composite(buffer, op, coverage, fill, shaded, order);
  }
}
