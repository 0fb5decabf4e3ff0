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
  drawing->opacity = drawing->fade = 1;
  drawing->transform = drawing->filter_view = ib_affine_identity();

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
  g_clear_pointer(&drawing->children, g_ptr_array_unref);
  g_clear_pointer(&drawing->mask, ib_drawing_free);
  g_free(drawing);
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
  drawn.style.pen = ib_pen_scaled(&drawn.style.pen, ib_affine_zoom(view));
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
  viewed->opacity = figure->opacity;
  viewed->mask = figure->mask;
  for (guint i = 0; i < figure->warps->len; i++) {
    IbWarp warp = g_array_index(figure->warps, IbWarp, i);
    guint n = warp.textured->mesh->vertices->len;
    warp.vertices = g_memdup2(warp.vertices, n * sizeof *warp.vertices);
    warp.transform = ib_affine_then(warp.transform, view);
    g_array_append_val(viewed->warps, warp);
  }
}

static void view_group(IbAffine view, const IbDrawing *drawing, IbDrawing *viewed) {
  viewed->blend = drawing->blend;
  viewed->passes_through = drawing->passes_through;
  viewed->filters = drawing->filters;
  viewed->filter_view = ib_affine_then(drawing->filter_view, view);
  viewed->mask = drawing->mask ? ib_drawing_viewed(drawing->mask, view) : NULL;
  viewed->inverts_mask = drawing->inverts_mask;
  for (guint i = 0; drawing->children && i < drawing->children->len; i++)
    ib_drawing_add_child(viewed, ib_drawing_viewed(drawing->children->pdata[i], view));
}

IbDrawing *ib_drawing_viewed(const IbDrawing *drawing, IbAffine view) {
  view = ib_affine_then(drawing->transform, view);
  IbDrawing *viewed = ib_drawing_new();
  viewed->opacity = drawing->opacity;
  viewed->fade = drawing->fade;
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
  view_group(view, drawing, viewed);
  return viewed;
}

void ib_drawing_add_child(IbDrawing *drawing, IbDrawing *child) {
  if (!drawing->children)
    drawing->children = g_ptr_array_new_with_free_func((GDestroyNotify)ib_drawing_free);
  g_ptr_array_add(drawing->children, child);
}

gboolean ib_figure_has_blending_warps(const IbFigure *figure) {
  for (guint i = 0; i < figure->warps->len; i++)
    if (g_array_index(figure->warps, IbWarp, i).blend != IB_BLEND_NORMAL)
      return TRUE;
  return FALSE;
}

gboolean ib_drawing_has_blending_parts(const IbDrawing *drawing) {
  gboolean blends = ib_figure_has_blending_warps(&drawing->figures[0]) ||
                    ib_figure_has_blending_warps(&drawing->figures[1]);
  for (guint i = 0; i < drawing->sprites->len; i++)
    blends |= g_array_index(drawing->sprites, IbSprite, i).blend != IB_BLEND_NORMAL;
  for (guint i = 0; drawing->children && i < drawing->children->len; i++)
    blends |= ib_drawing_needs_backdrop(drawing->children->pdata[i]);
  return blends;
}

gboolean ib_drawing_parts_keep_backdrop(const IbDrawing *drawing) {
  gboolean keeps = TRUE;
  for (guint i = 0; i < drawing->sprites->len; i++)
    keeps &= ib_blend_keeps_backdrop(g_array_index(drawing->sprites, IbSprite, i).blend);
  for (const IbFigure *figure = drawing->figures; figure < drawing->figures + 2; figure++)
    for (guint i = 0; i < figure->warps->len; i++)
      keeps &= ib_blend_keeps_backdrop(g_array_index(figure->warps, IbWarp, i).blend);
  for (guint i = 0; drawing->children && i < drawing->children->len; i++) {
    const IbDrawing *child = drawing->children->pdata[i];
    keeps &= child->passes_through ? ib_drawing_parts_keep_backdrop(child)
                                   : ib_blend_keeps_backdrop(child->blend);
  }
  return keeps;
}

gboolean ib_drawing_has_masked_parts(const IbDrawing *drawing) {
  gboolean is_masked = drawing->figures[0].mask || drawing->figures[1].mask;
  for (guint i = 0; i < drawing->sprites->len; i++) {
    const IbSpriteSource *sources = g_array_index(drawing->sprites, IbSprite, i).sources;
    is_masked |= sources[0].mask || sources[1].mask;
  }
  return is_masked;
}

gboolean ib_drawing_needs_backdrop(const IbDrawing *drawing) {
  return drawing->blend != IB_BLEND_NORMAL ||
         (drawing->passes_through && (drawing->filters || ib_drawing_has_blending_parts(drawing)));
}

void ib_drawing_isolate(IbDrawing *drawing) {
  drawing->blend = IB_BLEND_NORMAL;
  if (!drawing->passes_through)
    return;
  for (guint i = 0; i < drawing->sprites->len; i++)
    g_array_index(drawing->sprites, IbSprite, i).blend = IB_BLEND_NORMAL;
  for (IbFigure *figure = drawing->figures; figure < drawing->figures + 2; figure++)
    for (guint i = 0; i < figure->warps->len; i++)
      g_array_index(figure->warps, IbWarp, i).blend = IB_BLEND_NORMAL;
  for (guint i = 0; drawing->children && i < drawing->children->len; i++)
    ib_drawing_isolate(drawing->children->pdata[i]);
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
