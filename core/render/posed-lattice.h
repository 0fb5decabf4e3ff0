/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"

/* One key's lattice, deformed to a sprite's moment. */
typedef struct {
  const IbLattice *lattice; /* borrowed */
  IbPoint *positions;       /* of its vertices, in the frame's pixels */
  float *weights;           /* for each vertex, a factor on its key's share of the cross-fade */
  float *tears;             /* for each cell, from 0 if it is whole to 1 if it only spans a tear */
  IbPoint *rows;            /* for each cell, its ib_cell_rows() */
  gboolean is_mirrored;     /* by the sprite's transform */
} IbPosedLattice;

/* `side` is the key, 0 or 1. */
IbPosedLattice *ib_posed_lattice_new(const IbSprite *sprite, int side);
void ib_posed_lattice_free(IbPosedLattice *posed);

/* The one weight of a cell that spans a tear, or whose vertices agree; otherwise 0. */
float ib_posed_lattice_even_weight(const IbPosedLattice *posed, const IbCell *cell);

/* The weight at the cell coordinates `uv`, by the vertices alone. */
static inline float ib_posed_lattice_weight(const IbPosedLattice *posed, const IbCell *cell,
                                            IbPoint uv) {
  const float *weights = posed->weights;
  const guint *vertices = cell->vertices;
  float across = ib_clamp01(uv.x);
  return ib_mix(ib_mix(weights[vertices[0]], weights[vertices[1]], across),
                ib_mix(weights[vertices[3]], weights[vertices[2]], across), ib_clamp01(uv.y));
}

/* Whether paint goes behind what the lattice has already drawn there. Overstretched cells have far
 * lower weights than intact ones, and go behind them whichever is drawn first. */
static inline gboolean ib_weight_goes_behind(float weight, float drawn) {
  return 8 * weight < MIN(drawn, 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPosedLattice, ib_posed_lattice_free)
