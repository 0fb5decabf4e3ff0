/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/drawing.h"

#include "core/geom/order.h"

static void clear_stroke(gpointer data) {
  IbDrawnStroke *drawn = data;
  ib_line_free(drawn->line);
  g_free(drawn->pressure);
}

static void clear_warp(gpointer warp) {
  g_free(((IbWarp *)warp)->vertices);
}

static void clear_sprite(gpointer sprite) {
  g_free(((IbSprite *)sprite)->guides);
}

IbDrawing *ib_drawing_new(void) {
  IbDrawing *drawing = g_new0(IbDrawing, 1);
  drawing->opacity = 1;

  drawing->held = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  drawing->sprites = g_array_new(FALSE, FALSE, sizeof(IbSprite));
  g_array_set_clear_func(drawing->sprites, clear_sprite);
  drawing->strokes = g_array_new(FALSE, FALSE, sizeof(IbDrawnStroke));
  g_array_set_clear_func(drawing->strokes, clear_stroke);
  drawing->bones = g_array_new(FALSE, FALSE, sizeof(IbBone));
  for (int side = 0; side < 2; side++) {
    drawing->figures[side].warps = g_array_new(FALSE, FALSE, sizeof(IbWarp));
    g_array_set_clear_func(drawing->figures[side].warps, clear_warp);
  }
  return drawing;
}

void ib_drawing_free(IbDrawing *drawing) {
  g_array_unref(drawing->sprites);
  g_array_unref(drawing->strokes);
  g_array_unref(drawing->bones);
  g_ptr_array_unref(drawing->held);
  g_array_unref(drawing->figures[0].warps);
  g_array_unref(drawing->figures[1].warps);
  g_free(drawing);
}

void ib_drawing_hide_strokes(IbDrawing *drawing) {
  drawing->opacity = 1;
  for (guint i = 0; i < drawing->strokes->len; i++)
    ib_drawing_stroke(drawing, i)->hidden = TRUE;
}

static int compare_strokes(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const IbDrawnStroke *)a)->depth, ((const IbDrawnStroke *)b)->depth);
}

static int compare_sprites(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const IbSprite *)a)->depth, ((const IbSprite *)b)->depth);
}

void ib_drawing_sort(IbDrawing *drawing) {
  g_array_sort(drawing->strokes, compare_strokes);
  g_array_sort(drawing->sprites, compare_sprites);
}
