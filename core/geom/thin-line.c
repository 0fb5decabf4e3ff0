/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/thin-line.h"

#include "core/geom/curve.h"

/* The range of widths in pixels. Distance overestimates the coverage of a thinner line, and a
 * thicker one is mostly interior, which cairo fills cheaply. */
#define MIN_WIDTH 1
#define MAX_WIDTH 8

typedef struct {
  gsize first;
  int n;
} Span;

/* A line is first drawn into the scratch buffer, keeping the maximum at each pixel, so that it is
 * no darker where it overlaps itself. */
typedef struct {
  const IbCoverage *coverage;
  float reach;
  GArray *spans; /* Span: the parts of the scratch buffer that were written */
} Rasterizer;

gboolean ib_pen_is_thin(const IbPen *pen) {
  return pen->cap == IB_CAP_ROUND && pen->join == IB_JOIN_ROUND && pen->width >= MIN_WIDTH &&
         pen->width <= MAX_WIDTH;
}

/* Narrows the range from `first` to before `end` to the pixels whose centres lie between `low` and
 * `high`. */
static void clip_range(float low, float high, int *first, int *end) {
  int from = *first, to = *end;
  *first = (int)ceilf(CLAMP(low - 0.5f, from, to));
  *end = (int)floorf(CLAMP(high + 0.5f, from, to));
}

static void rasterize_row(Rasterizer *rasterizer, IbPoint a, IbPoint edge, int y) {
  float down = y + 0.5f - a.y, reach = rasterizer->reach, ends[] = {0, edge.x};
  for (int side = 0; side < 2 && fabsf(edge.y) > 1e-3f; side++)
    ends[side] = edge.x * ib_clamp01((down + (side ? reach : -reach)) / edge.y);
  IbRect rect = rasterizer->coverage->rect;
  int first = rect.x, end = rect.x + rect.width;
  clip_range(a.x + MIN(ends[0], ends[1]) - reach, a.x + MAX(ends[0], ends[1]) + reach, &first,
             &end);
  if (first >= end)
    return;

  Span span = {ib_coverage_pixel(rasterizer->coverage, first, y) - rasterizer->coverage->data,
               end - first};
  guint8 *own = rasterizer->coverage->scratch + span.first;
  float inverse_length2 = 1 / MAX(ib_dot(edge, edge), 1e-12f);
  for (int i = 0; i < span.n; i++) {
    float across = first + i + 0.5f - a.x,
          along = ib_clamp01((across * edge.x + down * edge.y) * inverse_length2),
          off_x = across - along * edge.x, off_y = down - along * edge.y;
    guint8 cover = (guint8)(255 * ib_clamp01(reach - sqrtf(off_x * off_x + off_y * off_y)) + 0.5f);
    own[i] = MAX(own[i], cover);
  }
  g_array_append_val(rasterizer->spans, span);
}

static void rasterize_line(Rasterizer *rasterizer, const IbLine *line) {
  IbRect rect = rasterizer->coverage->rect;
  g_autoptr(IbLine) simplified = ib_line_simplify(line, IB_FLATNESS);
  for (guint i = 0; i < MAX(ib_line_edges(simplified), 1); i++) {
    IbPoint a = simplified->points[i], b = ib_line_point(simplified, i + 1);
    int first = rect.y, end = rect.y + rect.height;
    clip_range(MIN(a.y, b.y) - rasterizer->reach, MAX(a.y, b.y) + rasterizer->reach, &first, &end);
    for (int y = first; y < end; y++)
      rasterize_row(rasterizer, a, ib_sub(b, a), y);
  }
}

void ib_coverage_thin_lines(IbCoverage *coverage, const IbLine *const *lines, guint n, float width,
                            float opacity) {
  if (!coverage->scratch)
    coverage->scratch = g_malloc0_n(coverage->rect.height, coverage->stride);
  g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
  Rasterizer rasterizer = {coverage, (width + 1) / 2, spans};
  for (guint i = 0; i < n; i++)
    rasterize_line(&rasterizer, lines[i]);

  for (const Span *span = (Span *)spans->data; span < (Span *)spans->data + spans->len; span++) {
    guint8 *own = coverage->scratch + span->first, *all = coverage->data + span->first;
    for (int i = 0; i < span->n; i++) {
      all[i] += (guint8)(own[i] * opacity * (255 - all[i]) * (1 / 255.0f) + 0.499f);
      own[i] = 0;
    }
  }
}
