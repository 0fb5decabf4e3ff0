/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum {
  IB_EASING_LINEAR,
  IB_EASING_START_SLOW,
  IB_EASING_END_SLOW,
  IB_EASING_BOTH_SLOW,
  IB_EASING_OVERSHOOT,
  IB_EASING_BOUNCE,
  IB_EASING_HOLD,
} IbEasing;

/* The progress of the motion when the share `t` of a gap's time has passed. It is exactly 0 at 0
 * and 1 at 1, and only overshoot leaves that range. */
double ib_ease(IbEasing easing, double t);
