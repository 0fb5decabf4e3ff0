/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"
#include "core/model/drawing.h"
#include "core/pixels/flow/mask.h"

/* A drawing of a figure on one layer, from which limbs are being cut. */
typedef struct {
  IbRaster *raster;
  IbMask *silhouette; /* over the same rectangle; in line art it includes what the lines enclose */
  IbMask *drawn;      /* the same before any limb was cut */
  gboolean is_line_art; /* it has no fill */
  IbColor ink;          /* the colour of its outline */
  float ink_width;      /* in pixels; 0 if it has no outline */
  gboolean
      is_pixel_art; /* it is cut along whole pixels, with no new colour; the caller sets this */
} IbFlatArt;

/* The `n` bones tell line art, which is empty where they lie, from paint with holes in it. `trunk`
 * is one of them. */
IbFlatArt *ib_flat_art_new(const IbPixels *pixels, const IbBone *bones, guint n,
                           const IbBone *trunk);

/* The share of the length of `n` bones that lies within the silhouette. */
float ib_flat_art_share_of_bones(const IbFlatArt *art, const IbBone *bones, guint n);
void ib_flat_art_free(IbFlatArt *art);

/* How like the outline's colour this is, from 0 to 1. */
static inline float ib_flat_art_inkiness(const IbFlatArt *art, IbColor color) {
  return art->ink_width > 0 ? 1 - ib_ramp(0.1f, 0.45f, ib_color_distance(color, art->ink)) : 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFlatArt, ib_flat_art_free)
