/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/body-part.h"

/* Converts only the run between the first and the last colour that shows. */
static void set_row(IbPixels *pixels, int y, const IbColor *row) {
  int first = 0, end = pixels->rect.width;
  while (first < end && row[first].a == 0)
    first++;
  while (first < end && row[end - 1].a == 0)
    end--;
  if (first < end)
    ib_pixels_set(pixels, pixels->rect.x + first, y, end - first, row + first);
}

static IbPixels *convert(const IbRaster *raster, const Babl *format) {
  IbRect rect = raster->rect;
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, format);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    set_row(pixels, y, ib_raster_at(raster, rect.x, y));
  return ib_pixels_trim(pixels);
}

/* The paint over white in the mask, and over its backing elsewhere. Those two may be NULL. */
static IbPixels *fill(const IbMask *mask, const IbRaster *paint, const IbRaster *backing,
                      const Babl *format) {
  IbRect rect = mask->rect;
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize i = ib_rect_index(rect, x, y);
      IbColor under = ib_mask_has(mask, i)                          ? (IbColor){1, 1, 1, 1}
                      : backing && ib_rect_has(backing->rect, x, y) ? *ib_raster_at(backing, x, y)
                                                                    : (IbColor){0};
      row[x - rect.x] = paint ? ib_color_over(paint->colors[i], under) : under;
    }
    set_row(pixels, y, row);
  }
  return ib_pixels_trim(pixels);
}

/* A matte that reached to the edge of a soft line would lighten what lies beside it. */
static IbPixels *make_matte(const IbCutLimb *art, const Babl *format) {
  g_autoptr(IbMask) inner = ib_mask_copy(art->silhouette);
  ib_mask_erode(inner, 1);
  return fill(inner, NULL, NULL, format);
}

IbBodyPart *ib_body_part_new(const IbCutLimb *art, gboolean is_line_art, const Babl *format,
                             guint n) {
  IbPixels *pixels = convert(art->raster, format);
  if (!pixels)
    return NULL;
  IbBodyPart *part = g_malloc0(sizeof *part + n * sizeof *part->bones);
  part->pixels = pixels;
  part->matte = is_line_art ? make_matte(art, format) : NULL;
  part->backing = art->backing ? convert(art->backing, format) : NULL;
  if (part->matte || part->backing)
    part->solid = fill(art->silhouette, art->raster, art->backing, format);
  return part;
}

void ib_body_part_free(IbBodyPart *part) {
  ib_pixels_unref(part->pixels);
  ib_pixels_unref(part->matte);
  ib_pixels_unref(part->backing);
  ib_pixels_unref(part->solid);
  g_clear_pointer(&part->cloths, g_array_unref);
  g_free(part);
}
