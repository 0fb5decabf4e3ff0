/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/strain.h"

/* A flip costs just under half a turn, so an arrow that points exactly the other way is read as
 * flipped, and one that points nearly that way as rotated. */
#define FLIP_COST 3.0f

/* The Scale tool squashes along the canvas's axes, so an oblique squash costs this many times
 * more. */
#define SHEAR_COST 2.5f

/* Scaling along one axis only, as when a progress bar fills, costs at most this much. */
#define MAX_ONE_AXIS_COST 1.0f

IbStrain ib_strain_of(IbAffine a) {
  IbPoint flip = ib_point(1, 1);
  if (ib_affine_area(a) < 0)
    flip = a.y.y - a.x.x >= -1e-3f * ib_affine_zoom(a) ? ib_point(-1, 1) : ib_point(1, -1);
  IbPoint x = ib_scale(a.x, flip.x), y = ib_scale(a.y, flip.y);
  IbStrain strain = {.angle = atan2f(x.y - y.x, x.x + y.y), .scale = MAX(ib_affine_zoom(a), 1e-6f)};
  IbPoint inverse = ib_polar(1 / strain.scale, -strain.angle);
  strain.squash = (IbAffine){.x = ib_mul(a.x, inverse), .y = ib_mul(a.y, inverse)};
  return strain;
}

float ib_affine_effort(IbAffine a) {
  IbStrain strain = ib_strain_of(a);
  IbAffine squash = strain.squash;
  float axial = fabsf(squash.x.x) - fabsf(squash.y.y),
        shear = fabsf(squash.x.y) + fabsf(squash.y.x);
  float squashing = 2 * asinhf(hypotf(axial, SHEAR_COST * shear) / 2);
  if (MIN(ib_distance(a.x, ib_point(1, 0)), ib_distance(a.y, ib_point(0, 1))) < 0.05f)
    squashing = MIN(squashing, MAX_ONE_AXIS_COST + SHEAR_COST * shear);
  return fabsf(strain.angle) + squashing + (ib_affine_area(a) < 0 ? FLIP_COST : 0);
}
