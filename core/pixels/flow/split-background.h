/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"

/* Whether the picture fills the canvas, with nothing showing through. */
gboolean ib_texture_fills_canvas(const IbTexture *texture);

/* Returns whether two pictures that fill the canvas share a background. If they do, sets the flow's
 * global motion to the background's, and, if anything moves over it, sets the foregrounds and
 * infills. */
gboolean ib_split_background(IbFlow *flow, const IbTexture *const textures[2]);
