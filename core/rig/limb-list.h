/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/binding.h"

/* Tells a skeleton's trunk from its limbs, by the bones and their poses alone. */

/* The bones from `first` up to `end`, which is that of their chain, or a folded joint. */
typedef struct {
  guint first, end;
  int height;     /* of its first joint, in steps so coarse that a pair of limbs have the same */
  float depth;    /* less that of the trunk */
  gboolean moves; /* some pose takes it too far for the art to stretch */
} IbLimb;

/* The thickest bone of the chain that has the most branches. Limbs need not be joined to the spine,
 * and of chains with as many, it is the thick one near which the others start. */
guint ib_find_trunk(const IbSkeleton *skeleton, const IbBone *rest, const IbBoneFit *fits);

/* Returns a new array with the limbs (IbLimb), from the front. It is empty if none moves. */
GArray *ib_list_limbs(const IbBinder *binder, const IbBoneFit *fits);

/* Whether the bone is one of those from `first` up to `end`, or hangs from one. */
gboolean ib_bone_descends_from(const IbSkeleton *skeleton, int bone, guint first, guint end);
