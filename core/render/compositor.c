/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/compositor.h"

#include "core/model/flow.h"
#include "core/render/part-masks.h"
#include "core/render/sprite.h"
#include "core/render/strokes.h"
#include "core/render/warp.h"

/* How a group goes onto the canvas that is under it. */
typedef struct {
  float opacity;
  IbBlend blend;
  gboolean passes_through;
  IbCanvasMask mask;
  gboolean drops_backdrop; /* it passes through, but fades to nothing, as a part clips the rest */
} Look;

static void draw_group(IbCompositor *compositor, const IbDrawing *drawing, IbCanvas *canvas);

void ib_compositor_clear(IbCompositor *compositor) {
  g_clear_slist(&compositor->spare_layers, (GDestroyNotify)ib_canvas_free);
}

/* Returns a transparent layer, which must be given back. */
static IbCanvas *take_layer(IbCompositor *compositor) {
  if (!compositor->spare_layers)
    return ib_canvas_new(compositor->canvas->rect, NULL);
  IbCanvas *layer = compositor->spare_layers->data;
  compositor->spare_layers = g_slist_remove(compositor->spare_layers, layer);
  layer->backdrop = NULL;
  ib_canvas_reset(layer);
  return layer;
}

static void give_back(IbCompositor *compositor, IbCanvas *layer) {
  if (layer)
    compositor->spare_layers = g_slist_prepend(compositor->spare_layers, layer);
}

/* Returns the canvas on which to draw the group's parts. A group that passes through is drawn on
 * what lies behind it, and its opacity and mask then say how much of the change is kept. */
static IbCanvas *open_group(IbCompositor *compositor, IbCanvas *canvas, Look look) {
  if (look.passes_through && ib_blend_is_plain(look.opacity, IB_BLEND_NORMAL) && !look.mask.canvas)
    return canvas;
  IbCanvas *layer = take_layer(compositor);
  if (look.passes_through)
    ib_canvas_copy(layer, canvas);
  return layer;
}

static void close_group(IbCompositor *compositor, IbCanvas *canvas, IbCanvas *layer, Look look) {
  if (layer == canvas)
    return;
  if (look.passes_through) {
    if (look.drops_backdrop)
      ib_canvas_fill(canvas, (IbColor){0});
    ib_canvas_mix(canvas, layer, look.opacity, look.mask, look.blend);
  } else {
    if (look.mask.canvas)
      ib_canvas_mask(layer, look.mask);
    ib_canvas_merge(canvas, layer, look.opacity, look.blend);
  }
  give_back(compositor, layer);
}

/* Parts in Normal mode need no layer of their own if the group is plain too. */
static Look look_of_plain_parts(float opacity, IbBlend blend) {
  return (Look){opacity, blend, .passes_through = ib_blend_is_plain(opacity, blend)};
}

/* Adds a part to a group that has a mask, and gives back its canvases. */
static void add_masked(IbCompositor *compositor, IbMaskedGroup group, IbCanvas *part,
                       IbCanvas *mask, float base, IbBlend blend) {
  ib_masked_group_add(group, part, mask, base, blend);
  give_back(compositor, part);
  give_back(compositor, mask);
}

static void paint_sprite(IbCompositor *compositor, IbSprite sprite, gboolean pixel_art,
                         IbMaskedGroup group) {
  if (!group.shown) {
    ib_render_sprite(&sprite, pixel_art, group.layer);
    return;
  }
  IbCanvas *part = take_layer(compositor), *mask = take_layer(compositor);
  IbBlend blend = sprite.blend;
  sprite.blend = IB_BLEND_NORMAL;
  ib_render_sprite(&sprite, pixel_art, part);
  add_masked(compositor, group, part, mask, ib_render_sprite_mask(&sprite, pixel_art, mask), blend);
}

