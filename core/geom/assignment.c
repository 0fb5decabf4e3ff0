/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/assignment.h"

#include "core/geom/heap.h"

/* Each row has a spare column of its own, after the real ones, that stands for no partner. */
typedef struct {
  double price, distance;
  int row;                /* that holds it, or -1 */
  int via_row, via_offer; /* how the search came to it */
  guint seen, settled;    /* the number of the last search that did so */
} Column;

typedef struct {
  const IbCandidate *offers;
  guint *starts; /* of each row's offers */
  int *taken;
  Column *columns;
  guint spares, search;
  GArray *heap, *settled;
} Solver;

static guint column_of(const Solver *solver, guint row, int offer) {
  return offer < 0 ? solver->spares + row : solver->offers[offer].column;
}

static double cost_of(const Solver *solver, guint row, int offer) {
  return solver->columns[column_of(solver, row, offer)].price -
         (offer < 0 ? 0 : solver->offers[offer].gain);
}

static void reach(Solver *solver, guint row, int offer, double base) {
  guint index = column_of(solver, row, offer);
  Column *column = &solver->columns[index];
  double distance = base + cost_of(solver, row, offer);
  if (column->settled == solver->search ||
      (column->seen == solver->search && column->distance <= distance))
    return;
  column->seen = solver->search;
  column->distance = distance;
  column->via_row = (int)row;
  column->via_offer = offer;
  ib_heap_push(solver->heap, distance, index);
}

static void reach_from(Solver *solver, guint row, double base) {
  reach(solver, row, -1, base);
  for (guint offer = solver->starts[row]; offer < solver->starts[row + 1]; offer++)
    reach(solver, row, (int)offer, base);
}

static Column *find_free_column(Solver *solver, guint row) {
  solver->search++;
  g_array_set_size(solver->heap, 0);
  g_array_set_size(solver->settled, 0);
  reach_from(solver, row, 0);
  for (;;) {
    Column *column = &solver->columns[ib_heap_pop(solver->heap).value];
    if (column->row < 0)
      return column;
    if (column->settled == solver->search)
      continue;
    column->settled = solver->search;
    g_array_append_val(solver->settled, column);
    reach_from(solver, column->row,
               column->distance - cost_of(solver, column->row, solver->taken[column->row]));
  }
}

static void add_row(Solver *solver, guint row) {
  Column *column = find_free_column(solver, row);
  for (guint i = 0; i < solver->settled->len; i++) {
    Column *passed = g_array_index(solver->settled, Column *, i);
    passed->price += column->distance - passed->distance;
  }
  for (;;) {
    int mover = column->row = column->via_row, given_up = solver->taken[mover];
    solver->taken[mover] = column->via_offer;
    if (mover == (int)row)
      return;
    column = &solver->columns[column_of(solver, mover, given_up)];
  }
}

int *ib_assign(guint rows, guint columns, const IbCandidate *offers, guint n) {
  g_autofree guint *starts = g_new0(guint, rows + 1);
  g_autofree Column *all = g_new0(Column, columns + rows + 1);
  g_autoptr(GArray) heap = ib_heap_new();
  g_autoptr(GArray) settled = g_array_new(FALSE, FALSE, sizeof(Column *));
  for (guint i = 0; i < n; i++)
    starts[offers[i].row + 1]++;
  for (guint row = 0; row < rows; row++)
    starts[row + 1] += starts[row];
  for (guint i = 0; i < columns + rows; i++)
    all[i].row = -1;

  Solver solver = {offers, starts, g_new0(int, rows + 1), all, columns, 0, heap, settled};
  for (guint row = 0; row < rows; row++)
    add_row(&solver, row);
  return solver.taken;
}
