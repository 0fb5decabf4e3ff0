/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/blend.h"
#include "core/image/pixels.h"

/* Pixels with a layer's opacity (0 to 1) and mode. Each struct that holds an IbPicture says whether
 * it owns the pixels. */
typedef struct {
  IbPixels *pixels; /* NULL when there is nothing to show */
  float opacity;
  IbBlend blend;
} IbPicture;

/* Composites `n` pictures over `colors`, which cover `row`. `scratch` has room for as many. */
void ib_pictures_composite(const IbPicture *pictures, guint n, IbRect row, IbColor *scratch,
                           IbColor *colors);

/* Returns a new reference to the pixels, which may be NULL, multiplied by the alpha of `mask` and
 * trimmed. Nothing shows outside a mask, and everything shows if it is NULL. */
IbPixels *ib_pixels_masked(IbPixels *pixels, const IbPixels *mask);
