/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/draw-list.h"
#include "core/render/background.h"

/* The software renderer, which turns a draw list into a frame. It composites from back to front
 * (the painter's algorithm) in linear light with premultiplied alpha, in any layer mode
 * (core/image/blend.h), and tracks dirty regions so that a frame costs only what moves in it. The
 * stages are:
 *
 * 1. The still layers are prepared once (background.h). They are composited lazily (backdrop.h), or
 *    resampled on each frame if there is a camera (camera-stills.h).
 * 2. Each track's sprites (sprite.h, flow.h), skinned meshes (warp.h) and strokes (strokes.h) are
 *    placed and composited (compositor.h) on a canvas that records the pixels touched (canvas.h).
 *    sampler.h and cubic.h filter the textures, and raster-cache.h keeps drawings that repeat.
 * 3. The touched pixels get the front layers, and are converted to the frame's format (encoder.h).
 *
 * preview-renderer.h reduces frames for the screen. A painter borrows its background, and each
 * thread needs a painter of its own. */
typedef struct IbPainter IbPainter;

/* Patches will be made of whole tiles of that size in pixels. Each side is a multiple of 8. */
IbPainter *ib_painter_new(const IbBackground *background, int tile_width, int tile_height);
void ib_painter_free(IbPainter *painter);

/* Returns the frame as a new array of IbPixels, which replace those parts of the background's empty
 * frame. The array is empty if nothing was drawn. */
GPtrArray *ib_painter_patches(IbPainter *painter, const IbDrawList *list);

/* The whole frame. */
IbPixels *ib_painter_frame(IbPainter *painter, const IbDrawList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPainter, ib_painter_free)
