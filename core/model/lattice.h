/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/rect.h"
#include "core/model/trajectory.h"

/* A corner of cells. */
typedef struct {
  IbPoint source; /* where its own key has it */
  IbTrajectory trajectory;
  float cut_depth;  /* pixels by which its partner lies inside the other key's cut edges */
  float unmatched; /* 1 where its paint has no partner, and so draws back into paint that has */
  float lifetime; /* share of the way from its own key for which it then still shows */
} IbLatticeVertex;

typedef struct {
  guint vertices[4]; /* clockwise from the top left */
} IbCell;

/* Square cells over the art of one key, and the way that each goes. There are none over empty
 * space, so limbs part and cross freely. */
typedef struct {
  float cell_size;    /* of a cell, in the key's pixels */
  GArray *vertices; /* IbLatticeVertex */
  GArray *cells; /* IbCell, from the back */
} IbLattice;

IbLattice *ib_lattice_new(float cell_size);
void ib_lattice_free(IbLattice *lattice);

static inline IbLatticeVertex *ib_lattice_vertex(const IbLattice *lattice, guint index) {
  return &g_array_index(lattice->vertices, IbLatticeVertex, index);
}

static inline const IbCell *ib_lattice_cell(const IbLattice *lattice, guint index) {
  return &g_array_index(lattice->cells, IbCell, index);
}

/* Pixels in a row that one cell covers. */
typedef struct {
  const IbCell *cell;
  int x, y, n;
  IbPoint start, step; /* where their centres lie in the cell, from 0 to 1 each way */
} IbCellRun;

typedef void (*IbCellRunFunc)(const IbCellRun *run, gpointer data);

/* Visits the pixels of `clip` that the cells cover when their knots are at `positions`, from the back.
 * Neighbours never share a pixel or miss one. A cell that is inside out covers none. */
void ib_lattice_scan(const IbLattice *lattice, const IbPoint *positions, IbRect clip,
                     IbCellRunFunc visit, gpointer data);

/* What the knots of a cell count for at a point within it. */
static inline void ib_cell_weights(IbPoint uv, float weights[4]) {
  weights[0] = (1 - uv.x) * (1 - uv.y);
  weights[1] = uv.x * (1 - uv.y);
  weights[2] = uv.x * uv.y;
  weights[3] = (1 - uv.x) * uv.y;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLattice, ib_lattice_free)
