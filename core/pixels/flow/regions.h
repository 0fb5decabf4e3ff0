/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/proxy.h"

/* A proxy's art divided into superpixels of about equal size. They are grown along the art, so none
 * spans a gap, unless the art is a spray of specks. Each empty pixel belongs to a nearby region. */
typedef struct {
  guint count;    /* at least 1 */
  guint *labels;  /* for each pixel, its region */
  guint8 *is_art; /* for each pixel */
} IbRegions;

/* `spacing` is the distance between the regions' centres, in the key's pixels. */
IbRegions *ib_regions_new(const IbProxy *proxy, float spacing);
void ib_regions_free(IbRegions *regions);

/* The spacing that gives about `count` regions, or the smallest that the proxy allows. */
float ib_regions_spacing(const IbProxy *proxy, guint count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbRegions, ib_regions_free)
