/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The user's choice of a role or an owner for one top-level layer or path, which overrules a
 * guess. */
typedef struct {
  int item;    /* its id */
  int owner;   /* the id of a path's new owner; or 0, to set `role` instead */
  IbRole role; /* IB_ROLE_UNDECIDED takes a tag away; IB_ROLE_IGNORED also leaves a path out */
} IbCorrection;

/* Returns a new reference to a snapshot in which the item's name states the correction. If that
 * would change the guess about another item, that item is renamed too, so that it keeps its role or
 * owner. Names stay unique, so GIMP will not alter them. A correction that no name can express,
 * such as a new owner for a vector layer's path, changes nothing. */
IbSnapshot *ib_correct(IbSnapshot *snapshot, IbKeyChoice keys, IbCorrection correction);
