/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"
#include "core/pixels/flow/mask.h"

/* A band of dark ink that is about equally wide all round a shape. In these functions `colors`
 * covers the same pixels as the shape, and is as ib_color_as_seen() gives it. */
typedef struct {
  IbColor ink;
  int width; /* pixels; 0 if the shape has no outline */
} IbOutline;

/* How far the outline of a shape may reach beyond it, in pixels. */
int ib_outline_reach(const IbMask *shape);

IbOutline ib_outline_measure(const IbMask *shape, const IbRaster *colors);
gboolean ib_outline_has_color(IbOutline outline, IbColor color);

/* Grows the shape to take in its outline. */
void ib_outline_add(IbMask *shape, const IbRaster *colors, IbOutline outline);
