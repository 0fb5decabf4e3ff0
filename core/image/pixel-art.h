/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/pixels.h"

/* Tells pixel art from other pictures. Few colours are not enough, as every GIF has few. So the
 * picture is indexed, reduced to its own grid if it was enlarged by a whole factor, and judged by
 * how neighbouring cells differ. Anti-aliasing, gradients and dithering rule pixel art out, except
 * in a small cut-out with a small palette, and many small shapes whose colours meet are the
 * evidence for it. */

typedef enum {
  IB_PIXEL_STYLE_PLAIN,  /* hard edges, but too little to go by: large shapes, text, or nothing */
  IB_PIXEL_STYLE_ART,    /* pixel art */
  IB_PIXEL_STYLE_SMOOTH, /* continuous tone, or a palette's imitation of it */
} IbPixelStyle;

/* NULL is plain. */
IbPixelStyle ib_pixels_style(const IbPixels *pixels);

/* The square cells that pixel art was drawn on, before it was enlarged. */
typedef struct {
  int size; /* in pixels */
  int x, y; /* the corner of cell (0, 0) */
} IbPixelGrid;

/* The size is 1 unless the picture is pixel art, and all its cells are the same size. */
IbPixelGrid ib_pixels_grid(const IbPixels *pixels);

/* The transform from cells to pixels. */
static inline IbAffine ib_pixel_grid_map(IbPixelGrid grid) {
  return ib_affine_of((IbSimilarity){ib_point(grid.size, 0), ib_point(grid.x, grid.y)});
}

/* The cells that overlap a rectangle of pixels. */
static inline IbRect ib_pixel_grid_cells(IbPixelGrid grid, IbRect rect) {
  int left = (int)floor((rect.x - grid.x) / (double)grid.size),
      top = (int)floor((rect.y - grid.y) / (double)grid.size);
  return (IbRect){left, top, (int)ceil((rect.x + rect.width - grid.x) / (double)grid.size) - left,
                  (int)ceil((rect.y + rect.height - grid.y) / (double)grid.size) - top};
}