static void paint_warps(IbCompositor *compositor, const IbFigure *figure, gboolean pixel_art,
                        IbMaskedGroup group) {
  for (guint i = 0; i < figure->warps->len; i++) {
    const IbWarp *warp = &g_array_index(figure->warps, IbWarp, i);
    if (group.shown && !warp->erases) {
      IbCanvas *part = take_layer(compositor), *mask = take_layer(compositor);
      ib_render_warp(warp, pixel_art, part);
      if (figure->mask)
        ib_render_warp_mask(warp, figure->mask, pixel_art, mask);
      add_masked(compositor, group, part, mask, !figure->mask, warp->blend);
      continue;
    }
    Look look = look_of_plain_parts(1, warp->blend);
    IbCanvas *layer = open_group(compositor, group.layer, look);
    ib_render_warp(warp, pixel_art, layer);
    close_group(compositor, group.layer, layer, look);
  }
}

static gboolean has_eraser(const IbFigure *figure) {
  for (guint i = 0; i < figure->warps->len; i++)
    if (g_array_index(figure->warps, IbWarp, i).erases)
      return TRUE;
  return FALSE;
}

static void cross_fade_figures(IbCompositor *compositor, const IbDrawing *drawing, Look look,
                               IbMaskedGroup group) {
  IbCanvas *sum = take_layer(compositor), *masks = group.shown ? take_layer(compositor) : NULL;
  for (const IbFigure *figure = drawing->figures; figure < drawing->figures + 2; figure++) {
    IbMaskedGroup own = {take_layer(compositor), .shown = masks ? take_layer(compositor) : NULL};
    paint_warps(compositor, figure, drawing->is_pixel_art, own);
    if (masks) {
      ib_canvas_mask(own.layer, (IbCanvasMask){.canvas = own.shown});
      ib_canvas_add(masks, own.shown, figure->opacity);
    }
    ib_canvas_add(sum, own.layer, figure->opacity);
    give_back(compositor, own.layer);
    give_back(compositor, own.shown);
  }
  if (masks)
    add_masked(compositor, group, sum, masks, 0, look.blend);
  else
    close_group(compositor, group.layer, sum, look);
}

static void paint_figure(IbCompositor *compositor, const IbDrawing *drawing, const IbFigure *figure,
                         Look look, IbMaskedGroup group) {
  look = look_of_plain_parts(look.opacity * figure->opacity, look.blend);
  if (ib_figure_has_blending_warps(figure))
    look.passes_through = drawing->passes_through;
  look.passes_through &= !has_eraser(figure);
  IbMaskedGroup own = {open_group(compositor, group.layer, look), group.shown,
                       look.passes_through ? group.behind : NULL};
  paint_warps(compositor, figure, drawing->is_pixel_art, own);
  close_group(compositor, group.layer, own.layer, look);
}

static gboolean has_strokes(const IbDrawing *drawing) {
  for (guint i = 0; drawing->opacity > 0 && i < drawing->strokes->len; i++)
    if (!ib_drawing_stroke(drawing, i)->hidden)
      return TRUE;
  return FALSE;
}

/* Strokes have no mask, but may fade into a key that has one. */
static void paint_strokes(IbCompositor *compositor, const IbDrawing *drawing, Look look,
                          IbMaskedGroup group) {
  IbCanvas *target = group.shown ? take_layer(compositor) : group.layer;
  IbCanvas *layer = open_group(compositor, target, look);
  ib_render_strokes(drawing, layer);
  close_group(compositor, target, layer, look);
  if (group.shown)
    add_masked(compositor, group, target, NULL, 1, IB_BLEND_NORMAL);
}

