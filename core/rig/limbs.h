/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/binding.h"

/* Turns a flat drawing into a cut-out where it has to be one. A limb that moves, and that lies
 * against the body or another limb, is traced (limb-contour.h) and cut free, and what it covered is
 * completed (limb-cut.h). The other limbs stay part of the body, and bend with it. */

/* Where a limb was cut from the body. */
typedef struct {
  IbPoint point;
  float radius;   /* of the limb there; 0 for the body itself */
  guint bones[2]; /* the limb's first, and the body's nearest */
} IbSocket;

typedef struct {
  IbPixels *pixels;
  IbPixels *solid; /* of line art: the same, with the areas that it encloses filled in; else NULL */
  IbPixels *matte; /* just those areas, or NULL */
  int rank;        /* greater is in front, and the body's is 0 */
  IbSocket socket;
  gboolean has_bone[]; /* for each bone of the skeleton; at least one is set */
} IbBodyPart;

/* Returns a reference to an array of IbBodyPart, which is empty if nothing has to be cut.
 * Only the bones whose `fits` say that they move the pixels count. */
GPtrArray *ib_cut_limbs(const IbBinder *binder, const IbPixels *pixels, const IbBoneFit *fits);
