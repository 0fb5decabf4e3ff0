/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/local-pose.h"

/* A joint that is held through a gap: it goes straight from where one key has it to where the next
 * does, which is nowhere if the two agree. */
typedef struct {
  guint bone;
  gboolean is_head; /* of a root, or on a shaft; every other joint is some bone's tail */
} IbPin;

/* Changes the stances at `t` so that the pins (IbPin) hold, given the bones of the two keys.
 *
 * The two bones above a pin bend to reach it, the way that the keys bend them. Where they cannot,
 * or the keys do not say which way, the whole figure shifts, as hips do over a straight leg. Bones
 * past the pin keep their directions, so a foot stays flat. */
void ib_pins_hold(const IbSkeleton *skeleton, const GArray *pins, const IbBone *const keys[2],
                  float t, IbLocalPose *locals);
