/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/layered-drawing.h"

static void clear_layer(gpointer data) {
  IbDrawingLayer *layer = data;
  for (int side = 0; side < 2; side++) {
    ib_pixels_unref(layer->pictures[side]);
    ib_pixels_unref(layer->backings[side]);
    g_clear_pointer(&layer->raw_edges[side], g_array_unref);
  }
}

IbLayeredDrawing *ib_layered_drawing_new(GArray *articulation, const guint *ranks, float size) {
  IbLayeredDrawing *drawing = g_new(IbLayeredDrawing, 1);
  *drawing = (IbLayeredDrawing){g_array_new(FALSE, TRUE, sizeof(IbDrawingLayer)), articulation,
                                .size = size};
  g_array_set_clear_func(drawing->layers, clear_layer);
  g_array_set_size(drawing->layers, articulation->len);
  for (guint part = 0; part < articulation->len; part++)
    ib_drawing_layer(drawing, ranks[part])->part = part;
  return drawing;
}

void ib_layered_drawing_free(IbLayeredDrawing *drawing) {
  g_array_unref(drawing->layers);
  g_array_unref(drawing->articulation);
  g_free(drawing);
}
