/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/stiffen.h"

#include "core/geom/similarity.h"

/* The rigid motions are fitted at the centres of square bins, and interpolated between them. These
 * are the side of a bin, and the distance at which weights are cut off, both in radii. */
#define BIN_SIZE 0.5f
#define CUT_OFF 3

typedef struct {
  IbFit at[IB_TRAJECTORY_SAMPLES];
} Fits;

typedef struct {
  IbSimilarity at[IB_TRAJECTORY_SAMPLES];
} Motion;

typedef struct {
  IbRect bins;
  float size; /* of a bin, in the key's pixels */
} Grid;

static IbRect bin_of(IbPoint point, float size) {
  return (IbRect){(int)floorf(point.x / size), (int)floorf(point.y / size), 1, 1};
}

static Fits *sum_bins(const IbLattice *lattice, Grid grid) {
  Fits *fits = g_new0(Fits, ib_rect_area(grid.bins));
  for (guint i = 0; i < lattice->vertices->len; i++) {
    const IbLatticeVertex *vertex = ib_lattice_vertex(lattice, i);
    IbRect bin = bin_of(vertex->source, grid.size);
    for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
      ib_fit_add(&fits[ib_rect_index(grid.bins, bin.x, bin.y)].at[k], vertex->source,
                 vertex->trajectory.at[k], 1);
  }
  return fits;
}

static Motion motion_at(const Fits *fits, Grid grid, int x, int y, float scale) {
  IbRect around =
      ib_rect_intersect(ib_rect_grow((IbRect){x, y, 1, 1}, (int)(CUT_OFF / BIN_SIZE)), grid.bins);
  Fits sum = {0};
  for (int row = around.y; row < around.y + around.height; row++)
    for (int column = around.x; column < around.x + around.width; column++) {
      const IbFit *bin = fits[ib_rect_index(grid.bins, column, row)].at;
      float weight = expf(-glm_pow2(BIN_SIZE * hypotf(column - x, row - y)) / 2);
      for (int k = 0; bin->weight > 0 && k < IB_TRAJECTORY_SAMPLES; k++)
        ib_fit_merge(&sum.at[k], &bin[k], weight * bin->weight);
    }
  Motion motion;
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++) {
    IbPoint turn = ib_unit(ib_fit_solve(&sum.at[k], ib_point(1, 0), 0).turn);
    motion.at[k] = ib_similarity_through(ib_scale(turn, scale), ib_fit_centre(&sum.at[k], 0),
                                         ib_fit_centre(&sum.at[k], 1));
  }
  return motion;
}

static IbTrajectory trajectory_at(const Motion *motions, Grid grid, IbPoint point) {
  IbSquare square = ib_rect_square(grid.bins, ib_scale(point, 1 / grid.size));
  const Motion *top = motions + square.index,
               *corners[] = {top, top + square.right, top + square.down + square.right,
                             top + square.down};
  float weights[4];
  ib_cell_weights(ib_point(square.across, square.below), weights);
  IbTrajectory trajectory = {0};
  for (int corner = 0; corner < 4; corner++)
    for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
      trajectory.at[k] = ib_step(
          trajectory.at[k], ib_similarity_apply(corners[corner]->at[k], point), weights[corner]);
  return trajectory;
}

void ib_lattice_stiffen(IbLattice *lattice, float radius, float scale) {
  Grid grid = {.size = BIN_SIZE * radius};
  for (guint i = 0; i < lattice->vertices->len; i++)
    grid.bins = ib_rect_union(grid.bins, bin_of(ib_lattice_vertex(lattice, i)->source, grid.size));
  g_autofree Fits *fits = sum_bins(lattice, grid);
  g_autofree Motion *motions = g_new(Motion, ib_rect_area(grid.bins));
  for (int y = grid.bins.y; y < grid.bins.y + grid.bins.height; y++)
    for (int x = grid.bins.x; x < grid.bins.x + grid.bins.width; x++)
      motions[ib_rect_index(grid.bins, x, y)] = motion_at(fits, grid, x, y, scale);

  for (guint i = 0; i < lattice->vertices->len; i++) {
    IbLatticeVertex *vertex = ib_lattice_vertex(lattice, i);
    vertex->trajectory = trajectory_at(motions, grid, vertex->source);
  }
}
