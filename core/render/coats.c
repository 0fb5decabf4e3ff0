/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/coats.h"

static void clear_coat(gpointer coat) {
  g_clear_pointer(&((IbCoat *)coat)->lines, g_ptr_array_unref);
}

static IbCoat coat_for(const IbMark *mark, IbColor color) {
  return (IbCoat){.mark = mark,
                  .color = {color.r / color.a, color.g / color.a, color.b / color.a, 1},
                  .opacity = color.a * mark->opacity};
}

static void add_outline(GArray *coats, const IbMark *mark) {
  IbCoat coat = coat_for(mark, mark->style.color);
  IbPen widest = mark->style.pen;
  for (guint i = 0; mark->pressure && i < mark->line->n; i++)
    widest.width = MAX(widest.width, mark->style.pen.width * mark->pressure[i]);
  coat.softness = widest.softness;
  coat.bounds = ib_line_bounds(mark->line, ib_pen_reach(&widest));
  g_array_append_val(coats, coat);
}

/* `shapes` gives each shape's coat, counted from 1. Its largest line decides its colour. */
static void add_fill(GArray *coats, GHashTable *shapes, const IbMark *mark) {
  IbCoat own = coat_for(mark, mark->style.fill);
  IbRect bounds = ib_line_bounds(mark->line, 1);
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(shapes, mark->shape));
  if (number == 0) {
    own.lines = g_ptr_array_new();
    g_array_append_val(coats, own);
    number = coats->len;
    g_hash_table_insert(shapes, (gpointer)mark->shape, GUINT_TO_POINTER(number));
  }
  IbCoat *coat = &g_array_index(coats, IbCoat, number - 1);
  if (ib_rect_covers(bounds, coat->bounds)) {
    coat->color = own.color;
    coat->opacity = own.opacity;
  }
  coat->bounds = ib_rect_union(coat->bounds, bounds);
  g_ptr_array_add(coat->lines, mark->line);
}

GArray *ib_coats_list(const IbDrawing *drawing) {
  GArray *coats = g_array_new(FALSE, FALSE, sizeof(IbCoat));
  g_array_set_clear_func(coats, clear_coat);
  g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
  const IbMark *marks = (IbMark *)drawing->marks->data;

  for (guint first = 0, end = 0; first < drawing->marks->len; first = end) {
    while (end < drawing->marks->len && marks[end].path == marks[first].path)
      end++;
    for (guint i = first; i < end; i++)
      if (!marks[i].hidden && ib_style_has_fill(&marks[i].style))
        add_fill(coats, shapes, &marks[i]);
    for (guint i = first; i < end; i++)
      if (!marks[i].hidden && ib_style_has_outline(&marks[i].style))
        add_outline(coats, &marks[i]);
  }
  for (guint i = 0; i < coats->len; i++)
    g_array_index(coats, IbCoat, i).is_hard = drawing->is_pixel_art;
  return coats;
}
