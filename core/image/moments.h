/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/pixels.h"

/* Image moments up to the second order, weighted by alpha, from which a shape's position, size and
 * colour follow. Start from zeros. */
typedef struct {
  double mass; /* the area, in pixels */
  double x, y, xx, xy, yy;
  double red, green, blue;
  float peak; /* the greatest alpha */
} IbMoments;

/* Adds the `n` pixels of a row that start at (x, y). */
void ib_moments_add_row(IbMoments *moments, int x, int y, int n, const IbColor *colors);
void ib_moments_add_pixels(IbMoments *moments, const IbPixels *pixels);
void ib_moments_merge(IbMoments *moments, const IbMoments *other);

/* The functions below require a mass above zero. */

IbPoint ib_moments_centre(const IbMoments *moments);

/* The stretch, with no rotation, and the shift that take a round shape at the origin, with a
 * standard deviation of 1, to this shape's centre and covariance. */
IbAffine ib_moments_frame(const IbMoments *moments);

/* The root mean square distance from the centre. */
float ib_moments_radius(const IbMoments *moments);

/* The mean colour, made opaque. */
IbColor ib_moments_color(const IbMoments *moments);

/* 1 for a filled ellipse, and less for what is thin or hollow. No affine map or fade changes it. */
float ib_moments_solidity(const IbMoments *moments);
