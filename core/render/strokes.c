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

static gboolean has_gradient(const IbPaintOp *op) {
  return op->shading && ib_shading_has_gradient(op->shading);
}

static gboolean can_share_mask(const IbPaintOp *a, const IbPaintOp *b) {
  return a == b || (ib_color_miss2(a->color, b->color) < 1e-12f && a->softness == b->softness &&
                    !a->in_front && !b->in_front && !has_gradient(a) && !has_gradient(b));
}

/* Consecutive operations with the same paint share a coverage mask, if its area is at most twice
 * the sum of theirs. Returns how many do, and sets the mask's bounds. */
static guint batch(const IbPaintOp *ops, guint n, IbRect visible, IbRect *bounds) {
  gsize apart = 0;
  IbRect together = *bounds = (IbRect){0};
  guint count = 0;
  for (guint i = 0; i < MIN(n, count + LOOKAHEAD) && can_share_mask(&ops[0], &ops[i]); i++) {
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

static void cover(IbCoverage *coverage, const IbPaintOp *op, float opacity) {
  const GPtrArray *list = op->lines ? op->lines : op->dashes;
  const IbLine *whole = op->drawn->line;
  const IbLine *const *lines = list ? (const IbLine *const *)list->pdata : &whole;
  guint n = list ? list->len : 1;
  if (op->lines && !op->shading->is_nonzero)
    ib_coverage_fill(coverage, lines, n, opacity);
  else if (op->lines || (op->drawn->pressure && op->dashes))
    ib_coverage_fill_nonzero(coverage, lines, n, opacity);
  else if (op->drawn->pressure)
    ib_coverage_stroke(coverage, whole, &op->pen, op->drawn->pressure, opacity);
  else if (!op->is_hard && ib_pen_is_thin(&op->pen))
    ib_coverage_thin_lines(coverage, lines, n, op->pen.width, opacity);
  else
    ib_coverage_stroke_lines(coverage, lines, n, &op->pen, opacity);
}

static IbCoverage *new_coverage(IbRect rect, const IbPaintOp *op) {
  IbCoverage *coverage = ib_coverage_new(rect);
  if (op->is_hard)
    ib_coverage_harden(coverage);
  return coverage;
}

/* Returns the blurred coverage of the outlines in front of `op`, and of itself too if `with_own`,
 * all as if they were opaque. */
static IbCoverage *cover_overlap(IbRect rect, const IbPaintOp *op, gboolean with_own) {
  IbCoverage *coverage = new_coverage(rect, op);
  for (guint i = 0; i < op->in_front->len; i++)
    cover(coverage, op->in_front->pdata[i], 1);
  if (with_own)
    cover(coverage, op, 1);
  ib_coverage_blur(coverage, op->softness);
  return coverage;
}

/* Covers an outline just so much that, once those in front are painted over it, their union has one
 * coat. It keeps its own place in the stack, since other strokes may lie between them. */
static IbCoverage *cover_behind(IbRect rect, const IbPaintOp *op) {
  g_autoptr(IbCoverage) front = cover_overlap(rect, op, FALSE);
  IbCoverage *all = cover_overlap(rect, op, TRUE);
  for (gsize i = 0; i < (gsize)rect.height * all->stride; i++) {
    float missing = op->opacity * MAX(all->data[i] - front->data[i], 0);
    all->data[i] =
        missing > 0 ? (guint8)(255 * missing / (255 - op->opacity * front->data[i]) + 0.499f) : 0;
  }
  return all;
}

static IbCoverage *cover_batch(IbRect rect, const IbPaintOp *ops, guint n) {
  IbCoverage *coverage = new_coverage(rect, ops);
  for (guint i = 0; i < n; i++)
    cover(coverage, &ops[i], ops[i].opacity);
  ib_coverage_blur(coverage, ops->softness);
  return coverage;
}

static int blur_reach(const IbPaintOp *op) {
  return (int)ceilf(3 * op->softness);
}

static void paint_gradient(IbCanvas *canvas, const IbCoverage *coverage, const IbPaintOp *op) {
  IbRect rect = ib_rect_intersect(coverage->rect, canvas->rect);
  for (int y = rect.y; !ib_rect_is_empty(rect) && y < rect.y + rect.height; y++) {
    const guint8 *cover = ib_coverage_pixel(coverage, rect.x, y);
    IbColor *pixels = ib_canvas_touch(canvas, rect.x, y, rect.width);
    for (int i = 0; i < rect.width; i++)
      if (cover[i]) {
        IbColor color = ib_shading_color(op->shading, op->color, op->bounds, rect.x + i, y);
        pixels[i] = ib_color_over(ib_color_scale(color, cover[i] * (1 / 255.0f)), pixels[i]);
      }
  }
}

/* Paints `piece` from a mask that is larger by the blur's reach, but within `bounds`. */
static void paint_piece(const IbPaintOp *ops, guint n, IbRect piece, IbRect bounds,
                        IbCanvas *canvas) {
  IbRect rect = ib_rect_intersect(ib_rect_grow(piece, blur_reach(ops)), bounds);
  g_autoptr(IbCoverage) coverage =
      ops->in_front ? cover_behind(rect, ops) : cover_batch(rect, ops, n);
  IbCoverage inner = {.rect = piece,
                      .stride = coverage->stride,
                      .data = ib_coverage_pixel(coverage, piece.x, piece.y)};
  if (has_gradient(ops))
    paint_gradient(canvas, &inner, ops);
  else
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
