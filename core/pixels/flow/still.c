/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/still.h"

/* Colour differences: one that counts as no change, and one that counts fully as a change. */
#define SAME 0.01f
#define CHANGED 0.05f

/* A change frees the vertices up to this many cells away to move. */
#define FALLOFF_CELLS 4

static float change_in(const IbLattice *lattice, const IbCell *cell, IbProxy *const proxies[2]) {
  IbPoint corner = ib_lattice_vertex(lattice, cell->vertices[0])->source;
  int across = MAX((int)(lattice->cell_size / proxies[0]->pixel_size), 1);
  float most = 0;
  for (int y = 0; y < across; y++)
    for (int x = 0; x < across; x++) {
      IbPoint point = ib_step(corner, ib_point(x + 0.5f, y + 0.5f), lattice->cell_size / across);
      most = MAX(most, ib_color_miss2(ib_proxy_sample(proxies[0], point),
                                      ib_proxy_sample(proxies[1], point)));
    }
  return ib_ramp(SAME, CHANGED, sqrtf(most));
}

/* For each vertex, a value from 0 where the keys are the same all round it to 1 beside a change. */
static float *mobility_of(const IbLattice *lattice, IbProxy *const proxies[2]) {
  float *mobility = g_new0(float, lattice->vertices->len);
  for (int round = 0; round < FALLOFF_CELLS; round++) {
    g_autofree float *before = g_memdup2(mobility, lattice->vertices->len * sizeof *mobility);
    for (guint i = 0; i < lattice->cells->len; i++) {
      const IbCell *cell = ib_lattice_cell(lattice, i);
      float most = round == 0 ? change_in(lattice, cell, proxies) : 0;
      for (int k = 0; k < 4; k++)
        most = MAX(most, before[cell->vertices[k]] - 1.0f / FALLOFF_CELLS);
      for (int k = 0; k < 4; k++)
        mobility[cell->vertices[k]] = MAX(mobility[cell->vertices[k]], most);
    }
  }
  return mobility;
}

void ib_lattice_keep_still(IbLattice *lattice, IbProxy *const proxies[2], float reach) {
  g_autofree float *mobility = mobility_of(lattice, proxies);
  for (guint i = 0; i < lattice->vertices->len; i++) {
    IbLatticeVertex *vertex = ib_lattice_vertex(lattice, i);
    float share =
        MAX(mobility[i],
            ib_ramp(reach, 2 * reach, ib_norm(ib_trajectory_displacement(&vertex->trajectory))));
    for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
      vertex->trajectory.at[k] = ib_lerp(vertex->source, vertex->trajectory.at[k], share);
  }
}
