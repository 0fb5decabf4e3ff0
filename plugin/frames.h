/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/anim/plan.h"

/* A frame that belongs to an image but is not yet in it, so that making it changes nothing. */
typedef struct {
  guint index;
  GimpLayer *layer;
  GimpPath *path; /* or NULL */
} IbLooseFrame;

/* Renders the frames with those indices (guint) for the image, with progress.
 * Returns an array of IbLooseFrame. */
GArray *ib_frames_make(const IbPlan *plan, const GArray *indices, GimpImage *image,
                       gboolean keep_paths);

/* Makes all the frames, and puts each on top of the image's layers at once, so that deleting the
 * image after a Cancel frees them. */
void ib_frames_fill(const IbPlan *plan, GimpImage *image, gboolean keep_paths);