/* Gives each part that opacity and, unless it is Normal, that blend. */
static void paint_parts(IbCompositor *compositor, const IbDrawing *drawing, float opacity,
                        IbBlend blend, IbMaskedGroup group) {
  for (guint i = 0; i < drawing->sprites->len; i++) {
    IbSprite sprite = g_array_index(drawing->sprites, IbSprite, i);
    sprite.sources[0].opacity *= opacity;
    sprite.sources[1].opacity *= opacity;
    sprite.blend = blend != IB_BLEND_NORMAL ? blend : sprite.blend;
    paint_sprite(compositor, sprite, drawing->is_pixel_art, group);
  }

  const IbFigure *figures = drawing->figures;
  Look look = {.opacity = opacity, .blend = blend};
  if (figures[0].warps->len > 0 && figures[1].warps->len > 0)
    cross_fade_figures(compositor, drawing, look, group);
  else if (figures[0].warps->len + figures[1].warps->len > 0)
    paint_figure(compositor, drawing, &figures[figures[0].warps->len == 0], look, group);

  if (has_strokes(drawing))
    paint_strokes(compositor, drawing, look_of_plain_parts(opacity * drawing->opacity, blend),
                  group);
  for (guint i = 0; drawing->children && i < drawing->children->len; i++)
    draw_group(compositor, drawing->children->pdata[i], group.layer);
}

/* Whether the drawing's opacity and mode can be given to its only part, which saves a layer. */
static gboolean is_one_part(const IbDrawing *drawing) {
  gboolean has_figure = drawing->figures[0].warps->len + drawing->figures[1].warps->len > 0;
  return drawing->sprites->len + has_figure + has_strokes(drawing) <= 1 && !drawing->children &&
         !drawing->filters && !drawing->mask && ib_blend_keeps_backdrop(drawing->blend) &&
         !ib_drawing_has_blending_parts(drawing);
}

static void draw_group(IbCompositor *compositor, const IbDrawing *drawing, IbCanvas *canvas) {
  IbCanvas *shown = ib_drawing_has_masked_parts(drawing) ? take_layer(compositor) : NULL;
  if (!shown && is_one_part(drawing)) {
    paint_parts(compositor, drawing, drawing->fade, drawing->blend,
                (IbMaskedGroup){.layer = canvas});
    return;
  }
  Look look = look_of_plain_parts(drawing->fade, drawing->blend);
  if (drawing->filters || drawing->mask || shown || ib_drawing_has_blending_parts(drawing))
    look.passes_through = drawing->passes_through;
  look.drops_backdrop = !ib_drawing_parts_keep_backdrop(drawing);
  look.mask = (IbCanvasMask){drawing->mask ? take_layer(compositor) : shown, drawing->inverts_mask};
  if (drawing->mask)
    draw_group(compositor, drawing->mask, look.mask.canvas);
  IbCanvas *layer = open_group(compositor, canvas, look);
  paint_parts(compositor, drawing, 1, IB_BLEND_NORMAL,
              (IbMaskedGroup){layer, shown, look.passes_through ? canvas : NULL});
  if (drawing->filters)
    ib_canvas_filter(layer, drawing->filters, drawing->filter_view);
  if (shown && (drawing->filters || look.passes_through)) {
    IbCanvas *spare = take_layer(compositor);
    ib_render_mask_around_parts(drawing, spare, shown);
    give_back(compositor, spare);
  }
  close_group(compositor, canvas, layer, look);
  give_back(compositor, look.mask.canvas);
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
    *sprite =
        (IbSprite){.sources = {{texture, ib_affine_then(drawing->transform, view), .opacity = 1}},
                   .blend = sprite->blend,
                   .guides = sprite->guides};
  }
  return textures;
}

void ib_compositor_draw(IbCompositor *compositor, const IbDrawing *drawing, IbAffine view,
                        IbRect bounds) {
  IbAffine to_frame = ib_affine_then(drawing->transform, view);
  if (drawing->fade <= 0)
    return;
  if (ib_affine_is_identity(to_frame)) {
    draw_group(compositor, drawing, compositor->canvas);
    return;
  }
  g_autoptr(IbDrawing) viewed = ib_drawing_viewed(drawing, view);
  g_autoptr(GPtrArray) textures = crop_sprites(drawing, view, bounds, viewed);
  draw_group(compositor, viewed, compositor->canvas);
}
