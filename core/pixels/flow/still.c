/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/still.h"

/* Differences of colour between which a place comes to have changed. */
#define SAME 0.01f
#define CHANGED 0.05f

/* Cells over which a knot is set free by a change near it. */
#define LOOSENING 4

static float change_in(const IbLattice *lattice, const IbCell *cell, IbProxy *const studies[2]) {
  IbPoint corner = ib_lattice_knot(lattice, cell->knots[0])->source;
  int across = MAX((int)(lattice->side / studies[0]->pixel), 1);
  float most = 0;
  for (int y = 0; y < across; y++)
    for (int x = 0; x < across; x++) {
      IbPoint point = ib_step(corner, ib_point(x + 0.5f, y + 0.5f), lattice->side / across);
      most = MAX(most, ib_color_miss2(ib_proxy_sample(studies[0], point),
                                      ib_proxy_sample(studies[1], point)));
    }
  return ib_ramp(SAME, CHANGED, sqrtf(most));
}

/* For each knot, from 0 where all round it is the same, to 1 beside a change. */
static float *freedom_of(const IbLattice *lattice, IbProxy *const studies[2]) {
  float *freedom = g_new0(float, lattice->knots->len);
  for (int round = 0; round < LOOSENING; round++) {
    g_autofree float *before = g_memdup2(freedom, lattice->knots->len * sizeof *freedom);
    for (guint i = 0; i < lattice->cells->len; i++) {
      const IbCell *cell = ib_lattice_cell(lattice, i);
      float most = round == 0 ? change_in(lattice, cell, studies) : 0;
      for (int k = 0; k < 4; k++)
        most = MAX(most, before[cell->knots[k]] - 1.0f / LOOSENING);
      for (int k = 0; k < 4; k++)
        freedom[cell->knots[k]] = MAX(freedom[cell->knots[k]], most);
    }
  }
  return freedom;
}

void ib_lattice_keep_still(IbLattice *lattice, IbProxy *const studies[2], float reach) {
  g_autofree float *freedom = freedom_of(lattice, studies);
  for (guint i = 0; i < lattice->knots->len; i++) {
    IbLatticeKnot *knot = ib_lattice_knot(lattice, i);
    float free =
        MAX(freedom[i], ib_ramp(reach, 2 * reach, ib_norm(ib_trajectory_travel(&knot->track))));
    for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
      knot->track.at[k] = ib_lerp(knot->source, knot->track.at[k], free);
  }
}
