/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/draw-list.h"

#include "core/model/limits.h"

IbDrawList *ib_draw_list_new(void) {
  IbDrawList *list = g_new(IbDrawList, 1);
  *list = (IbDrawList){ib_affine_identity(),
                       g_ptr_array_new_with_free_func((GDestroyNotify)ib_drawing_free)};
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

gboolean ib_view_is_camera(IbAffine view) {
  return ib_affine_distance(view, ib_affine_identity(), (IbRect){0, 0, 1000, 1000}) > 0.01f;
}

static IbPoint *view_points(IbAffine view, const IbPoint *points, guint n, IbPoint *viewed) {
  for (guint i = 0; i < n; i++)
    viewed[i] = ib_affine_apply(view, points[i]);
  return viewed;
}

static IbDrawnStroke view_stroke(IbAffine view, IbDrawnStroke drawn) {
  const IbLine *line = drawn.line;
  drawn.line = ib_line_new(NULL, line->n, line->closed);
  view_points(view, line->points, line->n, drawn.line->points);
  drawn.pressure = g_memdup2(drawn.pressure, line->n * sizeof *drawn.pressure);
  drawn.style.pen.width *= ib_affine_zoom(view);
  drawn.style.pen.dashes = ib_dashes_scale(&drawn.style.pen.dashes, ib_affine_zoom(view));
  drawn.style.pen.softness = MIN(drawn.style.pen.softness * ib_affine_zoom(view), IB_MAX_SOFTNESS);
  return drawn;
}

static IbSprite view_sprite(IbAffine view, IbSprite sprite) {
  for (int side = 0; side < 2; side++)
    sprite.sources[side].transform = ib_affine_then(sprite.sources[side].transform, view);
  sprite.guides =
      view_points(view, sprite.guides, sprite.n_guides, g_new(IbPoint, sprite.n_guides));
  return sprite;
}

static void view_figure(IbAffine view, const IbFigure *figure, IbFigure *viewed) {
  *viewed = (IbFigure){viewed->warps, figure->opacity, figure->passes_through};
  for (guint i = 0; i < figure->warps->len; i++) {
    IbWarp warp = g_array_index(figure->warps, IbWarp, i);
    guint n = warp.textured->mesh->vertices->len;
    warp.vertices = view_points(view, warp.vertices, n, g_new(IbPoint, n));
    g_array_append_val(viewed->warps, warp);
  }
}

static IbDrawing *view_drawing(IbAffine view, const IbDrawing *drawing) {
  IbDrawing *viewed = ib_drawing_new();
  viewed->opacity = drawing->opacity;
  viewed->blend = drawing->blend;
  viewed->track = drawing->track;
  viewed->is_pixel_art = drawing->is_pixel_art;
  for (guint i = 0; i < drawing->sprites->len; i++) {
    IbSprite sprite = view_sprite(view, g_array_index(drawing->sprites, IbSprite, i));
    g_array_append_val(viewed->sprites, sprite);
  }
  for (int side = 0; side < 2; side++)
    view_figure(view, &drawing->figures[side], &viewed->figures[side]);
  for (guint i = 0; i < drawing->strokes->len; i++) {
    IbDrawnStroke drawn = view_stroke(view, *ib_drawing_stroke(drawing, i));
    g_array_append_val(viewed->strokes, drawn);
  }
  return viewed;
}

IbDrawList *ib_draw_list_viewed(const IbDrawList *list, IbAffine view) {
  IbDrawList *viewed = ib_draw_list_new();
  for (guint i = 0; i < list->drawings->len; i++)
    g_ptr_array_add(viewed->drawings, view_drawing(view, ib_draw_list_drawing(list, i)));
  return viewed;
}
