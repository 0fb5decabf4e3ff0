/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* The speed at a key, from the mean speeds before and after it. It is their harmonic mean, and 0
 * where the motion rests or turns back, so a cubic through the keys never overshoots them (Fritsch
 * and Butland 1984). */
static inline float ib_blend_speed(float before, float after) {
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/* The same along each axis, so that the top of a jump is its key. Where that would all but stop
 * something that only goes round a corner, it rounds the corner instead. */
static inline IbPoint ib_blend_velocity(IbPoint before, IbPoint after) {
  IbPoint by_axis = ib_point(ib_blend_speed(before.x, after.x), ib_blend_speed(before.y, after.y));
  IbPoint rounded = ib_scale(ib_add(ib_unit(before), ib_unit(after)),
                             ib_blend_speed(ib_norm(before), ib_norm(after)) / 2);
  float kept = ib_norm(rounded) > 0 ? ib_norm(by_axis) / ib_norm(rounded) : 1;
  return ib_lerp(rounded, by_axis, ib_ramp(0.2f, 0.6f, kept));
}

/* The cubic from 0 to 1 that leaves and arrives at those speeds. */
static inline float ib_hermite(float leaving, float arriving, float t) {
  return t * t * (3 - 2 * t) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
}
