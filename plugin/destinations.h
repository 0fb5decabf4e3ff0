/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/plan/plan.h"
#include "plugin/user-choices.h"

/* The values of the `destination` argument. */
typedef enum {
  IB_DESTINATION_NEW_IMAGE,
  IB_DESTINATION_THIS_IMAGE,
} IbDestination;

/* An empty image with the source's precision, resolution and colour profile, and with undo off. An
 * indexed source gives an RGB image, unless it `keeps_palette`. */
GimpImage *ib_image_new_like(GimpImage *source, int width, int height, gboolean keeps_palette);

/* Such an image with all the frames. */
GimpImage *ib_write_new_image(const IbPlan *plan, GimpImage *source, gboolean keep_paths);

/* Puts the in-betweens between their keys, in place of those of an earlier run, and writes the
 * choices, all as one undo step. The image does not change until every
 * frame is ready. */
void ib_write_this_image(const IbPlan *plan, GimpImage *image, gboolean keep_paths,
                         const IbUserChoices *choices);
