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

/* Finds the leftmost and rightmost crossings. Each edge is followed from its top, so that the two
 * cells that share it compute identical numbers. */
static void cross_row(const IbPoint corners[4], float y, Crossing ends[2]) {
  static const IbPoint square[] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}};
  ends[0] = (Crossing){.x = G_MAXFLOAT};
  ends[1] = (Crossing){.x = -G_MAXFLOAT};
  for (int i = 0; i < 4; i++) {
    int next = (i + 1) % 4;
    if ((corners[i].y <= y) == (corners[next].y <= y))
      continue;
    int top = corners[i].y <= y ? i : next, bottom = i + next - top;
    float along = (y - corners[top].y) / (corners[bottom].y - corners[top].y);
    Crossing crossing = {ib_mix(corners[top].x, corners[bottom].x, along),
                         ib_lerp(square[top], square[bottom], along)};
    if (crossing.x < ends[0].x)
      ends[0] = crossing;
    if (crossing.x > ends[1].x)
      ends[1] = crossing;
  }
}

void ib_lattice_scan(const IbLattice *lattice, const IbPoint *positions, IbRect clip,
                     IbCellRunFunc visit, gpointer data) {
  for (guint i = 0; i < lattice->cells->len; i++) {
    IbCellRun run = {.cell = ib_lattice_cell(lattice, i)};
    IbPoint corners[4];
    float top = G_MAXFLOAT, bottom = -G_MAXFLOAT;
    for (int k = 0; k < 4; k++) {
      corners[k] = positions[run.cell->vertices[k]];
      top = MIN(top, corners[k].y);
      bottom = MAX(bottom, corners[k].y);
    }
    if (bottom < clip.y || top > clip.y + clip.height ||
        ib_cross(ib_sub(corners[2], corners[0]), ib_sub(corners[3], corners[1])) <= 0)
      continue;

    int end = ib_first_pixel(bottom, clip.y, clip.height);
    for (run.y = ib_first_pixel(top, clip.y, clip.height); run.y < end; run.y++) {
      Crossing ends[2];
      cross_row(corners, run.y + 0.5f, ends);
      run.x = ib_first_pixel(ends[0].x, clip.x, clip.width);
      run.n = ib_first_pixel(ends[1].x, clip.x, clip.width) - run.x;
      if (run.n <= 0)
        continue;
      run.step = ib_scale(ib_sub(ends[1].uv, ends[0].uv), 1 / (ends[1].x - ends[0].x));
      run.start = ib_step(ends[0].uv, run.step, run.x + 0.5f - ends[0].x);
      visit(&run, data);
    }
  }
}
