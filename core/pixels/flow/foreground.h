/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/image/texture.h"
#include "core/pixels/flow/mask.h"

/* Tells what moves in two opaque pictures from the ground that it moves over, given the ground's
 * own move. A pixel that changes is figure in one key or in both. Which it is follows from colour:
 * the figure's are found where things change in both keys, and the ground's all round.
 *
 * Writes a mask for each key, or NULL for both if nothing moves. Returns FALSE, and no masks, if
 * too little stays the same to be a ground. */
gboolean ib_foregrounds_find(const IbTexture *const textures[2], IbSimilarity pan, IbMask *masks[2]);
