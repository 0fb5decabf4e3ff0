/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/render/canvas.h"

/* Bends the faces of a sprite that has a flow until they meet, mixes them, and composites that.
 * With `pixel_art`, each pixel is one of the keys' own. */
void ib_render_flow(const IbSprite *sprite, gboolean pixel_art, IbCanvas *canvas);
