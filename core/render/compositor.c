/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/compositor.h"

#include "core/model/flow.h"
#include "core/render/sprite.h"
#include "core/render/strokes.h"
#include "core/render/warp.h"

void ib_compositor_clear(IbCompositor *compositor) {
  for (gsize i = 0; i < G_N_ELEMENTS(compositor->layers); i++)
    g_clear_pointer(&compositor->layers[i], ib_canvas_free);
}

static IbCanvas *clear_layer(IbCompositor *compositor, int index) {
  if (!compositor->layers[index])
    compositor->layers[index] = ib_canvas_new(compositor->canvas->rect, NULL);
  ib_canvas_reset(compositor->layers[index]);
  return compositor->layers[index];
}

static gboolean is_plain_figure(const IbDrawing *drawing, const IbFigure *figure) {
  gboolean plain = ib_blend_is_plain(figure->opacity, drawing->blend);
  for (guint i = 0; i < figure->warps->len; i++) {
    const IbWarp *warp = &g_array_index(figure->warps, IbWarp, i);
    plain &= !warp->erases && (figure->passes_through || warp->blend != IB_BLEND_MULTIPLY);
  }
  return plain;
}

static IbCanvas *paint_figure(const IbDrawing *drawing, const IbFigure *figure, IbCanvas *canvas) {
  for (guint i = 0; i < figure->warps->len; i++)
    ib_render_warp(&g_array_index(figure->warps, IbWarp, i), drawing->is_pixel_art, canvas);
  return canvas;
}

static void paint_figures(IbCompositor *compositor, const IbDrawing *drawing, IbCanvas *canvas) {
  const IbFigure *figures = drawing->figures;
  if (figures[0].warps->len > 0 && figures[1].warps->len > 0) {
    IbCanvas *sum = clear_layer(compositor, 1);
    for (int side = 0; side < 2; side++)
      ib_canvas_add(sum, paint_figure(drawing, &figures[side], clear_layer(compositor, 0)),
                    figures[side].opacity);
    ib_canvas_merge(canvas, sum, 1, drawing->blend);
    return;
  }
  const IbFigure *figure = &figures[figures[0].warps->len == 0];
  if (is_plain_figure(drawing, figure))
    paint_figure(drawing, figure, canvas);
  else if (figure->warps->len > 0)
    ib_canvas_merge(canvas, paint_figure(drawing, figure, clear_layer(compositor, 0)),
                    figure->opacity, drawing->blend);
}

static void paint_parts(IbCompositor *compositor, const IbDrawing *drawing, IbCanvas *canvas) {
  for (guint i = 0; i < drawing->sprites->len; i++)
    ib_render_sprite(&g_array_index(drawing->sprites, IbSprite, i), drawing->is_pixel_art, canvas);
  paint_figures(compositor, drawing, canvas);

  if (ib_blend_is_plain(drawing->opacity, drawing->blend)) {
    ib_render_strokes(drawing, canvas);
  } else if (drawing->opacity > 0 && drawing->strokes->len > 0) {
    ib_render_strokes(drawing, clear_layer(compositor, 0));
    ib_canvas_merge(canvas, compositor->layers[0], drawing->opacity, drawing->blend);
  }
}

gboolean ib_drawing_multiplies(const IbDrawing *drawing) {
  gboolean multiplies = drawing->blend == IB_BLEND_MULTIPLY;
  for (guint i = 0; i < drawing->sprites->len; i++)
    multiplies |= g_array_index(drawing->sprites, IbSprite, i).blend == IB_BLEND_MULTIPLY;
  for (const IbFigure *figure = drawing->figures; figure < drawing->figures + 2; figure++)
    for (guint i = 0; figure->passes_through && i < figure->warps->len; i++)
      multiplies |= g_array_index(figure->warps, IbWarp, i).blend == IB_BLEND_MULTIPLY;
  return multiplies;
}

gboolean ib_sprite_is_unbounded(const IbSprite *sprite) {
  return sprite->flow ? sprite->flow->fills_canvas : ib_join_fills(sprite->join);
}

/* Returns a new texture of the sprite as it shows within `bounds`. */
static IbTexture *crop(IbSprite sprite, gboolean pixel_art, IbRect bounds) {
  g_autoptr(IbCanvas) canvas = ib_canvas_new(bounds, NULL);
  sprite.blend = IB_BLEND_NORMAL;
  ib_render_sprite(&sprite, pixel_art, canvas);
  return ib_canvas_to_texture(canvas, 0, 0, IB_CUT_ALL);
}

/* Replaces the unbounded sprites of `viewed` by cropped ones, and returns their textures. */
static GPtrArray *crop_sprites(const IbDrawing *drawing, IbAffine view, IbRect bounds,
                               IbDrawing *viewed) {
  GPtrArray *textures = g_ptr_array_new_with_free_func((GDestroyNotify)ib_texture_free);
  for (guint i = 0; !ib_affine_is_identity(drawing->transform) && i < drawing->sprites->len; i++) {
    IbSprite *sprite = &g_array_index(viewed->sprites, IbSprite, i);
    if (!ib_sprite_is_unbounded(sprite))
      continue;
    IbTexture *texture =
        crop(g_array_index(drawing->sprites, IbSprite, i), drawing->is_pixel_art, bounds);
    g_ptr_array_add(textures, texture);
    *sprite = (IbSprite){.sources = {{texture, ib_affine_then(drawing->transform, view), 1}},
                         .blend = sprite->blend,
                         .guides = sprite->guides};
  }
  return textures;
}

/* This looks the same as fading the whole, unless the parts overlap. */
static void fade_parts(IbDrawing *drawing) {
  drawing->opacity *= drawing->fade;
  for (int side = 0; side < 2; side++) {
    drawing->figures[side].opacity *= drawing->fade;
    for (guint i = 0; i < drawing->sprites->len; i++)
      g_array_index(drawing->sprites, IbSprite, i).sources[side].opacity *= drawing->fade;
  }
}

static gboolean has_one_part(const IbDrawing *drawing) {
  gboolean has_figure = drawing->figures[0].warps->len + drawing->figures[1].warps->len > 0;
  return drawing->sprites->len + has_figure + (drawing->strokes->len > 0) <= 1;
}

void ib_compositor_draw(IbCompositor *compositor, const IbDrawing *drawing, IbAffine view,
                        IbRect bounds) {
  IbAffine to_frame = ib_affine_then(drawing->transform, view);
  if (drawing->fade <= 0)
    return;
  if (drawing->fade == 1 && ib_affine_is_identity(to_frame)) {
    paint_parts(compositor, drawing, compositor->canvas);
    return;
  }

  g_autoptr(IbDrawing) viewed = ib_drawing_viewed(drawing, view);
  g_autoptr(GPtrArray) textures = crop_sprites(drawing, view, bounds, viewed);
  if (viewed->fade < 1 && !has_one_part(viewed) && !ib_drawing_multiplies(viewed)) {
    IbCanvas *group = clear_layer(compositor, 2);
    paint_parts(compositor, viewed, group);
    ib_canvas_merge(compositor->canvas, group, viewed->fade, IB_BLEND_NORMAL);
    return;
  }
  fade_parts(viewed);
  paint_parts(compositor, viewed, compositor->canvas);
}
