/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/reduce.h"
#include "core/plan/animation.h"
#include "core/read/classify/correction.h"

/* Corrects, reads, prepares and renders a snapshot on a thread of its own, always for the latest
 * settings. Call it from the main thread only. */
typedef struct IbPreviewer IbPreviewer;

/* Called from the main loop with each animation that is not already out of date. That is before its
 * gaps are matched, and again if they give more warnings. It is valid for the length of the call.
 */
typedef void (*IbPreviewFunc)(const IbAnimation *animation, gpointer data);

/* It rests until it is given settings. */
IbPreviewer *ib_previewer_new(IbSnapshot *snapshot, IbPreviewFunc on_ready, gpointer data);

/* Frees the previewer, and returns the snapshot with every correction made. */
IbSnapshot *ib_previewer_finish(IbPreviewer *self);

/* `in_place` adds the warnings for frames that go into the source image. */
void ib_previewer_set(IbPreviewer *self, const IbSettings *settings, gboolean in_place);

void ib_previewer_correct(IbPreviewer *self, IbCorrection correction);
void ib_previewer_forget_corrections(IbPreviewer *self);

/* From now on, it works as if the snapshot had no document. */
void ib_previewer_skip_document(IbPreviewer *self);

/* A new reference to a frame of the latest animation, perhaps reduced; NULL if it is not rendered
 * yet. Rendering goes on from that frame. */
cairo_surface_t *ib_previewer_frame(IbPreviewer *self, guint index);
