/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* The speed at a key, from the mean speeds before and after it. It is their harmonic mean, and 0
 * where the motion rests or turns back, so a cubic through the keys never overshoots them (Fritsch
 * and Butland 1984). */
static inline float ib_blend_speed(float before, float after) {
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/* The two tangent functions of the cubic Hermite basis: how far a cubic is from linear motion at
 * `t`, for each unit of extra speed at its start (x) and at its end (y). */
static inline IbPoint ib_spline_bends(float t) {
  return ib_point(t * (1 - t) * (1 - t), t * t * (t - 1));
}

/* ib_blend_speed() along each axis, so that a jump peaks at its key and a landing stays on the
 * floor. */
static inline IbPoint ib_blend_velocity(IbPoint before, IbPoint after) {
  return ib_point(ib_blend_speed(before.x, after.x), ib_blend_speed(before.y, after.y));
}
