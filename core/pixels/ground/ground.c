/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/ground/ground.h"

#include "core/image/matting.h"
#include "core/pixels/ground/foreground.h"
#include "core/pixels/ground/inpaint.h"
#include "core/pixels/ground/pan.h"

/* Pixels round a foreground that are not trusted to be ground, so that no outline is left behind.
 */
#define MARGIN 2

/* One key while it is split into a plate and figures. */
typedef struct {
  IbTexture *texture;          /* over the area of both keys */
  IbSimilarity to_other;       /* the ground's motion */
  IbMask *foreground, *hidden; /* the second includes the margin */
} Key;

static gboolean shows_ground(const Key *key, IbPoint point) {
  return ib_rect_has(key->hidden->rect, (int)floorf(point.x), (int)floorf(point.y)) &&
         !ib_mask_has_point(key->hidden, point);
}

/* The ground round one key's foreground and behind it. */
static IbRaster *complete_ground(const Key *key, const Key *other) {
  const IbRaster *own_colors = ib_texture_level(key->texture, 0),
                 *other_colors = ib_texture_level(other->texture, 0);
  IbRect rect = ib_rect_intersect(ib_rect_grow(ib_mask_bounds(key->hidden), 1), key->hidden->rect);
  IbRaster *ground = ib_raster_new(rect);
  g_autoptr(IbMask) hole = ib_mask_new(rect);
  gsize i = 0;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, i++) {
      IbPoint here = ib_point(x + 0.5f, y + 0.5f), there = ib_similarity_apply(key->to_other, here);
      if (shows_ground(other, there) && !shows_ground(key, here))
        ground->colors[i] = ib_raster_sample(other_colors, there);
      else if (!ib_mask_has_point(key->foreground, here))
        ground->colors[i] = *ib_raster_at(own_colors, x, y);
      else
        hole->values[i] = IB_MASK_FULL;
    }
  ib_inpaint(ground, hole);
  return ground;
}

static void split_key(const Key keys[2], int side, gboolean is_pixel_art, IbGround *ground) {
  const IbPixels *pixels = keys[side].texture->pixels;
  g_autoptr(IbRaster) behind = complete_ground(&keys[side], &keys[!side]);
  IbRect rect = behind->rect;
  g_autoptr(IbPixels) plate = ib_pixels_new(pixels->rect, pixels->format);
  ib_pixels_paste(plate, pixels);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    ib_pixels_set(plate, rect.x, y, rect.width, ib_raster_at(behind, rect.x, y));
  ground->plates[side] = ib_pixels_trim(plate);

  g_autoptr(IbMask) inside = ib_mask_crop(keys[side].foreground, rect);
  ground->figures[side] = ib_matte_from_mask(pixels, behind, inside->values);
  if (is_pixel_art)
    ib_matte_harden(ground->figures[side], pixels);
}

static IbTexture *extended(const IbTexture *texture, IbRect rect) {
  g_autoptr(IbPixels) pixels = ib_pixels_ref(texture->pixels);
  if (!ib_rect_covers(pixels->rect, rect)) {
    ib_pixels_unref(pixels);
    pixels = ib_pixels_new(rect, texture->pixels->format);
    ib_pixels_paste(pixels, texture->pixels);
  }
  return ib_texture_new(pixels, IB_CUT_ALL);
}

IbGround *ib_ground_find(const IbTexture *const textures[2], gboolean is_pixel_art) {
  IbSimilarity pan = ib_similarity_identity();
  if (ib_texture_fills_canvas(textures[0]) && ib_texture_fills_canvas(textures[1]) &&
      !ib_estimate_pan(textures, &pan))
    return NULL;
  IbRect both = ib_rect_union(textures[0]->pixels->rect, textures[1]->pixels->rect);
  g_autoptr(IbTexture) first = extended(textures[0], both), second = extended(textures[1], both);
  g_autoptr(IbForegrounds) found = ib_foregrounds_find((const IbTexture *[]){first, second}, pan);
  if (!found)
    return NULL;

  IbMask *const *masks = found->masks;
  IbGround *ground = g_new(IbGround, 1);
  *ground = (IbGround){ib_affine_of(pan), .changed = found->changed,
                       .lifted = masks[0] ? ib_mask_count(masks[0]) : 0,
                       .unexplained = found->unexplained};
  if (!masks[0]) {
    for (int side = 0; side < 2; side++)
      ground->plates[side] = ib_pixels_ref(textures[side]->pixels);
    return ground;
  }
  Key keys[] = {{first, pan, masks[0], ib_mask_copy(masks[0])},
                {second, ib_similarity_invert(pan), masks[1], ib_mask_copy(masks[1])}};
  for (int side = 0; side < 2; side++)
    ib_mask_dilate(keys[side].hidden, MARGIN);
  for (int side = 0; side < 2; side++)
    split_key(keys, side, is_pixel_art, ground);
  ib_mask_free(keys[0].hidden);
  ib_mask_free(keys[1].hidden);
  if (!ground->plates[0] || !ground->plates[1] || !ground->figures[0] || !ground->figures[1]) {
    ib_ground_free(ground);
    return NULL;
  }
  return ground;
}

void ib_ground_free(IbGround *ground) {
  for (int side = 0; side < 2; side++) {
    ib_pixels_unref(ground->plates[side]);
    ib_pixels_unref(ground->figures[side]);
  }
  g_free(ground);
}
