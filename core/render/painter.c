/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/painter.h"

#include "core/render/sprite.h"
#include "core/render/strokes.h"
#include "core/render/warp.h"

struct IbPainter {
  const IbBackground *background;
  int tile_width, tile_height;
  IbCanvas *canvas;
  IbCanvas *layers[2]; /* for compositing a group; made when needed */
  IbColor *scratch;    /* a row */
  gboolean has_front;  /* the canvas has the front layers on it already */
};

IbPainter *ib_painter_new(const IbBackground *background, int tile_width, int tile_height) {
  g_assert(tile_width % IB_CELL == 0);
  IbPainter *painter = g_new0(IbPainter, 1);
  painter->background = background;
  painter->tile_width = tile_width;
  painter->tile_height = tile_height;
  painter->canvas = ib_canvas_new(background->rect, background->behind);

  painter->scratch = g_new(IbColor, background->rect.width);

  return painter;
}

void ib_painter_free(IbPainter *painter) {
  ib_canvas_free(painter->canvas);
  g_clear_pointer(&painter->layers[0], ib_canvas_free);
  g_clear_pointer(&painter->layers[1], ib_canvas_free);

  g_free(painter->scratch);

  g_free(painter);
}

static IbCanvas *clear_layer(IbPainter *painter, int index) {
  if (!painter->layers[index])
    painter->layers[index] = ib_canvas_new(painter->background->rect, NULL);
  ib_canvas_reset(painter->layers[index]);
  return painter->layers[index];
}

/* Whether drawing straight on the canvas looks the same as compositing a group. The opacities of
 * two keys may add up to slightly under 1 through rounding. */
static gboolean is_plain(float opacity, IbBlend blend) {
  return opacity > 0.9999f && blend != IB_BLEND_MULTIPLY;
}

static gboolean is_plain_figure(const IbDrawing *drawing, const IbFigure *figure) {
  gboolean plain = is_plain(figure->opacity, drawing->blend);
  for (guint i = 0; !figure->passes_through && i < figure->warps->len; i++)
    plain &= g_array_index(figure->warps, IbWarp, i).blend != IB_BLEND_MULTIPLY;
  return plain;
}

static IbCanvas *paint_figure(const IbDrawing *drawing, const IbFigure *figure, IbCanvas *canvas) {
  for (guint i = 0; i < figure->warps->len; i++)
    ib_render_warp(&g_array_index(figure->warps, IbWarp, i), drawing->is_pixel_art, canvas);
  return canvas;
}

static void paint_figures(IbPainter *painter, const IbDrawing *drawing) {
  const IbFigure *figures = drawing->figures;
  if (figures[0].warps->len > 0 && figures[1].warps->len > 0) {
    IbCanvas *sum = clear_layer(painter, 1);
    for (int side = 0; side < 2; side++)
      ib_canvas_add(sum, paint_figure(drawing, &figures[side], clear_layer(painter, 0)),
                    figures[side].opacity);
    ib_canvas_merge(painter->canvas, sum, 1, drawing->blend);
    return;
  }
  const IbFigure *figure = &figures[figures[0].warps->len == 0];
  if (is_plain_figure(drawing, figure))
    paint_figure(drawing, figure, painter->canvas);
  else if (figure->warps->len > 0)
    ib_canvas_merge(painter->canvas, paint_figure(drawing, figure, clear_layer(painter, 0)),
                    figure->opacity, drawing->blend);
}

static void paint_drawing(IbPainter *painter, const IbDrawing *drawing) {
  for (guint i = 0; i < drawing->sprites->len; i++)
    ib_render_sprite(&g_array_index(drawing->sprites, IbSprite, i), drawing->is_pixel_art,
                     painter->canvas);
  paint_figures(painter, drawing);

  if (is_plain(drawing->opacity, drawing->blend)) {
    ib_render_strokes(drawing, painter->canvas);
  } else if (drawing->opacity > 0 && drawing->strokes->len > 0) {
    ib_render_strokes(drawing, clear_layer(painter, 0));
    ib_canvas_merge(painter->canvas, painter->layers[0], drawing->opacity, drawing->blend);
  }
}

static void paint_drawings(IbPainter *painter, const IbDrawList *list) {
  for (guint i = 0; i < list->drawings->len; i++)
    paint_drawing(painter, ib_draw_list_drawing(list, i));
}

static void paint(IbPainter *painter, const IbDrawList *list) {
  painter->has_front = ib_view_is_camera(list->view);
  if (!painter->has_front) {
    ib_canvas_reset(painter->canvas);
    paint_drawings(painter, list);
    return;
  }
  g_autoptr(IbDrawList) viewed = ib_draw_list_viewed(list, list->view);
  ib_camera_stills_draw_behind(painter->background->camera_stills, list->view, painter->canvas);
  paint_drawings(painter, viewed);
  ib_camera_stills_draw_front(painter->background->camera_stills, list->view, painter->canvas);
}

static void finish_row(IbPainter *painter, int y, IbPixels *patch) {
  const IbCanvas *canvas = painter->canvas;
  for (IbRun run = {patch->rect.x, 0};
       ib_canvas_next_run(canvas, y, patch->rect.x + patch->rect.width, &run);) {
    IbColor *colors = canvas->colors + ib_rect_index(canvas->rect, run.x, y);
    if (!painter->has_front)
      ib_background_composite_front(painter->background, run.x, y, run.n, painter->scratch, colors);
    ib_encode(painter->background->encoder, colors, run.n, ib_pixels_at(patch, run.x, y));
  }
}

static IbPixels *finish(IbPainter *painter, IbRect area) {
  IbPixels *patch = ib_pixels_new(area, painter->background->format);
  if (painter->background->empty)
    ib_pixels_paste(patch, painter->background->empty);
  for (int y = area.y; y < area.y + area.height; y++)
    finish_row(painter, y, patch);
  return patch;
}

static gboolean is_touched(const IbCanvas *canvas, IbRect tile) {
  for (int y = tile.y; y < tile.y + tile.height; y++)
    if (ib_canvas_next_run(canvas, y, tile.x + tile.width, &(IbRun){tile.x, 0}))
      return TRUE;
  return FALSE;
}

GPtrArray *ib_painter_patches(IbPainter *painter, const IbDrawList *list) {
  GPtrArray *patches = g_ptr_array_new_with_free_func((GDestroyNotify)ib_pixels_unref);
  IbRect all = painter->background->rect;
  paint(painter, list);

  for (int y = 0; y < all.height; y += painter->tile_height) {
    IbRect pending = {0};
    /* One tile past the edge, which is never touched, ends the last patch. */
    for (int x = 0; x < all.width + painter->tile_width; x += painter->tile_width) {
      IbRect tile =
          ib_rect_intersect((IbRect){x, y, painter->tile_width, painter->tile_height}, all);
      if (is_touched(painter->canvas, tile)) {
        pending = ib_rect_union(pending, tile);
      } else if (!ib_rect_is_empty(pending)) {
        g_ptr_array_add(patches, finish(painter, pending));
        pending = (IbRect){0};
      }
    }
  }
  return patches;
}

IbPixels *ib_painter_frame(IbPainter *painter, const IbDrawList *list) {
  paint(painter, list);
  return finish(painter, painter->background->rect);
}
