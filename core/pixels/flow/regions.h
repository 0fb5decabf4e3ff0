/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/proxy.h"

/* A study's art cut into small regions of about one size. They are grown along the art, so none
 * spans a gap, unless the art is a spray of specks. Each also owns the air that is nearest to it.
 */
typedef struct {
  guint count;    /* at least 1 */
  guint *labels;  /* for each pixel, its region */
  guint8 *is_art; /* for each pixel */
} IbRegions;

/* `spacing` is between their centres, in the key's pixels. */
IbRegions *ib_regions_new(const IbProxy *proxy, float spacing);
void ib_regions_free(IbRegions *regions);

/* The spacing that gives about `count` regions, or the least that the study allows. */
float ib_regions_spacing(const IbProxy *proxy, guint count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbRegions, ib_regions_free)
