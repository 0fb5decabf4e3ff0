/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/image/texture.h"
#include "core/pixels/flow/mask.h"

typedef struct {
  IbMask *masks[2];           /* both are NULL if nothing was found to move */
  gsize changed, unexplained; /* pixels of the first key; the second lie in neither foreground */
} IbForegrounds;

/* Segments two pictures of one rectangle into a foreground, and a ground that moves by `pan`. Each
 * key is cut by colour and contrast, as in GrabCut (Rother and others 2004), starting from the
 * pixels that changed (difference.h). The cut (grid-cut.h) tells a figure from the place that it
 * left, since only the figure has an outline.
 *
 * Returns NULL if too little stays the same to be a ground. */
IbForegrounds *ib_foregrounds_find(const IbTexture *const textures[2], IbSimilarity pan);
void ib_foregrounds_free(IbForegrounds *foregrounds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbForegrounds, ib_foregrounds_free)
