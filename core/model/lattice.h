/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/rect.h"
#include "core/model/trajectory.h"

/* A corner of cells. */
typedef struct {
  IbPoint source; /* where its own key has it */
  IbTrajectory track;
  float seen;  /* pixels by which its partner lies inside the other key's cut edges */
  float alone; /* 1 where its paint has no partner, and so draws back into paint that has */
  float lasts; /* share of the way from its own key for which it then still shows */
} IbLatticeKnot;

typedef struct {
  guint knots[4]; /* clockwise from the top left */
} IbCell;

/* Square cells over the art of one key, and the way that each goes. There are none over empty
 * space, so limbs part and cross freely. */
typedef struct {
  float side;    /* of a cell, in the key's pixels */
  GArray *knots; /* IbLatticeKnot */
  GArray *cells; /* IbCell, from the back */
} IbLattice;

IbLattice *ib_lattice_new(float side);
void ib_lattice_free(IbLattice *lattice);

static inline IbLatticeKnot *ib_lattice_knot(const IbLattice *lattice, guint index) {
  return &g_array_index(lattice->knots, IbLatticeKnot, index);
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

/* Visits the pixels of `clip` that the cells cover when their knots are at `places`, from the back.
 * Neighbours never share a pixel or miss one. A cell that is inside out covers none. */
void ib_lattice_scan(const IbLattice *lattice, const IbPoint *places, IbRect clip,
                     IbCellRunFunc visit, gpointer data);

/* What the knots of a cell count for at a point within it. */
static inline void ib_cell_weights(IbPoint within, float weights[4]) {
  weights[0] = (1 - within.x) * (1 - within.y);
  weights[1] = within.x * (1 - within.y);
  weights[2] = within.x * within.y;
  weights[3] = (1 - within.x) * within.y;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLattice, ib_lattice_free)
