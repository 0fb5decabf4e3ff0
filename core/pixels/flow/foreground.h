/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/image/texture.h"
#include "core/pixels/flow/mask.h"

/* Segments two opaque pictures into a moving foreground and a background that moves by `pan`. A
 * pixel that changes is foreground in one key or in both, and colour histograms decide which: the
 * foreground's colours are those of the changed pixels of both keys, and the background's are those
 * round them.
 *
 * Writes a new mask for each key, or NULL for both if nothing moves. Returns FALSE, and no masks,
 * if too little stays the same to be a background. */
gboolean ib_foregrounds_find(const IbTexture *const textures[2], IbSimilarity pan,
                             IbMask *masks[2]);
