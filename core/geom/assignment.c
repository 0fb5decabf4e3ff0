/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/assignment.h"

#include "core/geom/heap.h"

/* Each row has a dummy column of its own, after the real ones, which stands for being unmatched.
 * Candidate -1 is the pair of a row and its dummy. */
typedef struct {
  double price, distance;
  int row;                    /* that it is assigned to, or -1 */
  int via_row, via_candidate; /* the last edge of the shortest path to it */
  guint seen, settled;        /* the numbers of the last searches to reach and to settle it */
} Column;

typedef struct {
  const IbCandidate *candidates;
  guint *starts; /* the index of each row's first candidate */
  int *chosen;
  Column *columns;
  guint first_dummy, search;
  GArray *heap, *settled;
} Solver;

static guint column_of(const Solver *solver, guint row, int candidate) {
  return candidate < 0 ? solver->first_dummy + row : solver->candidates[candidate].column;
}

static double reduced_cost(const Solver *solver, guint row, int candidate) {
  return solver->columns[column_of(solver, row, candidate)].price -
         (candidate < 0 ? 0 : solver->candidates[candidate].gain);
}

static void relax(Solver *solver, guint row, int candidate, double base) {
  guint index = column_of(solver, row, candidate);
  Column *column = &solver->columns[index];
  double distance = base + reduced_cost(solver, row, candidate);
  if (column->settled == solver->search ||
      (column->seen == solver->search && column->distance <= distance))
    return;
  column->seen = solver->search;
  column->distance = distance;
  column->via_row = (int)row;
  column->via_candidate = candidate;
  ib_heap_push(solver->heap, distance, index);
}

static void relax_row(Solver *solver, guint row, double base) {
  relax(solver, row, -1, base);
  for (guint candidate = solver->starts[row]; candidate < solver->starts[row + 1]; candidate++)
    relax(solver, row, (int)candidate, base);
}

/* Dijkstra's search over reduced costs, from `row` to the nearest unassigned column. */
static Column *find_free_column(Solver *solver, guint row) {
  solver->search++;
  g_array_set_size(solver->heap, 0);
  g_array_set_size(solver->settled, 0);
  relax_row(solver, row, 0);
  for (;;) {
    Column *column = &solver->columns[ib_heap_pop(solver->heap).value];
    if (column->row < 0)
      return column;
    if (column->settled == solver->search)
      continue;
    column->settled = solver->search;
    g_array_append_val(solver->settled, column);
    relax_row(solver, column->row,
              column->distance - reduced_cost(solver, column->row, solver->chosen[column->row]));
  }
}

static void augment(Solver *solver, guint row) {
  Column *column = find_free_column(solver, row);
  for (guint i = 0; i < solver->settled->len; i++) {
    Column *passed = g_array_index(solver->settled, Column *, i);
    passed->price += column->distance - passed->distance;
  }
  for (;;) {
    int path_row = column->row = column->via_row, released = solver->chosen[path_row];
    solver->chosen[path_row] = column->via_candidate;
    if (path_row == (int)row)
      return;
    column = &solver->columns[column_of(solver, path_row, released)];
  }
}

int *ib_assign(guint rows, guint columns, const IbCandidate *candidates, guint n) {
  g_autofree guint *starts = g_new0(guint, rows + 1);
  g_autofree Column *all = g_new0(Column, columns + rows + 1);
  g_autoptr(GArray) heap = ib_heap_new();
  g_autoptr(GArray) settled = g_array_new(FALSE, FALSE, sizeof(Column *));
  for (guint i = 0; i < n; i++)
    starts[candidates[i].row + 1]++;
  for (guint row = 0; row < rows; row++)
    starts[row + 1] += starts[row];
  for (guint i = 0; i < columns + rows; i++)
    all[i].row = -1;

  Solver solver = {candidates, starts, g_new0(int, rows + 1), all, columns, 0, heap, settled};
  for (guint row = 0; row < rows; row++)
    augment(&solver, row);
  return solver.chosen;
}
