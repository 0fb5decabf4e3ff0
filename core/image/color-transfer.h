/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/texture.h"

/* An affine map of opaque colours, which acts on them as they are seen. It can stand for a change
 * of brightness, contrast, tint, hue or saturation. */
typedef struct {
  float rows[3][4]; /* the weights of red, green, blue and 1 in each new channel */
} IbColorTransfer;

/* The least-squares transfer from the colours of one opaque picture to those of another at the same
 * places, where `map` takes the first on to the second. What their overlap does not settle, such as
 * the fate of red between two grey pictures, is left unchanged. */
IbColorTransfer ib_color_transfer_fit(const IbTexture *from, const IbTexture *to, IbAffine map);

IbColor ib_color_transfer_apply(const IbColorTransfer *transfer, IbColor color);
