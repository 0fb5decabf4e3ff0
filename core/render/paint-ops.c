/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/paint-ops.h"

static void clear_op(gpointer op) {
  g_clear_pointer(&((IbPaintOp *)op)->lines, g_ptr_array_unref);
}

static IbPaintOp op_for(const IbDrawnStroke *drawn, IbColor color) {
  return (IbPaintOp){.drawn = drawn,
                     .color = {color.r / color.a, color.g / color.a, color.b / color.a, 1},
                     .opacity = color.a * drawn->opacity};
}

static void add_outline(GArray *ops, const IbDrawnStroke *drawn) {
  IbPaintOp op = op_for(drawn, drawn->style.color);
  IbPen widest = drawn->style.pen;
  for (guint i = 0; drawn->pressure && i < drawn->line->n; i++)
    widest.width = MAX(widest.width, drawn->style.pen.width * drawn->pressure[i]);
  op.softness = widest.softness;
  op.bounds = ib_line_bounds(drawn->line, ib_pen_reach(&widest));
  g_array_append_val(ops, op);
}

/* `shapes` maps each shape to its operation's index plus 1. A shape takes the colour of its
 * outermost line. */
static void add_fill(GArray *ops, GHashTable *shapes, const IbDrawnStroke *drawn) {
  IbPaintOp own = op_for(drawn, drawn->style.fill);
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
  }
  op->bounds = ib_rect_union(op->bounds, bounds);
  g_ptr_array_add(op->lines, drawn->line);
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
      if (!strokes[i].hidden && ib_style_has_fill(&strokes[i].style))
        add_fill(ops, shapes, &strokes[i]);
    for (guint i = first; i < end; i++)
      if (!strokes[i].hidden && ib_style_has_outline(&strokes[i].style))
        add_outline(ops, &strokes[i]);
  }
  for (guint i = 0; i < ops->len; i++)
    g_array_index(ops, IbPaintOp, i).is_hard = drawing->is_pixel_art;
  return ops;
}
