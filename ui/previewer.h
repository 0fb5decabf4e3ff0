/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/reduce.h"
#include "core/plan/animation.h"
#include "core/read/classify/correction.h"
#include "ui/trial-export.h"

/* Applies the user's corrections to a snapshot, then reads, plans and renders it on a worker
 * thread. A request that a newer one has replaced is dropped. Call it from the main thread only. */
typedef struct IbPreviewer IbPreviewer;

/* Called from the main loop with each animation that is still up to date: once before its gaps are
 * matched, and again if matching gives more warnings. If an export is to be tried, it is called
 * once more with the `trial`, which is NULL before that. Both are borrowed for the call. */
typedef void (*IbPreviewFunc)(const IbAnimation *animation, const IbTrialExport *trial,
                              gpointer data);

/* The previewer does nothing until ib_previewer_set() gives it settings. */
IbPreviewer *ib_previewer_new(IbSnapshot *snapshot, IbPreviewFunc on_ready, gpointer data);

/* Frees the previewer, and returns the snapshot with every correction made. */
IbSnapshot *ib_previewer_finish(IbPreviewer *self);

/* `in_place` adds the warnings for frames that go into the source image. */
void ib_previewer_set(IbPreviewer *self, const IbSettings *settings, gboolean in_place);

/* From now on, each animation is also exported as a trial. It copies the request. */
void ib_previewer_try_export(IbPreviewer *self, const IbTrialRequest *request);

void ib_previewer_correct(IbPreviewer *self, IbCorrection correction);
void ib_previewer_forget_corrections(IbPreviewer *self);

/* From now on, it works as if the snapshot had no document. */
void ib_previewer_skip_document(IbPreviewer *self);

/* A new reference to a frame of the latest animation, perhaps reduced; NULL if it is not rendered
 * yet. Rendering goes on from that frame. A trial's pictures take the frames' place. */
cairo_surface_t *ib_previewer_frame(IbPreviewer *self, guint index);
