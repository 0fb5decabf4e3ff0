/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"

/* Pixels of every level that lie round the picture, so that a filter never reads outside. */
#define IB_TEXTURE_MARGIN 4

/* Sides on which a picture was cut off, as by the canvas: what lies beyond is not known. */
typedef enum {
  IB_CUT_LEFT = 1,
  IB_CUT_TOP = 2,
  IB_CUT_RIGHT = 4,
  IB_CUT_BOTTOM = 8,
  IB_CUT_ALL = 15,
} IbCuts;

/* A picture that can be drawn at any size. Any number of threads may read it. */
typedef struct {
  IbPixels *pixels;
  IbCuts cuts;
  IbColor ground;    /* the paper on which it is to be compared with another; no colour until set */
  GPtrArray *levels; /* made when first asked for */
} IbTexture;

/* Costs nothing until its levels are needed. */
IbTexture *ib_texture_new(IbPixels *pixels, IbCuts cuts);
void ib_texture_free(IbTexture *texture);

/* An array of IbRaster: the picture, and then each half the size of the one before. Their margins
 * are transparent, except that the colours on a cut side run on. */
const GPtrArray *ib_texture_levels(const IbTexture *texture);

/* Frees the levels until they are next asked for. No other thread may be using it. */
void ib_texture_shed(IbTexture *texture);

/* The sides of `rect` that lie on the edge of the canvas. */
IbCuts ib_cuts_by(IbRect canvas, IbRect rect);

/* How far inside its cut sides a point of the picture lies; huge if there are none. */
static inline float ib_texture_depth(const IbTexture *texture, IbPoint point) {
  IbRect rect = texture->pixels->rect;
  float inside[] = {point.x - rect.x, point.y - rect.y, rect.x + rect.width - point.x,
                    rect.y + rect.height - point.y},
        least = 1e9f;
  for (int side = 0; side < 4; side++)
    if (texture->cuts & (1u << side))
      least = MIN(least, inside[side]);
  return least;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTexture, ib_texture_free)
