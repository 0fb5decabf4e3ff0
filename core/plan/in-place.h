/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/animation.h"

/* Frames that go into the source image, between its keys. */

/* The indices (guint) of the frames to insert: all but those that a key's own layer stands for. */
GArray *ib_in_place_frames(const IbPlan *plan);

/* The key layer that stands for the frame just before that one, or NULL if none does. */
const IbLayer *ib_in_place_key_before(const IbPlan *plan, guint frame);

/* The first layer that stands for a frame, or NULL. Any frames before it go just below it. */
const IbLayer *ib_in_place_first_key(const IbPlan *plan);

/* A frame's position if no in-between had been retouched, to be noted on its layer. */
double ib_in_place_position(const IbPlan *plan, guint frame);

/* Warns if exporting the source image with those frames in it would not give the animation. */
void ib_in_place_warn(IbAnimation *animation);
