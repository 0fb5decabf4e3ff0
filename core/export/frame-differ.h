/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/frame-stream.h"
#include "core/export/indexer.h"

/* One image of a GIF: the rectangle of the canvas that a frame changes. */
typedef struct {
  IbRect rect;
  IbIndex *indices; /* IB_CLEAR leaves a pixel as it was */
  int delay;        /* milliseconds */
  gboolean erases;  /* after its delay, its rectangle is made transparent */
} IbDeltaFrame;

void ib_delta_frame_free(IbDeltaFrame *delta);

/* Frame differencing for GIFs: crops each frame to what it changes, and chooses its disposal.
 * Consecutive equal frames are merged, but at least two remain, as players treat one as a still. */
typedef struct IbFrameDiffer IbFrameDiffer;

/* With a full palette the frames must be opaque, since transparency needs an index that the delta
 * frame does not use. If the GIF `repeats`, the last delta frame erases what the first would not
 * cover. */
IbFrameDiffer *ib_frame_differ_new(IbRect canvas, const IbPalette *palette, gboolean dithers,
                                   gboolean repeats);
void ib_frame_differ_free(IbFrameDiffer *differ);

/* Takes each frame in turn. A delta frame depends on the frame after it, so this returns an earlier
 * one, or NULL, and ib_frame_differ_finish() returns the last. The caller frees them. */
IbDeltaFrame *ib_frame_differ_add(IbFrameDiffer *differ, const IbFrameStream *stream);
IbDeltaFrame *ib_frame_differ_finish(IbFrameDiffer *differ);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDeltaFrame, ib_delta_frame_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFrameDiffer, ib_frame_differ_free)
