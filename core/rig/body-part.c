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

IbBodyPart *ib_body_part_new(guint n) {
  return g_malloc0(sizeof(IbBodyPart) + n * sizeof(IbPartBone));
}

/* Takes over the pixels, which may be NULL. */
static IbTexturedMesh *repainted(const IbTexturedMesh *textured, IbPixels *pixels) {
  if (!pixels)
    return NULL;
  IbTexturedMesh *copy = ib_textured_mesh_copy(textured);
  ib_textured_mesh_repaint(copy, pixels);
  ib_pixels_unref(pixels);
  return copy;
}

void ib_body_part_set_art(IbBodyPart *part, const IbCutLimb *art, gboolean is_line_art,
                          const Babl *format) {
  g_autoptr(IbPixels) pixels = convert(art->raster, format);
  g_autoptr(IbPixels) solid =
      is_line_art || art->backing ? fill(art->silhouette, art->raster, art->backing, format) : NULL;
  part->paint = ib_textured_mesh_new(solid ? solid : pixels);
  if (solid)
    ib_textured_mesh_repaint(part->paint, pixels);
  part->matte = is_line_art ? repainted(part->paint, make_matte(art, format)) : NULL;
  part->backing = art->backing ? repainted(part->paint, convert(art->backing, format)) : NULL;
}

void ib_body_part_free(IbBodyPart *part) {
  ib_textured_mesh_free(part->paint);
  g_clear_pointer(&part->matte, ib_textured_mesh_free);
  g_clear_pointer(&part->backing, ib_textured_mesh_free);
  g_clear_pointer(&part->cloths, g_array_unref);
  g_free(part);
}
