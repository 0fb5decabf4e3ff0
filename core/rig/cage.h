/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/mesh.h"
#include "core/geom/skyline.h"

/* A coarse lattice over some of the art of several meshes. As in a mesh, two cells share nodes only
 * where their art is connected. */

typedef struct {
  guint nodes[4]; /* top left, top right, bottom left, bottom right */
  IbPoint origin; /* its top left corner on the canvas */
  float side;
  float fill;         /* the share of it that is art */
  guint mesh, vertex; /* a vertex near the middle of that art */
} IbCageCell;

typedef struct {
  GArray *cells;       /* IbCageCell */
  guint n_nodes;       /* they are numbered from the top down */
  GPtrArray *cells_of; /* for each mesh, the cell (int) of each vertex, or -1 */
} IbCage;

/* Covers the patches that have a vertex whose value in `wanted` is above 0, which has an array for
 * each of the `n` meshes. The cells are about `side` pixels wide. */
IbCage *ib_cage_new(const IbMesh *const *meshes, const float *const *wanted, guint n, float side);
void ib_cage_free(IbCage *cage);

/* The cell that a vertex lies in, or NULL. */
const IbCageCell *ib_cage_cell_of(const IbCage *cage, guint mesh, guint vertex);

/* Adds the nodes that interpolate a point of the canvas to a term, times `factor`. */
void ib_cage_cell_interpolate(const IbCageCell *cell, IbPoint point, float factor, IbTerm *term);
