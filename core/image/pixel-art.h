/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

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
