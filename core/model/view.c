/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/view.h"

#include "core/model/limits.h"

static IbPoint *view_points(IbAffine view, const IbPoint *points, guint n, IbPoint *viewed) {
  for (guint i = 0; i < n; i++)
    viewed[i] = ib_affine_apply(view, points[i]);
  return viewed;
}

static IbDrawnStroke view_drawn(IbAffine view, IbDrawnStroke drawn) {
  const IbLine *line = drawn.line;
  drawn.line = ib_line_new(NULL, line->n, line->closed);
  view_points(view, line->points, line->n, drawn.line->points);
  drawn.pressure = g_memdup2(drawn.pressure, line->n * sizeof *drawn.pressure);
  drawn.style.pen.width *= ib_affine_zoom(view);
  drawn.style.pen.softness = MIN(drawn.style.pen.softness * ib_affine_zoom(view), IB_MAX_SOFTNESS);
  return drawn;
}

static IbSprite view_sprite(IbAffine view, IbSprite sprite) {
  for (int side = 0; side < 2; side++)
    sprite.sources[side].place = ib_affine_then(sprite.sources[side].place, view);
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

IbDrawing *ib_drawing_viewed(const IbDrawing *drawing) {
  IbAffine view = drawing->view;
  IbDrawing *viewed = ib_drawing_new();
  viewed->opacity = drawing->opacity;
  viewed->blend = drawing->blend;
  viewed->depth = drawing->depth;
  viewed->is_pixel_art = drawing->is_pixel_art;
  for (guint i = 0; i < drawing->sprites->len; i++) {
    IbSprite sprite = view_sprite(view, g_array_index(drawing->sprites, IbSprite, i));
    g_array_append_val(viewed->sprites, sprite);
  }
  for (int side = 0; side < 2; side++)
    view_figure(view, &drawing->figures[side], &viewed->figures[side]);
  for (guint i = 0; i < drawing->strokes->len; i++) {
    IbDrawnStroke drawn = view_drawn(view, *ib_drawing_stroke(drawing, i));
    g_array_append_val(viewed->strokes, drawn);
  }
  return viewed;
}
