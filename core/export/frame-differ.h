/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/frame-stream.h"
#include "core/export/indexer.h"

/* One image of a GIF. */
typedef struct {
  IbRect rect;
  IbIndex *indices; /* IB_CLEAR leaves a pixel as it was */
  int delay;        /* milliseconds */
  gboolean erases;  /* after its delay, its rectangle is made transparent */
} IbDeltaFrame;

void ib_delta_frame_free(IbDeltaFrame *delta);

/* Cuts a film's frames down to what each changes. Equal frames in a row become one cutout, but
 * there are always two, as players take a single one for a still. */
typedef struct IbFrameDiffer IbFrameDiffer;

/* With a full palette the film must be opaque: only a cutout that lacks a colour can be clear. If
 * it `repeats`, the last cutout erases what the first would not cover. */
IbFrameDiffer *ib_frame_differ_new(IbRect canvas, const IbPalette *palette, gboolean dithers,
                        gboolean repeats);
void ib_frame_differ_free(IbFrameDiffer *differ);

/* Takes each frame in turn. A cutout depends on the frame after it, so this returns an earlier one,
 * or NULL, and ib_frame_differ_finish() the last. */
IbDeltaFrame *ib_frame_differ_add(IbFrameDiffer *differ, const IbFrameStream *stream);
IbDeltaFrame *ib_frame_differ_finish(IbFrameDiffer *differ);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDeltaFrame, ib_delta_frame_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFrameDiffer, ib_frame_differ_free)
