/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/drawing.h"

static void clear_mark(gpointer data) {
  IbMark *mark = data;
  ib_line_free(mark->line);
  g_free(mark->pressure);
}

IbDrawing *ib_drawing_new(void) {
  IbDrawing *drawing = g_new0(IbDrawing, 1);
  drawing->opacity = 1;
  drawing->overlays = g_array_new(FALSE, FALSE, sizeof(IbOverlay));
  drawing->marks = g_array_new(FALSE, FALSE, sizeof(IbMark));
  g_array_set_clear_func(drawing->marks, clear_mark);
  return drawing;
}

void ib_drawing_free(IbDrawing *drawing) {
  g_array_unref(drawing->overlays);
  g_array_unref(drawing->marks);
  g_free(drawing);
}

static int compare_depth(gconstpointer a, gconstpointer b) {
  double first = ((const IbMark *)a)->depth, second = ((const IbMark *)b)->depth;
  return (first > second) - (first < second);
}

void ib_drawing_sort(IbDrawing *drawing) {
  g_array_sort(drawing->marks, compare_depth);
}
