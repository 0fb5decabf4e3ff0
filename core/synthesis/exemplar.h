/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixel-art.h"
#include "core/image/raster.h"

/* A patch is a square that reaches this many pixels from its centre. */
#define IB_PATCH_RADIUS 2

/* Two keys of pixel art, each reduced to its own grid, as the material that an in-between is made
 * of. They lie one above the other in an atlas, with clear margins that are wider than a patch. A
 * pixel is known by its index there. */
typedef struct {
  IbRect rects[2];    /* of the keys, in their grids; the second may be empty */
  IbRaster *atlas;    /* at the origin */
  IbColor *seen;      /* for each pixel, its perceptual colour */
  IbColor *sums;      /* of those over the patch round each pixel */
  guint *shades;      /* for each pixel, a number that is the same for equal colours; 0 if clear */
  GPtrArray *details; /* for each shade, a GArray of its pixels that border on another */
} IbExemplar;

/* The second key may be NULL. */
IbExemplar *ib_exemplar_new(const IbPixels *const keys[2], const IbPixelGrid grids[2]);
void ib_exemplar_free(IbExemplar *exemplar);

/* Fills `sums` and `details`, which only a search for patches needs. */
void ib_exemplar_index(IbExemplar *exemplar);

/* The pixel at a place in one key's grid. Far outside the key, it is a clear one. */
guint ib_exemplar_pixel(const IbExemplar *exemplar, int key, int x, int y);

/* Whether a whole patch round that index lies in the atlas. */
static inline gboolean ib_exemplar_has_patch(const IbExemplar *exemplar, gssize pixel) {
  gssize margin = (gssize)IB_PATCH_RADIUS * (exemplar->atlas->rect.width + 1);
  return pixel >= margin && pixel + margin < (gssize)ib_rect_area(exemplar->atlas->rect);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbExemplar, ib_exemplar_free)
