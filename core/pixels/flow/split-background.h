/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"

/* Whether the picture fills the canvas, with nothing showing through. */
gboolean ib_texture_fills_canvas(const IbTexture *texture);

/* Looks for a ground that two such pictures share. If there is one, gives the flow its carry, and
 * the figures that move over it, if any do, with their patches. */
gboolean ib_split_background(IbFlow *flow, const IbTexture *const textures[2]);
