/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/textured-mesh.h"
#include "core/rig/flat-regions.h"

/* A drawing of a figure on one layer, from which limbs are being cut. */
typedef struct {
  IbRaster *raster;
  IbMask *silhouette; /* over the same rectangle; in line art it includes what the lines enclose */
  IbMask *drawn;      /* the same before any limb was cut */
  IbMask *completed;  /* where the body was painted in behind a limb */
  IbMask *underneath; /* where it was painted in over a limb that showed, and lies behind it */
  gboolean is_line_art;  /* it has no fill */
  IbColor ink;           /* the colour of its outline */
  float ink_tolerance;   /* the colour distance from that at which paint is no ink */
  float ink_width;       /* in pixels; 0 if it has no outline */
  gboolean is_pixel_art; /* it is cut along whole pixels, with no new colour */
  IbMask *lines; /* the pixels of the outline's colour, except in areas that are filled with it */
  int *regions;  /* for each pixel, its area of one colour; -1 in lines, soft edges and the air */
  guint n_regions;
} IbFlatArt;

/* Copies the `painted` rectangle of the picture. The `n` bones tell line art, which is empty where
 * they lie, from paint with holes in it. `trunk` runs up the body. */
IbFlatArt *ib_flat_art_new(const IbTexturedMesh *picture, IbRect painted, const IbBone *bones,
                           guint n, const IbBone *trunk, gboolean is_pixel_art);
void ib_flat_art_free(IbFlatArt *art);

/* A length in pixels that no straight line within the art exceeds. */
static inline float ib_flat_art_span(const IbFlatArt *art) {
  return art->raster->rect.width + art->raster->rect.height;
}

/* The colour of the pixel at a point, which is transparent outside the raster. */
static inline IbColor ib_flat_art_color_at(const IbFlatArt *art, IbPoint point) {
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  return ib_rect_has(art->raster->rect, x, y) ? *ib_raster_at(art->raster, x, y) : (IbColor){0};
}

static inline int ib_flat_art_region_at(const IbFlatArt *art, IbPoint point) {
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  IbRect rect = art->raster->rect;
  return ib_rect_has(rect, x, y) ? art->regions[ib_rect_index(rect, x, y)] : -1;
}

/* How like the outline's colour this is, from 0 to 1. */
static inline float ib_flat_art_inkiness(const IbFlatArt *art, IbColor color) {
  return art->ink_width > 0 ? 1 - ib_ramp(art->ink_tolerance / 4, art->ink_tolerance,
                                          ib_color_distance(color, art->ink))
                            : 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFlatArt, ib_flat_art_free)
