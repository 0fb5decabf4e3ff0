/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"

/* Finds a flat drawing's silhouette (silhouette.h), its outline (outline.h) and its regions
 * (flat-regions.h). */

/* Copies the `painted` rectangle of the picture. The `n` bones tell line art, which is empty where
 * they lie, from paint with holes in it. `trunk` runs up the body. */
IbFlatArt *ib_flat_art_new(const IbRaster *picture, IbRect painted, const IbBone *bones, guint n,
                           const IbBone *trunk, gboolean is_pixel_art);
