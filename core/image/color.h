/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* A colour in linear light in the image's colour space, premultiplied by alpha. All zeros is
 * transparent. */
typedef struct {
  float r, g, b, a;
} IbColor;

/* A colour in one vector register, for inner loops. It need not be aligned. */
typedef float IbColorVector __attribute__((vector_size(16), aligned(4), may_alias));

static inline IbColorVector ib_color_vector(const IbColor *color) {
  return *(const IbColorVector *)color;
}

static inline IbColor ib_vector_color(IbColorVector vector) {
  return (IbColor){vector[0], vector[1], vector[2], vector[3]};
}

static inline IbColor ib_color_scale(IbColor c, float factor) {
  return (IbColor){c.r * factor, c.g * factor, c.b * factor, c.a * factor};
}

static inline IbColor ib_color_add(IbColor a, IbColor b) {
  return (IbColor){a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}

static inline IbColor ib_color_sub(IbColor a, IbColor b) {
  return ib_color_add(a, ib_color_scale(b, -1));
}

static inline float ib_color_dot(IbColor a, IbColor b) {
  return a.r * b.r + a.g * b.g + a.b * b.b + a.a * b.a;
}

/* The largest absolute value of the four channels. */
static inline float ib_color_max_norm(IbColor c) {
  return MAX(MAX(fabsf(c.r), fabsf(c.g)), MAX(fabsf(c.b), fabsf(c.a)));
}

/* The squared Euclidean distance between the two, in linear light. */
static inline float ib_color_miss2(IbColor a, IbColor b) {
  return ib_color_dot(ib_color_sub(a, b), ib_color_sub(a, b));
}

static inline IbColor ib_color_mix(IbColor a, IbColor b, float t) {
  return ib_color_add(ib_color_scale(a, 1 - t), ib_color_scale(b, t));
}

/* The luminance for sRGB's primaries, with the weights that babl uses to convert to grey. */
static inline float ib_color_luminance(IbColor c) {
  return 0.2225f * c.r + 0.7169f * c.g + 0.0606f * c.b;
}

/* GIMP's Normal mode. */
static inline IbColor ib_color_over(IbColor top, IbColor under) {
  return ib_color_add(top, ib_color_scale(under, 1 - top.a));
}

/* Applies a gamma of 2, so that the channels are roughly perceptual. The result is still
 * premultiplied, so fading the colour scales it. */
static inline IbColor ib_color_as_seen(IbColor c) {
  return (IbColor){sqrtf(ib_clamp01(c.r * c.a)), sqrtf(ib_clamp01(c.g * c.a)),
                   sqrtf(ib_clamp01(c.b * c.a)), ib_clamp01(c.a)};
}

/* The greatest difference in any channel after a gamma of 2, from 0 to 1. Constants that are
 * described as colour distances are in this unit. */
float ib_color_distance(IbColor a, IbColor b);
