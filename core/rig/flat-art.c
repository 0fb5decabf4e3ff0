/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/flat-art.h"

void ib_flat_art_free(IbFlatArt *art) {
  ib_raster_free(art->raster);
  ib_mask_free(art->silhouette);
  ib_mask_free(art->drawn);
  ib_mask_free(art->completed);
  ib_mask_free(art->underneath);
  ib_mask_free(art->lines);
  g_free(art->regions);
  g_free(art);
}

float ib_flat_art_inkiness(const IbFlatArt *art, IbColor color) {
  float most = 0, to_fill = 1;
  for (guint i = 0; art->n_inks > 1 && i < art->n_inks; i++)
    to_fill = MIN(to_fill, ib_color_distance(color, art->inks[i].fill));
  for (const IbInk *ink = art->inks; art->ink_width > 0 && ink < art->inks + art->n_inks; ink++) {
    float distance = ib_color_distance(color, ink->color),
          tolerance = MIN(ink->tolerance, distance + to_fill + 1e-4f);
    most = MAX(most, 1 - ib_ramp(tolerance / 4, tolerance, distance));
  }
  return most;
}

IbColor ib_flat_art_ink_for(const IbFlatArt *art, IbColor fill) {
  const IbInk *best = art->inks;
  for (const IbInk *ink = art->inks + 1; ink < art->inks + art->n_inks; ink++)
    if (ib_color_distance(fill, ink->fill) < ib_color_distance(fill, best->fill))
      best = ink;
  return best->color;
}
