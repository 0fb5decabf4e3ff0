/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/object.h"

/* How one object was made from another, by GIMP's transform tools, which bake it into pixels. */
typedef struct {
  IbAffine map;    /* from the first to the second */
  float gain;      /* on its alpha */
  gboolean tinted; /* it was recoloured too */
  float detail;    /* how much the second holds, as a factor on the first's */
} IbCopy;

static inline IbCopy ib_copy_unchanged(void) {
  return (IbCopy){.map = ib_affine_identity(), .gain = 1, .detail = 1};
}

/* Whether the second is the first moved, scaled, squashed, sheared, turned, flipped, faded or
 * recoloured, as far as the canvas shows them. If a symmetry leaves a choice, the map is the one
 * near `hint`, or with a NULL hint the plainest. */
gboolean ib_copy_find(IbObject *const objects[2], const IbAffine *hint, IbCopy *copy);

/* The same for a mere move by whole pixels, which costs next to nothing. */
gboolean ib_copy_find_exact(IbObject *const objects[2], IbCopy *copy);
