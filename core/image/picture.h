/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

typedef enum {
  IB_BLEND_NORMAL,
  IB_BLEND_MULTIPLY,
  IB_BLEND_OTHER, /* any other mode of GIMP's; drawn as Normal */
} IbBlend;

/* Pixels with a layer's opacity (0 to 1) and mode. Each struct that holds an IbPicture says whether
 * it owns the pixels. */
typedef struct {
  IbPixels *pixels; /* NULL when there is nothing to show */
  float opacity;
  IbBlend blend;
} IbPicture;

/* `top` over `under` in that mode. Multiply, as in GIMP, does not show over transparency. */
static inline IbColor ib_blend(IbBlend blend, IbColor top, IbColor under) {
  if (blend != IB_BLEND_MULTIPLY)
    return ib_color_over(top, under);
  float clear = 1 - top.a;
  return (IbColor){under.r * (top.r + clear), under.g * (top.g + clear), under.b * (top.b + clear),
                   under.a};
}
