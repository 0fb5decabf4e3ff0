/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"

/* What an affine map does, as an animator would say it: squash and perhaps flip, then turn and
 * scale. This is its polar decomposition. */
typedef struct {
  IbAffine squash; /* keeps areas and the origin; a flip is left to right or top to bottom */
  float angle;     /* within half a turn either way; with a flip, within a quarter */
  float scale;
} IbStrain;

IbStrain ib_strain_of(IbAffine a);

/* How much it asks of the eye, apart from size, in radians of a plain turn. Where a symmetric thing
 * can be read in several ways, the artist most likely meant the least. */
float ib_affine_effort(IbAffine a);
