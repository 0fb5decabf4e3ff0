/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cglm/struct/vec2.h>
#include <glib.h>

/* Plane geometry and the small solvers that the rest of the core is built on. Nothing in this
 * folder knows about colours, layers or time.
 *
 * - Vectors and transforms: point.h, box.h, rect.h, similarity.h (with least-squares fitting, Horn
 *   1987), affine.h and strain.h (polar decomposition).
 * - Curves: curve.h flattens Bézier curves to the polylines of line.h, measure.h parameterises
 *   those by arc length, and corners.h and curve-fit.h (Schneider 1990) turn them back.
 * - Rasterising: coverage.h, thin-line.h, blur.h and dither.h; swell.h outlines a stroke.
 * - Meshes over a picture: fringe.h and mesh.h.
 * - Searching and solving: point-tree.h, line-index.h, assignment.h, equations.h and springs.h. */

/* A position or a vector in image pixels, x to the right and y down, so that a positive angle is
 * clockwise on screen. Angles are in radians. Where a point is used as a rotation and scale, it is
 * the complex number x + iy. */
typedef vec2s IbPoint;

#define IB_PI ((float)G_PI)

static inline IbPoint ib_point(float x, float y) {
  return (IbPoint){.raw = {x, y}};
}

static inline IbPoint ib_add(IbPoint a, IbPoint b) {
  return glms_vec2_add(a, b);
}

static inline IbPoint ib_sub(IbPoint a, IbPoint b) {
  return glms_vec2_sub(a, b);
}

static inline IbPoint ib_scale(IbPoint a, float factor) {
  return glms_vec2_scale(a, factor);
}

/* `from` moved by `amount` times `step`. */
static inline IbPoint ib_step(IbPoint from, IbPoint step, float amount) {
  return ib_add(from, ib_scale(step, amount));
}

static inline float ib_dot(IbPoint a, IbPoint b) {
  return glms_vec2_dot(a, b);
}

static inline float ib_cross(IbPoint a, IbPoint b) {
  return glms_vec2_cross(a, b);
}

static inline float ib_norm(IbPoint a) {
  return glms_vec2_norm(a);
}

static inline float ib_distance(IbPoint a, IbPoint b) {
  return ib_norm(ib_sub(a, b));
}

static inline float ib_distance2(IbPoint a, IbPoint b) {
  return glms_vec2_norm2(ib_sub(a, b));
}

/* Normalises a vector. The zero vector stays zero. */
static inline IbPoint ib_unit(IbPoint a) {
  return glms_vec2_normalize(a);
}

/* Rotates a vector by a quarter turn clockwise. */
static inline IbPoint ib_perpendicular(IbPoint a) {
  return ib_point(-a.y, a.x);
}

/* Linear interpolation. Neither function clamps `t`, since easings overshoot. */
static inline float ib_mix(float a, float b, float t) {
  return a + (b - a) * t;
}

static inline IbPoint ib_lerp(IbPoint a, IbPoint b, float t) {
  return ib_step(a, ib_sub(b, a), t);
}

static inline IbPoint ib_polar(float radius, float angle) {
  return ib_point(radius * cosf(angle), radius * sinf(angle));
}

/* The complex product: `a` turned and scaled by `b`. */
static inline IbPoint ib_mul(IbPoint a, IbPoint b) {
  return ib_point(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* The complex quotient; zero when `b` is. */
static inline IbPoint ib_div(IbPoint a, IbPoint b) {
  float size = ib_dot(b, b);
  return size > 0 ? ib_point(ib_dot(a, b) / size, ib_cross(b, a) / size) : b;
}

/* Interpolates between two vectors, rotating through `angle` at a constant rate and blending the
 * remaining difference linearly. */
static inline IbPoint ib_lerp_turning(IbPoint from, IbPoint to, float angle, float t) {
  return ib_mul(ib_polar(1, t * angle), ib_lerp(from, ib_mul(to, ib_polar(1, -angle)), t));
}

static inline float ib_angle(IbPoint a) {
  return atan2f(a.y, a.x);
}

/* The signed angle from the direction of `a` to that of `b`, from -pi to pi. */
static inline float ib_angle_between(IbPoint a, IbPoint b) {
  return atan2f(ib_cross(a, b), ib_dot(a, b));
}

/* Adds the multiple of 2 pi to `angle` that brings it nearest to `reference`. */
static inline float ib_angle_near(float angle, float reference) {
  return reference + remainderf(angle - reference, 2 * IB_PI);
}

static inline float ib_clamp01(float value) {
  return CLAMP(value, 0, 1);
}

/* Smoothstep: rises from 0 at `low` to 1 at `high`. */
static inline float ib_ramp(float low, float high, float value) {
  return glm_smoothstep(low, high, value);
}

/* How far along the segment from `a` to `b`, 0 to 1, the point nearest to `p` lies. */
static inline float ib_project(IbPoint p, IbPoint a, IbPoint b) {
  float size = ib_distance2(a, b);
  return size > 0 ? ib_clamp01(ib_dot(ib_sub(p, a), ib_sub(b, a)) / size) : 0;
}

static inline IbPoint ib_segment_nearest(IbPoint p, IbPoint a, IbPoint b) {
  return ib_lerp(a, b, ib_project(p, a, b));
}

static inline float ib_segment_distance(IbPoint p, IbPoint a, IbPoint b) {
  return ib_distance(p, ib_segment_nearest(p, a, b));
}
