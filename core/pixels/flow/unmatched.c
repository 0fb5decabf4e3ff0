/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/unmatched.h"

#include "core/geom/sets.h"

/* The least opacity that counts as paint, as a share of the typical opacity. */
#define MIN_PAINT 0.2f

/* Paint is unmatched when the other side overlaps less than this share of it. */
#define MIN_OVERLAP 0.35f

/* Unmatched pieces shorter than this, in pixels of the grid, are only the soft edge of a good
 * match. */
#define MIN_LENGTH 3

typedef enum {
  EMPTY,
  MATCHED,
  UNMATCHED,
} State;

/* Classifies a cell by sampling the centres of its four quarters. */
static State state_of(const IbHalfway *halfway, int side, const IbCell *cell) {
  const IbLattice *lattice = halfway->lattices[side];
  float own = 0, other = 0, most = 0;
  for (int quarter = 0; quarter < 4; quarter++) {
    IbPoint uv = ib_point(quarter % 2 ? 0.75f : 0.25f, quarter / 2 ? 0.75f : 0.25f),
            position = ib_point(0, 0);
    float weights[4];
    ib_cell_weights(uv, weights);
    for (int k = 0; k < 4; k++)
      position = ib_step(position, halfway->positions[side][cell->vertices[k]], weights[k]);
    IbPoint source =
        ib_step(ib_lattice_vertex(lattice, cell->vertices[0])->source, uv, lattice->cell_size);
    float paint = halfway->gain * ib_proxy_sample(halfway->proxies[side], source).a;
    own += paint;
    other += MIN(ib_raster_sample(halfway->pictures[!side], position).a, paint);
    most = MAX(most, paint);
  }
  return most < MIN_PAINT ? EMPTY : other < MIN_OVERLAP * own ? UNMATCHED : MATCHED;
}

/* For each vertex, the number of steps through unmatched cells from a matched cell: 0 on a matched
 * cell, and -1 if it cannot be reached. */
static int *steps_from_matched(const IbLattice *lattice, const GArray *unmatched,
                               const guint8 *states) {
  int *steps = g_new(int, lattice->vertices->len);
  memset(steps, -1, lattice->vertices->len * sizeof *steps);
  for (guint i = 0; i < lattice->cells->len; i++)
    for (int k = 0; states[i] == MATCHED && k < 4; k++)
      steps[ib_lattice_cell(lattice, i)->vertices[k]] = 0;

  for (int step = 0, found = TRUE; found; step++) {
    found = FALSE;
    for (guint i = 0; i < unmatched->len; i++) {
      const guint *vertices = g_array_index(unmatched, IbCell, i).vertices;
      gboolean is_reached = FALSE;
      for (int k = 0; k < 4; k++)
        is_reached |= steps[vertices[k]] == step;
      for (int k = 0; is_reached && k < 4; k++)
        if (steps[vertices[k]] < 0) {
          steps[vertices[k]] = step + 1;
          found = TRUE;
        }
    }
  }
  return steps;
}

/* The faint edge of a line retracts with the line. */
static void extend_to_soft_edges(const IbLattice *lattice, const guint8 *states, const int *steps) {
  for (guint i = 0; i < lattice->cells->len; i++) {
    const guint *vertices = ib_lattice_cell(lattice, i)->vertices;
    for (int k = 0; states[i] == EMPTY && k < 16; k++) {
      IbLatticeVertex *edge = ib_lattice_vertex(lattice, vertices[k / 4]),
                      *line = ib_lattice_vertex(lattice, vertices[k % 4]);
      if (steps[vertices[k / 4]] < 0 && steps[vertices[k % 4]] > 0) {
        edge->unmatched = line->unmatched;
        edge->lifetime = line->lifetime;
      }
    }
  }
}

/* The vertex is `steps` from matched paint, in an unmatched piece that is `length` steps long. */
static void mark_vertex(const IbHalfway *halfway, int side, IbAffine global_motion,
                        IbLatticeVertex *vertex, int steps, int length) {
  float hidden =
      halfway->gain *
      ib_proxy_sample(halfway->proxies[!side], ib_vertex_in_other_key(vertex, side, global_motion))
          .a;
  vertex->unmatched =
      ib_clamp01(length * halfway->lattices[side]->cell_size / (MIN_LENGTH * halfway->pixel_size));
  vertex->lifetime = hidden > MIN_PAINT ? 1 : 1 - (steps - 0.5f) / length;
}

void ib_flow_mark_unmatched(const IbHalfway *halfway, int side, IbAffine global_motion) {
  const IbLattice *lattice = halfway->lattices[side];
  g_autofree guint8 *states = g_new0(guint8, lattice->cells->len);
  g_autoptr(GArray) unmatched = g_array_new(FALSE, FALSE, sizeof(IbCell));
  for (guint i = 0; i < lattice->cells->len; i++) {
    states[i] = state_of(halfway, side, ib_lattice_cell(lattice, i));
    if (states[i] == UNMATCHED)
      g_array_append_vals(unmatched, ib_lattice_cell(lattice, i), 1);
  }
  g_autofree int *steps = steps_from_matched(lattice, unmatched, states);

  g_autofree guint *components = ib_sets_new(lattice->vertices->len);
  for (guint i = 0; i < unmatched->len; i++)
    for (int k = 0; k < 16; k++) {
      const guint *vertices = g_array_index(unmatched, IbCell, i).vertices;
      if (steps[vertices[k / 4]] > 0 && steps[vertices[k % 4]] > 0)
        ib_sets_join(components, vertices[k / 4], vertices[k % 4]);
    }
  g_autofree int *lengths = g_new0(int, lattice->vertices->len);
  for (guint i = 0; i < lattice->vertices->len; i++)
    lengths[ib_sets_find(components, i)] = MAX(lengths[ib_sets_find(components, i)], steps[i]);
  for (guint i = 0; i < lattice->vertices->len; i++)
    if (steps[i] > 0)
      mark_vertex(halfway, side, global_motion, ib_lattice_vertex(lattice, i), steps[i],
                  lengths[ib_sets_find(components, i)]);
  extend_to_soft_edges(lattice, states, steps);
}
