/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/texture.h"

/* Background subtraction for two keys: parts each into a ground that both share, and the figures
 * that move over it, which can then be matched as if they had a layer of their own. The stages are:
 *
 * 1. Find the ground's motion (pan.h), if the keys fill the canvas. Any other ground is still.
 * 2. Find each key's foreground (foreground.h).
 * 3. Make a clean plate of each key, from what the other shows there, or else by inpainting.
 * 4. Matte the figures against the plates (core/image/matting.h). */
typedef struct {
  IbAffine motion;      /* of the ground, in canvas pixels */
  IbPixels *plates[2];  /* owned: each key without its figures */
  IbPixels *figures[2]; /* owned; both are NULL if nothing was found to move */
  /* Pixels of the first key: those that change, those in its figures, and the changes that neither
   * key's figures explain. */
  float changed, lifted, unexplained;
} IbGround;

/* Returns NULL if too little stays the same to be a ground. */
IbGround *ib_ground_find(const IbTexture *const textures[2], gboolean is_pixel_art);
void ib_ground_free(IbGround *ground);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbGround, ib_ground_free)
