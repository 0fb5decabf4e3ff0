/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* Which pieces of a cut-out are likely to be fixed to one another. Artists keep the pieces of a
 * limb, or of a face, together in the stack, so two that overlap count for less the further apart
 * they are in it. A hand that only hangs over a thigh is seldom on the next layer. */

/* A piece that another overlaps. */
typedef struct {
  guint piece, other;
  IbPoint point;  /* the centre of the overlap */
  float share;    /* of `piece` that overlaps */
  float strength; /* those of one `piece` add up to less than 1 */
} IbContact;

/* Returns a new array of IbContact for the `n` pieces, which are listed from the back. */
GArray *ib_list_contacts(const IbRigPiece *pieces, guint n);
