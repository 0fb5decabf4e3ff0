/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/strokes.h"

#include "core/geom/blur.h"
#include "core/geom/thin-line.h"
#include "core/render/paint-ops.h"

/* The side in pixels of the pieces that are painted. A canvas may be larger than the largest mask,
 * and half that size leaves room for any blur. */
#define PIECE_SIDE (IB_COVERAGE_SIDE / 2)

/* How many more operations to try after a batch stops being worthwhile. Two that lie far apart are
 * not worth one mask, but a hundred that are scattered over the canvas are. */
#define LOOKAHEAD 128

static gboolean same_paint(const IbPaintOp *a, const IbPaintOp *b) {
  return ib_color_miss2(a->color, b->color) < 1e-12f && a->softness == b->softness;
}

/* Consecutive operations with the same paint share a coverage mask, if its area is at most twice
 * the sum of theirs. Returns how many do, and sets the mask's bounds. */
static guint batch(const IbPaintOp *ops, guint n, IbRect visible, IbRect *bounds) {
  gsize apart = 0;
  IbRect together = *bounds = (IbRect){0};
  guint count = 0;
  for (guint i = 0; i < MIN(n, count + LOOKAHEAD) && same_paint(&ops[0], &ops[i]); i++) {
    IbRect own = ib_rect_intersect(ops[i].bounds, visible);
    together = ib_rect_union(together, own);
    apart += ib_rect_area(own);
    if (ib_rect_area(together) <= 2 * apart) {
      *bounds = together;
      count = i + 1;
    }
  }
  return count;
}

static void cover(IbCoverage *coverage, const IbPaintOp *op) {
  if (op->lines)
    ib_coverage_fill(coverage, (const IbLine *const *)op->lines->pdata, op->lines->len,
                     op->opacity);
  else if (!op->is_hard && !op->drawn->pressure && ib_pen_is_thin(&op->drawn->style.pen))
    ib_coverage_thin_line(coverage, op->drawn->line, op->drawn->style.pen.width, op->opacity);
  else
    ib_coverage_stroke(coverage, op->drawn->line, &op->drawn->style.pen, op->drawn->pressure,
                       op->opacity);
}

static int blur_reach(const IbPaintOp *op) {
  return (int)ceilf(3 * op->softness);
}

/* Paints `piece` from a mask that is larger by the blur's reach, but within `bounds`. */
static void paint_piece(const IbPaintOp *ops, guint n, IbRect piece, IbRect bounds,
                        IbCanvas *canvas) {
  g_autoptr(IbCoverage) coverage =
      ib_coverage_new(ib_rect_intersect(ib_rect_grow(piece, blur_reach(ops)), bounds));
  if (ops->is_hard)
    ib_coverage_harden(coverage);
  for (guint i = 0; i < n; i++)
    cover(coverage, &ops[i]);
  ib_coverage_blur(coverage, ops->softness);
  IbCoverage inner = {.rect = piece,
                      .stride = coverage->stride,
                      .data = ib_coverage_pixel(coverage, piece.x, piece.y)};
  ib_canvas_paint(canvas, &inner, ops->color);
}

static void paint_batch(const IbPaintOp *ops, guint n, IbRect bounds, IbCanvas *canvas) {
  for (int y = bounds.y; y < bounds.y + bounds.height; y += PIECE_SIDE)
    for (int x = bounds.x; x < bounds.x + bounds.width; x += PIECE_SIDE)
      paint_piece(ops, n, ib_rect_intersect((IbRect){x, y, PIECE_SIDE, PIECE_SIDE}, bounds), bounds,
                  canvas);
}

void ib_render_strokes(const IbDrawing *drawing, IbCanvas *canvas) {
  g_autoptr(GArray) list = ib_paint_ops_list(drawing);
  for (guint first = 0, n; first < list->len; first += n) {
    const IbPaintOp *ops = &g_array_index(list, IbPaintOp, first);
    /* Strokes just off the canvas can be blurred onto it. */
    IbRect bounds, visible = ib_rect_grow(canvas->rect, blur_reach(ops));
    n = batch(ops, list->len - first, visible, &bounds);
    paint_batch(ops, n, bounds, canvas);
  }
}
