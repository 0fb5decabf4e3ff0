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

/* How far the drawing has come when `t` of a gap's time has passed. Exactly 0 at 0 and 1 at 1;
 * only overshoot leaves that range. */
double ib_ease(IbEasing easing, double t);
