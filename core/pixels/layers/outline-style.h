/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"

/* The line with which a drawing's shapes are outlined. */
typedef struct {
  IbColor color; /* opaque */
  float width;   /* in pixels; 0 if the drawing has no outline */
} IbOutlineStyle;

/* Reads it from the silhouette of a drawing that has a transparent margin. */
IbOutlineStyle ib_outline_style_find(const IbRaster *drawing);

/* Whether a pixel is of the outline's colour, whatever its alpha. */
gboolean ib_is_outline_ink(IbOutlineStyle outline, IbColor color);
