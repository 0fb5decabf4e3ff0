/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/moments.h"

/* The variance of one pixel along each axis, since it is a square and not a point. */
#define PIXEL_VARIANCE (1 / 12.0)

typedef struct {
  double xx, xy, yy;
  double root; /* the square root of the determinant */
} Covariance;

void ib_moments_add_row(IbMoments *moments, int x, int y, int n, const IbColor *colors) {
  IbMoments row = {0};
  for (int i = 0; i < n; i++) {
    double alpha = colors[i].a, at = x + i + 0.5;
    row.mass += alpha;
    row.x += alpha * at;
    row.xx += alpha * at * at;
    row.red += colors[i].r;
    row.green += colors[i].g;
    row.blue += colors[i].b;
    row.peak = MAX(row.peak, colors[i].a);
  }
  row.y = row.mass * (y + 0.5);
  row.xy = row.x * (y + 0.5);
  row.yy = row.y * (y + 0.5);
  ib_moments_merge(moments, &row);
}

void ib_moments_add_pixels(IbMoments *moments, const IbPixels *pixels) {
  IbRect rect = pixels->rect;
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    ib_pixels_get(pixels, rect.x, y, rect.width, row);
    ib_moments_add_row(moments, rect.x, y, rect.width, row);
  }
}

void ib_moments_merge(IbMoments *moments, const IbMoments *other) {
  moments->mass += other->mass;
  moments->x += other->x;
  moments->y += other->y;
  moments->xx += other->xx;
  moments->xy += other->xy;
  moments->yy += other->yy;
  moments->red += other->red;
  moments->green += other->green;
  moments->blue += other->blue;
  moments->peak = MAX(moments->peak, other->peak);
}

IbPoint ib_moments_centre(const IbMoments *moments) {
  return ib_point(moments->x / moments->mass, moments->y / moments->mass);
}

static Covariance covariance_of(const IbMoments *moments) {
  double x = moments->x / moments->mass, y = moments->y / moments->mass;
  Covariance covariance = {.xx = MAX(moments->xx / moments->mass - x * x, 0) + PIXEL_VARIANCE,
                           .xy = moments->xy / moments->mass - x * y,
                           .yy = MAX(moments->yy / moments->mass - y * y, 0) + PIXEL_VARIANCE};
  covariance.root = MAX(sqrt(fabs(covariance.xx * covariance.yy - covariance.xy * covariance.xy)),
                        PIXEL_VARIANCE);
  return covariance;
}

/* The linear part is the square root of the covariance matrix. */
IbAffine ib_moments_frame(const IbMoments *moments) {
  Covariance s = covariance_of(moments);
  double size = sqrt(s.xx + s.yy + 2 * s.root);
  return (IbAffine){ib_point((s.xx + s.root) / size, s.xy / size),
                    ib_point(s.xy / size, (s.yy + s.root) / size), ib_moments_centre(moments)};
}

float ib_moments_radius(const IbMoments *moments) {
  Covariance covariance = covariance_of(moments);
  return sqrt(covariance.xx + covariance.yy);
}

IbColor ib_moments_color(const IbMoments *moments) {
  return (IbColor){moments->red / moments->mass, moments->green / moments->mass,
                   moments->blue / moments->mass, 1};
}

float ib_moments_solidity(const IbMoments *moments) {
  return moments->mass / (moments->peak * 4 * G_PI * covariance_of(moments).root);
}
