/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/object.h"

/* A copy is guessed from the two shapes' moments, which leave only a turn and a flip to try. Where
 * the canvas cuts one off, a thumbnail of it is tried at every place, angle and size. Each guess is
 * refined on finer and finer grids, and then checked cell by cell, so a retouched copy counts as
 * redrawn. A turn, flip or squash must fit far better than a plain shift does, and the smaller the
 * object, the more exactly. */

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
