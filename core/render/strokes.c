/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/strokes.h"

#include "core/geom/blur.h"
#include "core/geom/thin-line.h"
#include "core/render/paint-ops.h"

/* Pixels. A canvas may be larger than a mask can be; this leaves room for any blur. */
#define PIECE_SIDE (IB_COVERAGE_SIDE / 2)

/* Coats that are looked at past the last that pays to share a mask: two that lie far apart do not,
 * but a hundred that are scattered over the canvas do. */
#define LOOKAHEAD 128

static gboolean same_ink(const IbPaintOp *a, const IbPaintOp *b) {
  return ib_color_miss2(a->color, b->color) < 1e-12f && a->softness == b->softness;
}

/* Neighbours in one ink share a mask, as long as that is less to scan than a mask each. Returns
 * how many do, and the mask's bounds. */
static guint batch(const IbPaintOp *coats, guint n, IbRect visible, IbRect *bounds) {
  gsize apart = 0;
  IbRect together = *bounds = (IbRect){0};
  guint count = 0;
  for (guint i = 0; i < MIN(n, count + LOOKAHEAD) && same_ink(&coats[0], &coats[i]); i++) {
    IbRect own = ib_rect_intersect(coats[i].bounds, visible);
    together = ib_rect_union(together, own);
    apart += ib_rect_area(own);
    if (ib_rect_area(together) <= 2 * apart) {
      *bounds = together;
      count = i + 1;
    }
  }
  return count;
}

static void cover(IbCoverage *coverage, const IbPaintOp *coat) {
  if (coat->lines)
    ib_coverage_fill(coverage, (const IbLine *const *)coat->lines->pdata, coat->lines->len,
                     coat->opacity);
  else if (!coat->is_hard && !coat->drawn->pressure && ib_pen_is_thin(&coat->drawn->style.pen))
    ib_coverage_thin_line(coverage, coat->drawn->line, coat->drawn->style.pen.width, coat->opacity);
  else
    ib_coverage_stroke(coverage, coat->drawn->line, &coat->drawn->style.pen, coat->drawn->pressure,
                       coat->opacity);
}

static int blur_reach(const IbPaintOp *coat) {
  return (int)ceilf(3 * coat->softness);
}

/* Paints `piece` from a mask that is larger by what a blur draws in, but within `bounds`. */
static void paint_piece(const IbPaintOp *coats, guint n, IbRect piece, IbRect bounds,
                        IbCanvas *canvas) {
  g_autoptr(IbCoverage) coverage =
      ib_coverage_new(ib_rect_intersect(ib_rect_grow(piece, blur_reach(coats)), bounds));
  if (coats->is_hard)
    ib_coverage_harden(coverage);
  for (guint i = 0; i < n; i++)
    cover(coverage, &coats[i]);
  ib_coverage_blur(coverage, coats->softness);
  IbCoverage inner = {.rect = piece,
                      .stride = coverage->stride,
                      .data = ib_coverage_pixel(coverage, piece.x, piece.y)};
  ib_canvas_paint(canvas, &inner, coats->color);
}

static void paint_batch(const IbPaintOp *coats, guint n, IbRect bounds, IbCanvas *canvas) {
  for (int y = bounds.y; y < bounds.y + bounds.height; y += PIECE_SIDE)
    for (int x = bounds.x; x < bounds.x + bounds.width; x += PIECE_SIDE)
      paint_piece(coats, n, ib_rect_intersect((IbRect){x, y, PIECE_SIDE, PIECE_SIDE}, bounds),
                  bounds, canvas);
}

void ib_render_strokes(const IbDrawing *drawing, IbCanvas *canvas) {
  g_autoptr(GArray) list = ib_paint_ops_list(drawing);
  for (guint first = 0, n; first < list->len; first += n) {
    const IbPaintOp *coats = &g_array_index(list, IbPaintOp, first);
    /* A blur draws in what lies just off the canvas. */
    IbRect bounds, visible = ib_rect_grow(canvas->rect, blur_reach(coats));
    n = batch(coats, list->len - first, visible, &bounds);
    paint_batch(coats, n, bounds, canvas);
  }
}
