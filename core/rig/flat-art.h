/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/textured-mesh.h"
#include "core/rig/flat-regions.h"

#define IB_MOST_INKS 12

typedef struct {
  IbColor color;
  float tolerance; /* the colour distance from that at which paint is not this ink */
  IbColor fill;    /* the colour that it goes round, if the art has several inks */
} IbInk;

/* A drawing of a figure on one layer, from which limbs are being cut. */
typedef struct {
  IbRaster *raster;
  IbMask *silhouette; /* over the same rectangle; in line art it includes what the lines enclose */
  IbMask *drawn;      /* the same before any limb was cut */
  IbMask *completed;  /* where the body was painted in behind a limb */
  IbMask *underneath; /* where it was painted in over a limb that showed, and lies behind it */
  gboolean is_line_art;     /* it has no fill */
  IbInk inks[IB_MOST_INKS]; /* the colours of its outline */
  guint n_inks;
  float ink_width;       /* in pixels; 0 if it has no outline */
  gboolean is_pixel_art; /* it is cut along whole pixels, with no new colour */
  IbMask *lines; /* the pixels of the outline's colour, except in areas that are filled with it */
  int *regions;  /* for each pixel, its area of one colour; -1 in lines, soft edges and the air */
  guint n_regions;
} IbFlatArt;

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

/* How like one of the inks this is, from 0 to 1. */
float ib_flat_art_inkiness(const IbFlatArt *art, IbColor color);

/* The ink that goes round a colour. */
IbColor ib_flat_art_ink_for(const IbFlatArt *art, IbColor fill);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFlatArt, ib_flat_art_free)
