/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"

/* One lattice of a sprite's flow at the sprite's moment. */
typedef struct {
  const IbLattice *lattice; /* borrowed */
  IbPoint *positions;          /* of its knots, in the frame */
  float *weights;              /* for each knot, a factor on its key's share of the mix */
} IbPosedLattice;

/* With `pixel_art`, a part that moves by whole pixels takes each step as one. */
IbPosedLattice *ib_posed_lattice_new(const IbSprite *sprite, int side, gboolean pixel_art);
void ib_posed_lattice_free(IbPosedLattice *posed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPosedLattice, ib_posed_lattice_free)
