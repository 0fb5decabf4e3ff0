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

/* A timing curve, given as the two inner control points of a cubic Bézier curve from (0, 0) to
 * (1, 1), as in CSS. `x1` and `x2` are from 0 to 1. Zeros throughout stand for no curve. */
typedef struct {
  gboolean is_given;
  double x1, y1, x2, y2;
} IbTimingCurve;

/* The curve that spaces frames as the easing does. A bounce and a hold have none, and give the
 * nearest. */
IbTimingCurve ib_easing_curve(IbEasing easing);

/* The same as ib_ease(), but by the curve if that is given. */
double ib_ease_with(IbEasing easing, const IbTimingCurve *curve, double t);
