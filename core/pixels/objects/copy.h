/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/object.h"

/* How one object was made from another by GIMP's transform tools, which leave only the pixels. */
typedef struct {
  IbAffine map;    /* from the first to the second, in canvas pixels */
  float gain;      /* the factor on its alpha */
  gboolean tinted; /* it was recoloured too */
  float detail;    /* how much fine detail the second has, as a factor on the first's */
} IbCopy;

static inline IbCopy ib_copy_unchanged(void) {
  return (IbCopy){.map = ib_affine_identity(), .gain = 1, .detail = 1};
}

/* Returns whether the second object is the first moved, scaled, squashed, sheared, rotated,
 * flipped, faded or recoloured, as far as the canvas shows them, and if so sets `copy`. If a
 * symmetry leaves a choice, the map is the one near `hint`, or the simplest if `hint` is NULL. */
gboolean ib_copy_find(IbObject *const objects[2], const IbAffine *hint, IbCopy *copy);

/* The same for identical pixels that are only shifted, which is very quick to test. */
gboolean ib_copy_find_exact(IbObject *const objects[2], IbCopy *copy);

/* As ib_copy_find(), for a map that is already roughly known, which needs no search. */
gboolean ib_copy_find_near(IbObject *const objects[2], IbAffine map, IbCopy *copy);
