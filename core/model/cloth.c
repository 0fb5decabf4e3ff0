/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/cloth.h"

/* Pixels that a cubic filter reads on each side of a point, and one for rounding. */
#define FILTER_REACH 3

static IbCoverage *alpha_of(const IbPixels *pixels) {
  IbRect rect = pixels->rect;
  IbCoverage *alpha = ib_coverage_new(rect);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    guint8 *cover = ib_coverage_pixel(alpha, rect.x, y);
    ib_pixels_get(pixels, rect.x, y, rect.width, row);
    /* Rounded up, so that the faintest pixel of a deep image still gets a patch. */
    for (int x = 0; x < rect.width; x++)
      cover[x] = row[x].a > 0 ? (guint8)(1 + 254 * MIN(row[x].a, 1)) : 0;
  }
  return alpha;
}

IbCloth *ib_cloth_new(const IbPixels *pixels) {
  g_autoptr(IbCoverage) alpha = alpha_of(pixels);
  IbCloth *cloth = g_new(IbCloth, 1);
  cloth->mesh = ib_mesh_new(alpha, 1);
  cloth->rect = ib_rect_grow(cloth->mesh->rect, FILTER_REACH);
  cloth->colors = ib_pixels_colors(pixels, cloth->rect);
  cloth->order = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < cloth->mesh->patches->len; i++)
    if (!ib_mesh_patch(cloth->mesh, i)->is_air)
      g_array_append_val(cloth->order, i);
  return cloth;
}

void ib_cloth_free(IbCloth *cloth) {
  ib_mesh_free(cloth->mesh);
  g_free(cloth->colors);
  g_array_unref(cloth->order);
  g_free(cloth);
}
