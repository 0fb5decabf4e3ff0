/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/easing.h"

#include <math.h>

/* With this coefficient, the motion goes a tenth past the key before it settles. */
#define OVERSHOOT 1.7

/* The share of its speed that a bounce keeps, and how many bounces there are. */
#define RESTITUTION 0.5
#define BOUNCES 3

/* A timing curve is solved to this many binary places. */
#define BISECTIONS 32

static double overshoot(double t) {
  double left = 1 - t;
  return 1 + left * left * (OVERSHOOT - (OVERSHOOT + 1) * left);
}

/* A fall from a height of 1 in a time of 1, and then its bounces under the same gravity. */
static double bounce(double t) {
  double total = 1;
  for (int n = 1; n <= BOUNCES; n++)
    total += 2 * pow(RESTITUTION, n);

  double since_top = t * total, speed = 1;
  for (int n = 0; n < BOUNCES && since_top > speed; n++) {
    since_top -= speed * (1 + RESTITUTION);
    speed *= RESTITUTION;
  }
  return 1 - (speed * speed - since_top * since_top);
}

double ib_ease(IbEasing easing, double t) {
  if (t <= 0 || t >= 1)
    return t <= 0 ? 0 : 1;
  switch (easing) {
  case IB_EASING_START_SLOW:
    return t * t;
  case IB_EASING_END_SLOW:
    return t * (2 - t);
  case IB_EASING_BOTH_SLOW:
    return t * t * (3 - 2 * t);
  case IB_EASING_OVERSHOOT:
    return overshoot(t);
  case IB_EASING_BOUNCE:
    return bounce(t);
  case IB_EASING_HOLD:
    return 0;
  case IB_EASING_LINEAR:
    break;
  }
  return t;
}

IbTimingCurve ib_easing_curve(IbEasing easing) {
  static const double heights[][2] = {[IB_EASING_LINEAR] = {1 / 3.0, 2 / 3.0},
                                      [IB_EASING_START_SLOW] = {0, 1 / 3.0},
                                      [IB_EASING_END_SLOW] = {2 / 3.0, 1},
                                      [IB_EASING_BOTH_SLOW] = {0, 1},
                                      [IB_EASING_OVERSHOOT] = {1 + OVERSHOOT / 3, 1},
                                      [IB_EASING_BOUNCE] = {1, 1},
                                      [IB_EASING_HOLD] = {0, 0}};
  return (IbTimingCurve){TRUE, 1 / 3.0, heights[easing][0], 2 / 3.0, heights[easing][1]};
}

static double bezier(double first, double second, double s) {
  return 3 * s * (1 - s) * (first * (1 - s) + second * s) + s * s * s;
}

double ib_ease_with(IbEasing easing, const IbTimingCurve *curve, double t) {
  if (!curve->is_given || t <= 0 || t >= 1)
    return ib_ease(easing, t);

  /* Time never falls along the curve, so bisection finds it even where the curve is vertical. */
  double s = 0.5;
  for (int halvings = 2; halvings < BISECTIONS; halvings++)
    s += ldexp(bezier(curve->x1, curve->x2, s) < t ? 1 : -1, -halvings);
  return bezier(curve->y1, curve->y2, s);
}
