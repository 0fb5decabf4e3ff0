/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"
#include "core/geom/rect.h"
#include "core/geom/similarity.h"

/* An affine transform as the columns of its matrix: the images of the x and y unit vectors, and the
 * translation in pixels. */
typedef struct {
  IbPoint x, y, shift;
} IbAffine;

static inline IbAffine ib_affine_shift(IbPoint shift) {
  return (IbAffine){ib_point(1, 0), ib_point(0, 1), shift};
}

static inline IbAffine ib_affine_identity(void) {
  return ib_affine_shift(ib_point(0, 0));
}

static inline IbAffine ib_affine_of(IbSimilarity s) {
  return (IbAffine){s.turn, ib_perpendicular(s.turn), s.shift};
}

/* Applies the linear part only, without the translation. */
static inline IbPoint ib_affine_vector(IbAffine a, IbPoint vector) {
  return ib_step(ib_scale(a.x, vector.x), a.y, vector.y);
}

static inline IbPoint ib_affine_apply(IbAffine a, IbPoint point) {
  return ib_add(ib_affine_vector(a, point), a.shift);
}

/* `a`, shifted so that it takes `from` to `to`. */
static inline IbAffine ib_affine_through(IbAffine a, IbPoint from, IbPoint to) {
  return (IbAffine){a.x, a.y, ib_sub(to, ib_affine_vector(a, from))};
}

static inline IbAffine ib_affine_then(IbAffine first, IbAffine second) {
  return (IbAffine){ib_affine_vector(second, first.x), ib_affine_vector(second, first.y),
                    ib_affine_apply(second, first.shift)};
}

/* The determinant: the factor by which areas scale, which is negative for a reflection. */
static inline float ib_affine_area(IbAffine a) {
  return ib_cross(a.x, a.y);
}

/* The geometric mean of the factors by which lengths scale. */
static inline float ib_affine_zoom(IbAffine a) {
  return sqrtf(fabsf(ib_affine_area(a)));
}

/* The same, but negative if the map mirrors. */
static inline float ib_affine_signed_zoom(IbAffine a) {
  return copysignf(ib_affine_zoom(a), ib_affine_area(a));
}

/* A singular transform has no inverse, and gives all zeros. */
IbAffine ib_affine_invert(IbAffine a);

/* Whether `a` is a translation by whole pixels, to within 0.01 pixels everywhere in `rect`. */
gboolean ib_affine_keeps_grid(IbAffine a, IbRect rect);

/* Whether it moves no point within 1,000 pixels of the origin by more than 0.01 pixels. */
gboolean ib_affine_is_identity(IbAffine a);

/* Takes one box onto the other. `signs` are 1 along x and y, or -1 to flip that way. A box that is
 * flat counts as a little thicker. */
IbAffine ib_affine_between_boxes(IbBox from, IbBox to, IbPoint signs);

/* Returns a new line. */
IbLine *ib_line_mapped(const IbLine *line, IbAffine a);

/* The bounding box of the transformed `rect`, grown by `margin` pixels. */
IbRect ib_affine_bounds(IbAffine a, IbRect rect, float margin);

/* The greatest distance in pixels between the images under `a` and `b` of any point of `rect`. */
float ib_affine_distance(IbAffine a, IbAffine b, IbRect rect);
