/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"
#include "core/pixels/flow/mask.h"

/* Divides a flat drawing into regions, by connected-component labelling of its colours. An artist
 * who draws outlines draws one wherever a thing ends, so in such art a faint change of colour with
 * no line is shading, and divides nothing. */

/* What lies behind paint with less alpha than this shows through it. */
#define IB_OPAQUE_ENOUGH 0.95f

/* The members are as in flat-art.h, and are borrowed. The raster has a transparent margin. */
typedef struct {
  const IbRaster *raster;
  const IbMask *silhouette, *lines;
  gboolean is_line_art, is_pixel_art, has_outline;
} IbRegionSource;

/* Returns the region of each pixel, or -1 in lines, soft edges and the air. Free it with g_free().
 * Sets `n` to a number that is greater than every label. */
int *ib_label_regions(const IbRegionSource *art, guint *n);
