/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/rect.h"
#include "core/model/trajectory.h"

/* How the two keys are mixed at a point. */
typedef enum {
  IB_MIXING_GROW, /* evenly, but for unmatched paint */
  IB_MIXING_EVEN,
  IB_MIXING_CUT, /* the first shows until the flow's `cut_time`, and then the second */
} IbMixing;

/* A corner of up to four cells. */
typedef struct {
  IbPoint source; /* its position in its own key, in canvas pixels */
  IbTrajectory trajectory;
  float cut_depth; /* pixels by which its match lies inside the other key's cut edges */
  float unmatched; /* 1 where its paint has no match */
  float lifetime;  /* unmatched paint shows for this share of the gap from its own key */
  IbMixing mixing;
} IbLatticeVertex;

typedef struct {
  guint vertices[4]; /* clockwise from the top left */
} IbCell;

/* A warp mesh of square cells over the art of one key. Empty space has no cells, so limbs can
 * separate and cross freely. */
typedef struct {
  float cell_size;  /* in the key's pixels */
  GArray *vertices; /* IbLatticeVertex */
  GArray *cells;    /* IbCell, from back to front */
} IbLattice;

IbLattice *ib_lattice_new(float cell_size);
void ib_lattice_free(IbLattice *lattice);

static inline IbLatticeVertex *ib_lattice_vertex(const IbLattice *lattice, guint index) {
  return &g_array_index(lattice->vertices, IbLatticeVertex, index);
}

static inline const IbCell *ib_lattice_cell(const IbLattice *lattice, guint index) {
  return &g_array_index(lattice->cells, IbCell, index);
}

/* A run of `n` pixels from (x, y) that one cell covers. */
typedef struct {
  const IbCell *cell;
  int x, y, n;
  IbPoint start, step; /* the first centre's cell coordinates, 0 to 1, and their step per pixel */
} IbCellRun;

typedef void (*IbCellRunFunc)(const IbCellRun *run, gpointer data);

/* The least and greatest y of a cell whose vertices are at `positions`, as x and y. */
IbPoint ib_cell_rows(const IbCell *cell, const IbPoint *positions);

static inline float ib_cell_longest_side(const IbCell *cell, const IbPoint *positions) {
  float longest = 0;
  for (int k = 0; k < 4; k++)
    longest = MAX(longest, ib_distance2(positions[cell->vertices[k]],
                                        positions[cell->vertices[(k + 1) % 4]]));
  return sqrtf(longest);
}

/* Scan-converts such a cell, and visits its runs inside `clip`. Neighbouring cells never share a
 * pixel or miss one. A cell that is inside out covers none. `is_mirrored` says that the whole
 * lattice is seen in a mirror, so that its intact cells run anticlockwise. */
void ib_cell_scan(const IbCell *cell, const IbPoint *positions, gboolean is_mirrored, IbRect clip,
                  IbCellRunFunc visit, gpointer data);

/* The bilinear weights of a cell's four vertices at the cell coordinates `uv`. */
static inline void ib_cell_weights(IbPoint uv, float weights[4]) {
  weights[0] = (1 - uv.x) * (1 - uv.y);
  weights[1] = uv.x * (1 - uv.y);
  weights[2] = uv.x * uv.y;
  weights[3] = (1 - uv.x) * uv.y;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLattice, ib_lattice_free)
