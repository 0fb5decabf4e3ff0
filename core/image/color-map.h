/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"

/* Replaces each colour of the raster by what `map` makes of it. `encode` and `decode` are the babl
 * fishes to the space in which that works, and back. Transparent pixels stay transparent. It is
 * inline so that a known `map` is too. */
static inline void ib_raster_map_colors(IbRaster *raster, const Babl *encode, const Babl *decode,
                                        IbColor (*map)(gconstpointer data, IbColor color),
                                        gconstpointer data) {
  IbRect rect = raster->rect;
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    babl_process(encode, ib_raster_at(raster, rect.x, y), row, rect.width);
    for (int x = 0; x < rect.width; x++)
      row[x] = row[x].a > 0 ? map(data, row[x]) : (IbColor){0};
    babl_process(decode, row, ib_raster_at(raster, rect.x, y), rect.width);
  }
}
