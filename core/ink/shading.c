/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/shading.h"

#include "core/geom/equations.h"
#include "core/image/color-stats.h"

#define UNKNOWNS (IB_SHADING_TERMS + 1)

/* Fewer samples than this can be fitted whatever they show. */
#define MIN_SAMPLES (3 * UNKNOWNS)

/* A fill is flat if this share of its samples are within the colour distance EXPLAINED of it. A
 * gradient is only fitted roughly, and may miss them by FITTED. */
#define EXPLAINED 0.04f
#define FITTED 0.1f
#define MIN_AGREEMENT 0.9

/* Keeps the terms that the visible part of a shape leaves open near 0. */
#define DAMPING 1e-4

static gboolean explains(const IbStyle *style, IbRect bounds, const GArray *samples,
                         float tolerance) {
  guint agreed = 0;
  for (guint i = 0; i < samples->len; i++) {
    IbInkSample sample = g_array_index(samples, IbInkSample, i);
    IbColor color = ib_shading_has_gradient(&style->shading)
                        ? ib_shading_color(&style->shading, style->fill, bounds, sample.x, sample.y)
                        : ib_color_over(style->fill, sample.pixel->drawn);
    agreed += ib_colors_within(sample.pixel->ink, color, tolerance);
  }
  return agreed >= MIN_AGREEMENT * samples->len;
}

static void fit_gradient(const GArray *samples, IbRect bounds, IbStyle *style) {
  IbEquations equations = {.n = UNKNOWNS};
  double r[UNKNOWNS] = {0}, g[UNKNOWNS] = {0}, b[UNKNOWNS] = {0};
  for (guint s = 0; s < samples->len; s++) {
    IbInkSample sample = g_array_index(samples, IbInkSample, s);
    float terms[UNKNOWNS] = {1};
    ib_shading_terms(bounds, sample.x, sample.y, terms + 1);
    for (int i = 0; i < UNKNOWNS; i++) {
      r[i] += terms[i] * sample.pixel->ink.r;
      g[i] += terms[i] * sample.pixel->ink.g;
      b[i] += terms[i] * sample.pixel->ink.b;
      for (int j = 0; j <= i; j++)
        equations.products[i][j] += terms[i] * terms[j];
    }
  }
  ib_equations_solve(&equations, DAMPING, r);
  ib_equations_solve(&equations, DAMPING, g);
  ib_equations_solve(&equations, DAMPING, b);
  style->fill = (IbColor){ib_clamp01(r[0]), ib_clamp01(g[0]), ib_clamp01(b[0]), 1};
  for (int i = 1; i < UNKNOWNS; i++)
    style->shading.terms[i - 1] = (IbColor){r[i], g[i], b[i], 0};
}

void ib_ink_read_gradient(const GArray *samples, IbStroke *stroke) {
  IbRect bounds = ib_line_bounds(stroke->line, 1);
  IbStyle shaded = stroke->style;
  if (samples->len < MIN_SAMPLES || explains(&stroke->style, bounds, samples, EXPLAINED))
    return;
  fit_gradient(samples, bounds, &shaded);
  if (explains(&shaded, bounds, samples, FITTED))
    stroke->style = shaded;
}

void ib_ink_read_fill_rule(IbInkBuffer *buffer, IbPaintOp op, IbStroke *const *strokes, guint n) {
  g_autofree const IbLine **lines = g_new(const IbLine *, n);
  IbRect bounds = {0};
  guint filled = 0;
  for (guint i = 0; i < n; i++)
    if (ib_style_has_fill(&strokes[i]->style)) {
      lines[filled++] = strokes[i]->line;
      bounds = ib_rect_union(bounds, ib_line_bounds(strokes[i]->line, 1));
    }
  bounds = ib_rect_intersect(bounds, buffer->rect);
  if (ib_rect_is_empty(bounds))
    return;
  g_autoptr(IbCoverage) even_odd = ib_coverage_new(bounds);
  g_autoptr(IbCoverage) nonzero = ib_coverage_new(bounds);
  ib_coverage_fill(even_odd, lines, filled, 1);
  ib_coverage_fill_nonzero(nonzero, lines, filled, 1);

  /* What differs from all that is drawn behind the path must be the path's own paint. */
  int balance = 0;
  for (int y = bounds.y; y < bounds.y + bounds.height; y++)
    for (int x = bounds.x; x < bounds.x + bounds.width; x++) {
      if (*ib_coverage_pixel(nonzero, x, y) - *ib_coverage_pixel(even_odd, x, y) < G_MAXUINT8)
        continue;
      const IbInkPixel *pixel = ib_ink_buffer_pixel(buffer, x, y);
      if (ib_ink_visibility(pixel, ib_outline_op(ib_op_position(op) + n - 1)) ==
          IB_VISIBILITY_CLEAR)
        balance += ib_colors_within(pixel->ink, pixel->drawn, EXPLAINED) ? -1 : 1;
    }
  for (guint i = 0; i < n; i++)
    strokes[i]->style.shading.is_nonzero = balance > 0;
}
