/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/animation.h"

/* Where frames go when they are inserted into the source image, between its key layers. A key's own
 * layer then serves as its frame. Frames are indices into the plan's timing. */

/* Whether the frames belong to the scene's clock, and not to the gaps of one track. No key's layer
 * then serves as a frame, and each frame's layer stores its time in place of its position. */
gboolean ib_in_place_goes_by_time(const IbPlan *plan);

/* The indices (guint) of the frames to insert, which are all but those that a key's layer serves
 * as. */
GArray *ib_in_place_frames(const IbPlan *plan);

/* The key layer that serves as the frame just before that one, or NULL. */
const IbLayer *ib_in_place_key_before(const IbPlan *plan, guint frame);

/* The first layer that serves as a frame, or NULL. Any frames before it go just below it. */
const IbLayer *ib_in_place_first_key(const IbPlan *plan);

/* The frame's position among the keys, not counting retouched in-betweens as keys. It is stored on
 * the frame's layer. */
double ib_in_place_position(const IbPlan *plan, guint frame);

/* Warns if exporting the source image with those frames in it would not give the animation. */
void ib_in_place_warn(IbAnimation *animation);
