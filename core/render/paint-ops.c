/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/paint-ops.h"

#include "core/geom/swell.h"

/* The most that colours, opacities and pixels of softness differ by in one paint. The pieces of a
 * stroke are measured apart, so theirs are never quite equal. */
#define SAME_PAINT 0.02f

static void clear_op(gpointer data) {
  IbPaintOp *op = data;
  g_clear_pointer(&op->lines, g_ptr_array_unref);
  g_clear_pointer(&op->dashes, g_ptr_array_unref);
  g_clear_pointer(&op->in_front, g_ptr_array_unref);
}

static IbPaintOp op_for(const IbDrawnStroke *drawn, IbColor color) {
  return (IbPaintOp){.drawn = drawn,
                     .color = {color.r / color.a, color.g / color.a, color.b / color.a, 1},
                     .opacity = color.a * drawn->opacity};
}

static void add_dash(IbPaintOp *op, IbDash dash, const IbMeasure *measure) {
  g_autofree float *pressure = NULL;
  g_autoptr(IbLine) line = ib_dash_line(dash, measure, op->drawn->pressure, &pressure);
  g_ptr_array_add(op->dashes, pressure
                                  ? ib_line_swell(line, op->pen.width / 2, pressure, op->pen.cap)
                                  : g_steal_pointer(&line));
}

/* Adds one operation for the dashes of full width, and one for each thinner dash. */
static void add_dashes(GArray *ops, IbPaintOp op, const IbMeasure *measure) {
  const IbDashBreaks *breaks = &op.drawn->dash_breaks;
  g_autoptr(GArray) dashes = ib_dashes_cut(&op.pen, measure, breaks);
  gboolean is_regular = breaks->seams[0].shift == 0 && breaks->seams[1].shift == 0;
  op.dashes = g_ptr_array_new_with_free_func((GDestroyNotify)ib_line_free);
  for (guint i = 0; i < dashes->len; i++) {
    IbDash dash = g_array_index(dashes, IbDash, i);
    is_regular &= dash.scale == 1;
    if (dash.scale == 1) {
      add_dash(&op, dash, measure);
      continue;
    }
    IbPaintOp thinner = op;
    thinner.pen.width *= dash.scale;
    thinner.pen.dashes = (IbDashes){0};
    thinner.dashes = g_ptr_array_new_with_free_func((GDestroyNotify)ib_line_free);
    add_dash(&thinner, dash, measure);
    g_array_append_val(ops, thinner);
  }
  if (!is_regular || op.drawn->pressure)
    op.pen.dashes = (IbDashes){0};
  g_array_append_val(ops, op);
}

/* Adds the outline at `scale` times its pen's width. */
static void add_outline(GArray *ops, const IbDrawnStroke *drawn, float scale, gboolean is_hard) {
  if (drawn->hidden || !ib_style_has_outline(&drawn->style) || scale <= 0)
    return;
  IbPaintOp op = op_for(drawn, drawn->style.color);
  op.pen = drawn->style.pen;
  op.pen.width *= scale;
  IbPen widest = op.pen;
  for (guint i = 0; drawn->pressure && i < drawn->line->n; i++)
    widest.width = MAX(widest.width, op.pen.width * drawn->pressure[i]);
  op.softness = widest.softness;
  op.bounds = ib_line_bounds(drawn->line, ib_pen_reach(&widest));
  g_autoptr(IbMeasure) measure = op.pen.dashes.n > 0 ? ib_measure_new(drawn->line) : NULL;
  if (measure && ib_dashes_can_cut(&op.pen, measure->length)) {
    add_dashes(ops, op, measure);
    return;
  }
  op.opacity *= is_hard ? 1 : ib_dashes_tone(&op.pen);
  op.pen.dashes = (IbDashes){0};
  g_array_append_val(ops, op);
}

/* `shapes` maps each shape to its operation's index plus 1. A shape takes the colour of its
 * outermost line. */
