/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/local-pose.h"

/* A joint that is held during a gap. It moves in a straight line between its positions in the two
 * keys, and so stays still if they are the same. */
typedef struct {
  guint bone;
  gboolean is_head; /* only for a root or a bone on a shaft; other joints are tails */
} IbPin;

/* Adjusts the local poses at `t` (0 to 1 through the gap) so that the pins (IbPin) hold, given the
 * bones of the two keys.
 *
 * The two bones above a pin reach it by two-bone inverse kinematics, bending the way that they do
 * in the keys. If they cannot reach, or the keys do not agree on a way, the whole figure is
 * translated, as hips are over a straight leg. Bones past the pin keep their directions, so a foot
 * stays flat. */
void ib_pins_hold(const IbSkeleton *skeleton, const GArray *pins, const IbBone *const keys[2],
                  float t, IbLocalPose *locals);
