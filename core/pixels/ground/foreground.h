/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/image/texture.h"
#include "core/pixels/flow/mask.h"

/* Segments two pictures of one rectangle into a foreground, and a ground that moves by `pan`. Each
 * key is cut by colour and contrast, as in GrabCut (Rother and others 2004), starting from the
 * pixels that changed (difference.h). The cut (grid-cut.h) tells a figure from the place that it
 * left, since only the figure has an outline.
 *
 * Writes a new mask for each key, or NULL for both if nothing moves. Returns FALSE, and no masks,
 * if too little stays the same to be a background. */
gboolean ib_foregrounds_find(const IbTexture *const textures[2], IbSimilarity pan,
                             IbMask *masks[2]);
