/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/flat-analysis.h"

#include <string.h>

#include "core/rig/outline.h"
#include "core/rig/silhouette.h"

/* Transparent pixels round the art, so that its edge is never the raster's. */
#define MARGIN 4

/* Lines may leave gaps of twice this share of the figure's size, and still enclose an area. */
#define LINE_GAP 0.012f

/* Pixels below this share of the greatest alpha are too faint to be part of a line. */
#define FAINT 0.2f

static float size_of(IbRect rect) {
  return MAX(rect.width, rect.height);
}

IbFlatArt *ib_flat_art_new(const IbRaster *picture, IbRect painted, const IbBone *bones, guint n,
                           const IbBone *trunk, gboolean is_pixel_art) {
  int gap = (int)(LINE_GAP * size_of(painted)) + 1;
  IbRect rect = ib_rect_grow(painted, MARGIN + gap);
  IbFlatArt *art = g_new(IbFlatArt, 1);
  *art = (IbFlatArt){
      .raster = ib_raster_new(rect), .silhouette = ib_mask_new(rect), .is_pixel_art = is_pixel_art};
  for (int y = painted.y; y < painted.y + painted.height; y++)
    memcpy(ib_raster_at(art->raster, painted.x, y),
           picture->colors + ib_rect_index(picture->rect, painted.x, y),
           painted.width * sizeof(IbColor));
  const IbColor *colors = art->raster->colors;
  gsize area = ib_rect_area(rect);
  float most = 0;
  for (gsize i = 0; i < area; i++)
    most = MAX(most, colors[i].a);
  g_autoptr(IbMask) lines = ib_mask_new(rect);
  guint8 *restrict solid = art->silhouette->values, *restrict faint = lines->values;
  for (gsize i = 0; i < area; i++) {
    solid[i] = colors[i].a > most / 2 ? IB_MASK_FULL : 0;
    faint[i] = colors[i].a > FAINT * most ? IB_MASK_FULL : 0;
  }
  g_autoptr(IbMask) filled = ib_fill_line_art(lines, gap, bones, n, trunk);
  art->is_line_art = filled != NULL;
  if (filled)
    ib_mask_add(art->silhouette, filled);
  art->drawn = ib_mask_copy(art->silhouette);
  art->completed = ib_mask_new(rect);
  art->underneath = ib_mask_new(rect);
  ib_find_outline(art);
  IbRegionSource source = {art->raster,      art->silhouette, art->lines,
                           art->is_line_art, is_pixel_art,    art->ink_width > 0};
  art->regions = ib_label_regions(&source, &art->n_regions);
  return art;
}
