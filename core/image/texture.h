/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"

/* Every level has a margin of this many pixels, so that a filter never reads outside it. */
#define IB_TEXTURE_MARGIN 4

/* Enough for any size. */
#define IB_MAX_LEVELS 32

/* The sides on which a picture was cropped, as by the canvas, so that what lies beyond is
 * unknown. */
typedef enum {
  IB_CUT_LEFT = 1,
  IB_CUT_TOP = 2,
  IB_CUT_RIGHT = 4,
  IB_CUT_BOTTOM = 8,
  IB_CUT_ALL = 15,
} IbCuts;

/* A mipmapped picture, which can be drawn at any size. Any number of threads may read it. */
typedef struct {
  IbPixels *pixels;
  IbCuts cuts;
  IbColor ground; /* the background for comparing it with another; initially transparent */
  IbRaster *levels[IB_MAX_LEVELS]; /* each is made when it is first asked for */
} IbTexture;

/* Takes a reference to the pixels. The levels are built when they are first needed. */
IbTexture *ib_texture_new(IbPixels *pixels, IbCuts cuts);
void ib_texture_free(IbTexture *texture);

/* One level of the mipmap, which is borrowed. Level 0 is the picture, and each is half the size of
 * the one before. Margins are transparent, except on a cut side, where they repeat the edge. The
 * reduced levels do not need level 0, which takes three quarters of the memory. */
const IbRaster *ib_texture_level(const IbTexture *texture, guint level);
guint ib_texture_count_levels(const IbTexture *texture);

/* The rectangle that a level has, without making it. */
IbRect ib_texture_level_rect(const IbTexture *texture, guint level);

/* Frees the levels until they are next asked for. No other thread may be using it. */
void ib_texture_shed(IbTexture *texture);

/* The sides of `rect` that lie on the edge of the canvas. */
IbCuts ib_cuts_by(IbRect canvas, IbRect rect);

/* Whether the picture fills the canvas, with nothing showing through. */
static inline gboolean ib_texture_fills_canvas(const IbTexture *texture) {
  return texture->cuts == IB_CUT_ALL && ib_pixels_cover(texture->pixels, texture->pixels->rect);
}

/* The distance in pixels from a point of the picture to its nearest cut side, or 1e9 if it has
 * none. */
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