static void add_fill(GArray *ops, GHashTable *shapes, const IbDrawnStroke *drawn) {
  IbPaintOp own = op_for(drawn, drawn->style.fill);
  own.shading = &drawn->style.shading;
  IbRect bounds = ib_line_bounds(drawn->line, 1);
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(shapes, drawn->shape));
  if (number == 0) {
    own.lines = g_ptr_array_new();
    g_array_append_val(ops, own);
    number = ops->len;
    g_hash_table_insert(shapes, (gpointer)drawn->shape, GUINT_TO_POINTER(number));
  }
  IbPaintOp *op = &g_array_index(ops, IbPaintOp, number - 1);
  if (ib_rect_covers(bounds, op->bounds)) {
    op->color = own.color;
    op->opacity = own.opacity;
    op->shading = own.shading;
  }
  op->bounds = ib_rect_union(op->bounds, bounds);
  g_ptr_array_add(op->lines, drawn->line);
}

static gboolean is_one_coat(const IbPaintOp *a, const IbPaintOp *b) {
  return !ib_rect_is_empty(ib_rect_intersect(a->bounds, b->bounds)) &&
         fabsf(a->opacity - b->opacity) < SAME_PAINT &&
         fabsf(a->softness - b->softness) < SAME_PAINT &&
         ib_color_distance(a->color, b->color) < SAME_PAINT;
}

/* Sets `in_front`. Opaque paint looks the same in two coats, so it is not searched. */
static void find_overlaps(GArray *ops) {
  g_autoptr(GHashTable) shapes =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < ops->len; i++) {
    IbPaintOp *op = &g_array_index(ops, IbPaintOp, i);
    if (op->lines || op->opacity >= 1)
      continue;
    GPtrArray *earlier = g_hash_table_lookup(shapes, op->drawn->shape);
    if (!earlier)
      g_hash_table_insert(shapes, (gpointer)op->drawn->shape, earlier = g_ptr_array_new());
    for (guint j = 0; j < earlier->len; j++) {
      IbPaintOp *behind = earlier->pdata[j];
      if (!is_one_coat(behind, op))
        continue;
      if (!behind->in_front)
        behind->in_front = g_ptr_array_new();
      g_ptr_array_add(behind->in_front, op);
    }
    g_ptr_array_add(earlier, op);
  }
}

/* How far the fill lies over the outline. A wider line is drawn under it and a thinner one over it,
 * so that together they show as wide as the pen. */
static float share_under_fill(const IbDrawnStroke *drawn) {
  return ib_style_has_fill(&drawn->style) ? drawn->style.shading.over_outline : 0;
}

GArray *ib_paint_ops_list(const IbDrawing *drawing) {
  GArray *ops = g_array_new(FALSE, FALSE, sizeof(IbPaintOp));
  g_array_set_clear_func(ops, clear_op);
  g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
  const IbDrawnStroke *strokes = (IbDrawnStroke *)drawing->strokes->data;

  for (guint first = 0, end = 0; first < drawing->strokes->len; first = end) {
    while (end < drawing->strokes->len && strokes[end].path == strokes[first].path)
      end++;
    for (guint i = first; i < end; i++)
      if (share_under_fill(&strokes[i]) > 0)
        add_outline(ops, &strokes[i], 1 + share_under_fill(&strokes[i]), drawing->is_pixel_art);
    for (guint i = first; i < end; i++)
      if (!strokes[i].hidden && ib_style_has_fill(&strokes[i].style))
        add_fill(ops, shapes, &strokes[i]);
    for (guint i = first; i < end; i++)
      add_outline(ops, &strokes[i], 1 - share_under_fill(&strokes[i]), drawing->is_pixel_art);
  }
  for (guint i = 0; i < ops->len; i++)
    g_array_index(ops, IbPaintOp, i).is_hard = drawing->is_pixel_art;
  find_overlaps(ops);
  return ops;
}
