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
} IbCutout;

void ib_cutout_free(IbCutout *cutout);

/* Cuts a film's frames down to what each changes. Equal frames in a row become one cutout, but
 * there are always two, as players take a single one for a still. */
typedef struct IbCutter IbCutter;

/* With a full palette the film must be opaque: only a cutout that lacks a colour can be clear. If
 * it `repeats`, the last cutout erases what the first would not cover. */
IbCutter *ib_cutter_new(IbRect canvas, const IbPalette *palette, gboolean dithers,
                        gboolean repeats);
void ib_cutter_free(IbCutter *cutter);

/* Takes each frame in turn. A cutout depends on the frame after it, so this returns an earlier one,
 * or NULL, and ib_cutter_finish() the last. */
IbCutout *ib_cutter_add(IbCutter *cutter, const IbFrameStream *stream);
IbCutout *ib_cutter_finish(IbCutter *cutter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCutout, ib_cutout_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCutter, ib_cutter_free)
