/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/sprite.h"
#include "core/render/canvas.h"

/* Composites the sprite, whose transforms map to the pixels of `canvas`. A source that is moved by
 * whole pixels is copied exactly. With `pixel_art`, sources are snapped to whole pixels, nothing is
 * filtered, and a cross-fade becomes an ordered dither. */
void ib_render_sprite(const IbSprite *sprite, gboolean pixel_art, IbCanvas *canvas);
