/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"

/* One key's lattice, deformed to a sprite's moment. */
typedef struct {
  const IbLattice *lattice; /* borrowed */
  IbPoint *positions;       /* of its vertices, in the frame's pixels */
  float *weights;           /* for each vertex, a factor on its key's share of the cross-fade */
  IbPoint *rows;            /* for each cell, its ib_cell_rows() */
  gboolean is_morph;        /* it warps a whole picture that dissolves into the other */
  gboolean is_mirrored;     /* by the sprite's transform */
} IbPosedLattice;

/* `side` is the key, 0 or 1. With `pixel_art`, vertices move by whole pixels, and the weights show
 * one key at a time. */
IbPosedLattice *ib_posed_lattice_new(const IbSprite *sprite, int side, gboolean pixel_art);
void ib_posed_lattice_free(IbPosedLattice *posed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPosedLattice, ib_posed_lattice_free)
