/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/plan/animation.h"
#include "plugin/layers.h"

/* Reads and plans the animation with the settings in `config`, under a progress bar so that it can
 * be cancelled. Gaps are matched later, as frames need them, and ib_plan_warn() then gives their
 * warnings. Under `strict` they are matched here, as any warning must stop the run. */
IbAnimation *ib_frames_prepare(IbSnapshot *snapshot, GimpProcedureConfig *config);

/* Tells the progress bar that this share of the frames is written. */
gboolean ib_frames_report(double share);

/* A frame that belongs to an image but is not yet in it, so that making it changes nothing. */
typedef struct {
  guint index;
  GimpLayer *layer;
  GimpPath *path; /* or NULL */
} IbDetachedFrame;

/* Puts the layer at that position from the top, and the path on top. */
void ib_frame_insert(const IbDetachedFrame *frame, GimpImage *image, IbStackPlace place);

/* Renders the frames with those indices (guint) for the image, with progress. Returns an array of
 * IbDetachedFrame, whose items are marked for clean-up (cleanup.h). */
GArray *ib_frames_make(const IbPlan *plan, const GArray *indices, GimpImage *image,
                       gboolean keep_paths);

/* Makes all the frames, and puts each on top of the image's layers at once, so that deleting the
 * image after a Cancel frees them. */
void ib_frames_fill(const IbPlan *plan, GimpImage *image, gboolean keep_paths);
