/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/draw-list.h"
#include "core/render/background.h"

/* Turns drawings into pixels on a stage, which it borrows. Each thread needs its own. */
typedef struct IbPainter IbPainter;

/* Patches will be made of whole tiles of that size, each side a multiple of 8. */
IbPainter *ib_painter_new(const IbBackground *background, int tile_width, int tile_height);
void ib_painter_free(IbPainter *painter);

/* The frame, as an array of IbPixels that replace those parts of the stage's empty frame. */
GPtrArray *ib_painter_patches(IbPainter *painter, const IbDrawList *list);

/* The whole frame. */
IbPixels *ib_painter_frame(IbPainter *painter, const IbDrawList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPainter, ib_painter_free)
