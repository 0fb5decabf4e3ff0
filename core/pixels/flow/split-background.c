/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/split-background.h"

#include "core/pixels/flow/foreground.h"
#include "core/pixels/flow/pan.h"

/* The infill reaches this many pixels beyond the foreground, so that no outline is left behind. */
#define INFILL_MARGIN 2

gboolean ib_texture_fills_canvas(const IbTexture *texture) {
  return texture->cuts == IB_CUT_ALL && ib_pixels_cover(texture->pixels, texture->pixels->rect);
}

/* A new texture of the pixels of `colors` that are in the mask, which must not be empty. It has the
 * format of `key`, and is cut where it meets the key's edge. */
static IbTexture *cut_out(const IbRaster *colors, const IbMask *mask, const IbTexture *key) {
  IbRect rect = ib_mask_bounds(mask);
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, key->pixels->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    for (int x = rect.x; x < rect.x + rect.width; x++)
      row[x - rect.x] = ib_color_scale(*ib_raster_at(colors, x, y),
                                       ib_mask_has(mask, ib_rect_index(mask->rect, x, y)));
    ib_pixels_set(pixels, rect.x, y, rect.width, row);
  }
  return ib_texture_new(pixels, ib_cuts_by(key->pixels->rect, rect));
}

/* Fills transparent pixels smoothly from those round them, by pull-push interpolation. The raster
 * lies at the origin. */
static void inpaint(IbRaster *raster) {
  IbRect rect = raster->rect;
  g_autoptr(IbRaster) half = MAX(rect.width, rect.height) > 1 ? ib_raster_halve(raster, 0) : NULL;
  if (half)
    inpaint(half);
  IbColor *color = raster->colors;
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++, color++)
      if (color->a > 0)
        *color = ib_color_scale(*color, 1 / color->a);
      else if (half)
        *color = ib_raster_sample(half, ib_point((x + 0.5f) / 2, (y + 0.5f) / 2));
}

static gboolean shows_background(const IbMask *foreground, IbPoint point) {
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  return ib_rect_has(foreground->rect, x, y) &&
         !ib_mask_has(foreground, ib_rect_index(foreground->rect, x, y));
}

/* The background behind one key's foreground: copied from the other key where that shows it, and
 * inpainted elsewhere. */
static IbTexture *infill_of(const IbTexture *const textures[2], IbMask *const masks[2],
                            IbMask *const dilated[2], int side, IbSimilarity pan) {
  const IbRaster *own = ib_texture_level(textures[side], 0),
                 *other = ib_texture_level(textures[!side], 0);
  IbRect rect =
      ib_rect_intersect(ib_rect_grow(ib_mask_bounds(dilated[side]), 1), masks[side]->rect);
  g_autoptr(IbRaster) background = ib_raster_new((IbRect){0, 0, rect.width, rect.height});
  IbColor *color = background->colors;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, color++) {
      IbPoint here = ib_point(x + 0.5f, y + 0.5f), there = ib_similarity_apply(pan, here);
      if (shows_background(masks[side], here))
        *color = *ib_raster_at(own, x, y);
      else if (shows_background(masks[!side], there))
        *color = ib_raster_sample(other, there);
    }
  inpaint(background);
  background->rect = rect;
  return cut_out(background, dilated[side], textures[side]);
}

gboolean ib_split_background(IbFlow *flow, const IbTexture *const textures[2]) {
  IbSimilarity pan;
  IbMask *masks[2];
  if (!ib_estimate_pan(textures, &pan) || !ib_foregrounds_find(textures, pan, masks))
    return FALSE;
  flow->global_motion = ib_affine_of(pan);
  if (!masks[0])
    return TRUE;

  IbMask *dilated[] = {ib_mask_copy(masks[0]), ib_mask_copy(masks[1])};
  for (int side = 0; side < 2; side++) {
    ib_mask_dilate(dilated[side], INFILL_MARGIN);
    flow->foregrounds[side] =
        cut_out(ib_texture_level(textures[side], 0), masks[side], textures[side]);
    flow->infills[side] =
        infill_of(textures, masks, dilated, side, side ? ib_similarity_invert(pan) : pan);
  }
  for (int side = 0; side < 2; side++) {
    ib_mask_free(masks[side]);
    ib_mask_free(dilated[side]);
  }
  return TRUE;
}
