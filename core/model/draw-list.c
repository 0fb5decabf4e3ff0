/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/draw-list.h"

IbDrawList *ib_draw_list_new(void) {
  IbDrawList *list = g_new(IbDrawList, 1);
  *list = (IbDrawList){ib_affine_identity(),
                       .drawings = g_ptr_array_new_with_free_func((GDestroyNotify)ib_drawing_free)};
  return list;
}

void ib_draw_list_free(IbDrawList *list) {
  g_ptr_array_unref(list->drawings);
  g_free(list);
}

IbDrawing *ib_draw_list_find(const IbDrawList *list, int track) {
  for (guint i = 0; i < list->drawings->len; i++)
    if (ib_draw_list_drawing(list, i)->track == track)
      return ib_draw_list_drawing(list, i);
  return NULL;
}

IbDrawList *ib_draw_list_viewed(const IbDrawList *list, IbAffine view) {
  IbDrawList *viewed = ib_draw_list_new();
  for (guint i = 0; i < list->drawings->len; i++)
    g_ptr_array_add(viewed->drawings, ib_drawing_viewed(ib_draw_list_drawing(list, i), view));
  return viewed;
}
