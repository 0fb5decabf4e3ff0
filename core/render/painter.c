/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/painter.h"

#include "core/render/compositor.h"
#include "core/render/raster-cache.h"
#include "core/render/sprite.h"

struct IbPainter {
  const IbBackground *background;
  int tile_width, tile_height;
  IbCanvas *canvas;
  IbCompositor compositor;
  IbColor *scratch;   /* a row */
  gboolean has_front; /* the canvas has the front layers on it already */
};

IbPainter *ib_painter_new(const IbBackground *background, int tile_width, int tile_height) {
  g_assert(tile_width % IB_CELL == 0);
  IbPainter *painter = g_new0(IbPainter, 1);
  painter->background = background;
  painter->tile_width = tile_width;
  painter->tile_height = tile_height;
  painter->canvas = ib_canvas_new(background->rect, background->behind);

  painter->compositor.canvas = painter->canvas;
  painter->scratch = g_new(IbColor, background->rect.width);

  return painter;
}

void ib_painter_free(IbPainter *painter) {
  ib_canvas_free(painter->canvas);
  ib_compositor_clear(&painter->compositor);

  g_free(painter->scratch);

  g_free(painter);
}

static void paint_whole(IbPainter *painter, const IbPicture *picture, IbAffine view) {
  ib_canvas_fill(painter->canvas, (IbColor){0});
  if (!picture->pixels)
    return;
  g_autoptr(IbTexture) texture = ib_texture_new(
      picture->pixels, ib_cuts_by(painter->background->canvas, picture->pixels->rect));
  ib_render_sprite(&(IbSprite){.sources = {{texture, view, .opacity = picture->opacity}}}, FALSE,
                   painter->canvas);
}

static void paint(IbPainter *painter, const IbDrawList *list) {
  gboolean has_camera = !ib_affine_is_identity(list->view);
  painter->has_front = has_camera || list->whole;
  if (list->whole) {
    paint_whole(painter, list->whole, list->view);
    return;
  }
  if (has_camera)
    ib_camera_stills_draw_behind(painter->background->camera_stills, list->view, painter->canvas);
  else
    ib_canvas_reset(painter->canvas);

  for (guint i = 0; i < list->drawings->len; i++) {
    const IbDrawing *drawing = ib_draw_list_drawing(list, i);
    gboolean repeats = drawing->repeat && drawing->fade > 0 && !has_camera;
    if (!repeats || !ib_raster_cache_draw(list->rasters, drawing, painter->canvas))
      ib_compositor_draw(&painter->compositor, drawing, list->view, painter->background->canvas);
  }
  if (has_camera)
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
