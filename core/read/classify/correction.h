/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* What the user says of one top-level layer or path, in place of a guess. */
typedef struct {
  int item;    /* its id */
  int owner;   /* the id of the layer that a path shall belong to; else 0, and `role` counts */
  IbRole role; /* IB_ROLE_UNDECIDED takes a tag away; IB_ROLE_IGNORED also leaves a path out */
} IbCorrection;

/* The snapshot with the item renamed to say so. Where that would change a guess about another
 * item, that item is renamed too, to stay as it was. Names stay unique, so GIMP will take them as
 * they are. What no name can say, such as a new owner for a vector layer's path, changes nothing.
 */
IbSnapshot *ib_correct(IbSnapshot *snapshot, IbKeyChoice keys, IbCorrection correction);
