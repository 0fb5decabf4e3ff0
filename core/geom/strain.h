/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"

/* The polar decomposition of an affine transform's linear part, in an animator's terms: squash and
 * perhaps flip, then rotate and scale. */
typedef struct {
  IbAffine squash; /* keeps areas and the origin; any flip is horizontal or vertical */
  float angle;     /* radians, within half a turn either way; with a flip, within a quarter */
  float scale;
} IbStrain;

IbStrain ib_strain_of(IbAffine a);

/* How large a change the transform looks, ignoring uniform scale, in units of a radian of rotation.
 * When several transforms fit a symmetric object, the artist most likely meant the one for which
 * this is least. */
float ib_affine_effort(IbAffine a);
