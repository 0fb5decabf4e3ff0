/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/lattice.h"

/* Where a row of pixel centres crosses the edge of a cell. */
typedef struct {
  float x;
  IbPoint uv;
} Crossing;

IbLattice *ib_lattice_new(float cell_size) {
  IbLattice *lattice = g_new(IbLattice, 1);
  *lattice = (IbLattice){cell_size, g_array_new(FALSE, FALSE, sizeof(IbLatticeVertex)),
                         g_array_new(FALSE, FALSE, sizeof(IbCell))};
  return lattice;
}

void ib_lattice_free(IbLattice *lattice) {
  if (!lattice)
    return;
  g_array_unref(lattice->vertices);
  g_array_unref(lattice->cells);
  g_free(lattice);
}

/* A side of a cell, from its top end, so that the two cells that share it compute identical
 * numbers. */
typedef struct {
  float top, bottom;
  Crossing start, slope; /* at the top, and the change per pixel downwards */
} Side;

static Side side_of(const IbPoint corners[4], int first) {
  static const IbPoint square[] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}};
  int next = (first + 1) % 4, top = corners[first].y <= corners[next].y ? first : next,
      bottom = first + next - top;
  float per_row = 1 / MAX(corners[bottom].y - corners[top].y, FLT_EPSILON);
  return (Side){corners[top].y,
                corners[bottom].y,
                {corners[top].x, square[top]},
                {(corners[bottom].x - corners[top].x) * per_row,
                 ib_scale(ib_sub(square[bottom], square[top]), per_row)}};
}

/* Finds the leftmost and rightmost crossings. */
static void cross_row(const Side sides[4], float y, Crossing ends[2]) {
  ends[0] = (Crossing){.x = G_MAXFLOAT};
  ends[1] = (Crossing){.x = -G_MAXFLOAT};
  for (const Side *side = sides; side < sides + 4; side++) {
    if (y < side->top || y >= side->bottom)
      continue;
    Crossing crossing = {side->start.x + side->slope.x * (y - side->top),
                         ib_step(side->start.uv, side->slope.uv, y - side->top)};
    if (crossing.x < ends[0].x)
      ends[0] = crossing;
    if (crossing.x > ends[1].x)
      ends[1] = crossing;
  }
}

IbPoint ib_cell_rows(const IbCell *cell, const IbPoint *positions) {
  IbPoint rows = ib_point(G_MAXFLOAT, -G_MAXFLOAT);
  for (int k = 0; k < 4; k++)
    rows = ib_point(MIN(rows.x, positions[cell->vertices[k]].y),
                    MAX(rows.y, positions[cell->vertices[k]].y));
  return rows;
}

void ib_cell_scan(const IbCell *cell, const IbPoint *positions, gboolean is_mirrored, IbRect clip,
                  IbCellRunFunc visit, gpointer data) {
  IbPoint corners[4], rows = ib_cell_rows(cell, positions);
  for (int k = 0; k < 4; k++)
    corners[k] = positions[cell->vertices[k]];
  float area = ib_cross(ib_sub(corners[2], corners[0]), ib_sub(corners[3], corners[1]));
  if (is_mirrored ? area >= 0 : area <= 0)
    return;
  Side sides[4];
  for (int k = 0; k < 4; k++)
    sides[k] = side_of(corners, k);

  IbCellRun run = {.cell = cell};
  int end = ib_first_pixel(rows.y, clip.y, clip.height);
  for (run.y = ib_first_pixel(rows.x, clip.y, clip.height); run.y < end; run.y++) {
    Crossing ends[2];
    cross_row(sides, run.y + 0.5f, ends);
    run.x = ib_first_pixel(ends[0].x, clip.x, clip.width);
    run.n = ib_first_pixel(ends[1].x, clip.x, clip.width) - run.x;
    if (run.n <= 0)
      continue;
    run.step = ib_scale(ib_sub(ends[1].uv, ends[0].uv), 1 / (ends[1].x - ends[0].x));
    run.start = ib_step(ends[0].uv, run.step, run.x + 0.5f - ends[0].x);
    visit(&run, data);
  }
}
