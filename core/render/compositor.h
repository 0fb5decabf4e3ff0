/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/render/canvas.h"

/* Composites drawings on a canvas, with the layers that their groups need. Start it with the canvas
 * alone, which it borrows. */
typedef struct {
  IbCanvas *canvas;
  GSList *spare_layers; /* IbCanvas: each is made when it is first needed */
} IbCompositor;

void ib_compositor_clear(IbCompositor *compositor);

/* Draws the drawing where it is placed, and as `view` shows that. `bounds` is the image's canvas,
 * at whose edges a picture that fills it ends once it is moved. */
void ib_compositor_draw(IbCompositor *compositor, const IbDrawing *drawing, IbAffine view,
                        IbRect bounds);

/* Whether the sprite extends its edges without limit. */
gboolean ib_sprite_is_unbounded(const IbSprite *sprite);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IbCompositor, ib_compositor_clear)
