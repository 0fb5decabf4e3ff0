/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/membrane.h"

#include "core/geom/affine.h"
#include "core/geom/springs.h"
#include "core/pixels/flow/optical-flow.h"

/* About how many points the membrane has. */
#define POINTS 6000

/* The pull of a guide, where that between neighbouring points is 1. */
#define GUIDE_STIFFNESS 20

/* Steps of fixed-point iteration that find where a vertex is halfway. */
#define STEPS 16

/* The displacement from the first key to the second, over the picture as it is halfway. */
typedef struct {
  IbRect grid;
  IbAffine to_grid; /* from the canvas */
  IbPoint *moves;
} Membrane;

static IbPoint *settle(const Membrane *membrane, const IbGuide *guides, guint n) {
  IbRect grid = membrane->grid, inner = ib_rect_grow(grid, -1);
  g_autoptr(IbSprings) springs = ib_springs_new(ib_rect_area(grid));
  for (int y = 0; y < grid.height; y++)
    for (int x = 0; x < grid.width; x++) {
      guint point = ib_rect_index(grid, x, y);
      if (x > 0)
        ib_springs_link(springs, point, point - 1, ib_point(0, 0), 1);
      if (y > 0)
        ib_springs_link(springs, point, point - grid.width, ib_point(0, 0), 1);
      if (!ib_rect_has(inner, x, y))
        ib_springs_fix(springs, point, ib_point(0, 0));
    }
  for (const IbGuide *guide = guides; guide < guides + n; guide++) {
    IbPoint at = ib_affine_apply(membrane->to_grid, ib_lerp(guide->from, guide->to, 0.5f));
    if (ib_rect_has(inner, (int)at.x, (int)at.y))
      ib_springs_tie(springs, ib_rect_index(grid, (int)at.x, (int)at.y),
                     ib_sub(guide->to, guide->from), GUIDE_STIFFNESS);
  }
  return ib_springs_settle(springs);
}

static IbPoint move_at(const Membrane *membrane, IbPoint point) {
  return ib_optical_flow_at(&(IbOpticalFlow){membrane->grid, membrane->moves},
                            ib_affine_apply(membrane->to_grid, point));
}

static void set_trajectory(const Membrane *membrane, IbLatticeVertex *vertex, int side) {
  IbPoint move = ib_point(0, 0);
  for (int step = 0; step < STEPS; step++)
    move = ib_lerp(move, move_at(membrane, ib_step(vertex->source, move, 0.5f - side)), 0.5f);
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
    vertex->trajectory.at[k] = ib_step(vertex->source, move, ib_trajectory_time(k) - side);
}

void ib_lattices_follow_membrane(IbLattice *const lattices[2], IbRect frame, const IbGuide *guides,
                                 guint n) {
  float spacing = sqrtf((float)ib_rect_area(frame) / POINTS);
  IbRect grid = {0, 0, MIN((int)(frame.width / spacing), POINTS) + 2,
                 MIN((int)(frame.height / spacing), POINTS) + 2};
  IbAffine scale = {.x = ib_point((grid.width - 1.0f) / frame.width, 0),
                    .y = ib_point(0, (grid.height - 1.0f) / frame.height)};
  Membrane membrane = {
      grid, .to_grid = ib_affine_through(scale, ib_point(frame.x, frame.y), ib_point(0.5f, 0.5f))};
  g_autofree IbPoint *moves = settle(&membrane, guides, n);
  membrane.moves = moves;
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < lattices[side]->vertices->len; i++)
      set_trajectory(&membrane, ib_lattice_vertex(lattices[side], i), side);
}
