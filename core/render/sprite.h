/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/sprite.h"
#include "core/render/canvas.h"

/* Composites the sprite. A face that is moved by whole pixels comes out exactly. With `pixel_art`
 * every face does move so unless it turns or grows, nothing is filtered, and a cross-fade is an
 * ordered dissolve. */
void ib_render_sprite(const IbSprite *sprite, gboolean pixel_art, IbCanvas *canvas);
