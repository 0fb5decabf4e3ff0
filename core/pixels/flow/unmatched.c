/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/unmatched.h"

#include "core/geom/sets.h"

/* Opacity, as a share of the typical, that counts as paint. */
#define PAINT 0.2f

/* Paint is alone when the other side has less than this share of it. */
#define ALONE 0.35f

/* Pixels of the grid. Loners shorter than this are only the soft edge of a good match. */
#define SHORTEST 3

typedef enum {
  BARE,
  MET,
  LONE,
} State;

/* Of the cell's paint, by its four quarters. */
static State state_of(const IbHalfway *halfway, int side, const IbCell *cell) {
  const IbLattice *lattice = halfway->lattices[side];
  float own = 0, other = 0, most = 0;
  for (int quarter = 0; quarter < 4; quarter++) {
    IbPoint within = ib_point(quarter % 2 ? 0.75f : 0.25f, quarter / 2 ? 0.75f : 0.25f),
            place = ib_point(0, 0);
    float weights[4];
    ib_cell_weights(within, weights);
    for (int k = 0; k < 4; k++)
      place = ib_step(place, halfway->places[side][cell->knots[k]], weights[k]);
    IbPoint source =
        ib_step(ib_lattice_knot(lattice, cell->knots[0])->source, within, lattice->side);
    float paint = halfway->gain * ib_proxy_sample(halfway->studies[side], source).a;
    own += paint;
    other += MIN(ib_raster_sample(halfway->pictures[!side], place).a, paint);
    most = MAX(most, paint);
  }
  return most < PAINT ? BARE : other < ALONE * own ? LONE : MET;
}

/* For each knot, the steps through lone cells from one that is met: 0 on those, -1 out of reach. */
static int *steps_out(const IbLattice *lattice, const GArray *lone, const guint8 *states) {
  int *steps = g_new(int, lattice->knots->len);
  memset(steps, -1, lattice->knots->len * sizeof *steps);
  for (guint i = 0; i < lattice->cells->len; i++)
    for (int k = 0; states[i] == MET && k < 4; k++)
      steps[ib_lattice_cell(lattice, i)->knots[k]] = 0;

  for (int step = 0, found = TRUE; found; step++) {
    found = FALSE;
    for (guint i = 0; i < lone->len; i++) {
      const guint *knots = g_array_index(lone, IbCell, i).knots;
      gboolean is_reached = FALSE;
      for (int k = 0; k < 4; k++)
        is_reached |= steps[knots[k]] == step;
      for (int k = 0; is_reached && k < 4; k++)
        if (steps[knots[k]] < 0) {
          steps[knots[k]] = step + 1;
          found = TRUE;
        }
    }
  }
  return steps;
}

/* The faint edge of a line goes with the line. */
static void take_in_edges(const IbLattice *lattice, const guint8 *states, const int *steps) {
  for (guint i = 0; i < lattice->cells->len; i++) {
    const guint *knots = ib_lattice_cell(lattice, i)->knots;
    for (int k = 0; states[i] == BARE && k < 16; k++) {
      IbLatticeKnot *edge = ib_lattice_knot(lattice, knots[k / 4]),
                    *line = ib_lattice_knot(lattice, knots[k % 4]);
      if (steps[knots[k / 4]] < 0 && steps[knots[k % 4]] > 0) {
        edge->alone = line->alone;
        edge->lasts = line->lasts;
      }
    }
  }
}

/* `steps` are from the paint that is met, out of `length`. */
static void mark_knot(const IbHalfway *halfway, int side, IbAffine carry, IbLatticeKnot *knot,
                      int steps, int length) {
  float hidden =
      halfway->gain * ib_proxy_sample(halfway->studies[!side], ib_knot_across(knot, side, carry)).a;
  knot->alone = ib_clamp01(length * halfway->lattices[side]->side / (SHORTEST * halfway->pixel));
  knot->lasts = hidden > PAINT ? 1 : 1 - (steps - 0.5f) / length;
}

void ib_flow_mark_unmatched(const IbHalfway *halfway, int side, IbAffine carry) {
  const IbLattice *lattice = halfway->lattices[side];
  g_autofree guint8 *states = g_new0(guint8, lattice->cells->len);
  g_autoptr(GArray) lone = g_array_new(FALSE, FALSE, sizeof(IbCell));
  for (guint i = 0; i < lattice->cells->len; i++) {
    states[i] = state_of(halfway, side, ib_lattice_cell(lattice, i));
    if (states[i] == LONE)
      g_array_append_vals(lone, ib_lattice_cell(lattice, i), 1);
  }
  g_autofree int *steps = steps_out(lattice, lone, states);

  g_autofree guint *loners = ib_sets_new(lattice->knots->len);
  for (guint i = 0; i < lone->len; i++)
    for (int k = 0; k < 16; k++) {
      const guint *knots = g_array_index(lone, IbCell, i).knots;
      if (steps[knots[k / 4]] > 0 && steps[knots[k % 4]] > 0)
        ib_sets_join(loners, knots[k / 4], knots[k % 4]);
    }
  g_autofree int *lengths = g_new0(int, lattice->knots->len);
  for (guint i = 0; i < lattice->knots->len; i++)
    lengths[ib_sets_find(loners, i)] = MAX(lengths[ib_sets_find(loners, i)], steps[i]);
  for (guint i = 0; i < lattice->knots->len; i++)
    if (steps[i] > 0)
      mark_knot(halfway, side, carry, ib_lattice_knot(lattice, i), steps[i],
                lengths[ib_sets_find(loners, i)]);
  take_in_edges(lattice, states, steps);
}
