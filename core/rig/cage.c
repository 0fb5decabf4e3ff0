/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/cage.h"

#include "core/geom/order.h"
#include "core/geom/sets.h"

/* One mesh, divided into blocks of its squares. */
typedef struct {
  const IbMesh *mesh;
  const float *wanted;
  int block;  /* the side of a block, in the mesh's pixels */
  int *cells; /* of each patch, or -1 */
} Grid;

static IbCageCell *cell_at(const IbCage *cage, guint index) {
  return &g_array_index(cage->cells, IbCageCell, index);
}

static int column_of(const Grid *grid, guint patch) {
  return (ib_mesh_patch(grid->mesh, patch)->x - grid->mesh->rect.x) / grid->block;
}

static int row_of(const Grid *grid, guint patch) {
  return (ib_mesh_patch(grid->mesh, patch)->y - grid->mesh->rect.y) / grid->block;
}

static gboolean is_wanted(const Grid *grid, guint index) {
  const IbPatch *patch = ib_mesh_patch(grid->mesh, index);
  for (int i = 0; !patch->is_air && i < 4; i++)
    if (grid->wanted[patch->corners[i]] > 0)
      return TRUE;
  return FALSE;
}

/* Makes a cell of a patch and all that is joined to it within its block. */
static void add_cell(IbCage *cage, const Grid *grid, guint first, GArray *found) {
  const IbMesh *mesh = grid->mesh;
  int column = column_of(grid, first), row = row_of(grid, first),
      across = grid->block / mesh->square;
  grid->cells[first] = (int)cage->cells->len;
  g_array_append_val(g_array_set_size(found, 0), first);
  for (guint k = 0; k < found->len; k++) {
    guint patch = g_array_index(found, guint, k);
    for (guint i = mesh->first_passage[patch]; i < mesh->first_passage[patch + 1]; i++) {
      IbPassage next = g_array_index(mesh->passages, IbPassage, i);
      if (next.joined && grid->cells[next.patch] < 0 && column_of(grid, next.patch) == column &&
          row_of(grid, next.patch) == row) {
        grid->cells[next.patch] = grid->cells[first];
        g_array_append_val(found, next.patch);
      }
    }
  }
  IbPoint origin = ib_point(mesh->rect.x + column * grid->block, mesh->rect.y + row * grid->block);
  IbCageCell cell = {
      .origin = ib_scale(origin, mesh->pixel_size),
      .side = grid->block * mesh->pixel_size,
      .fill = MIN((float)found->len / (across * across), 1),
      .mesh = cage->cells_of->len,
      .vertex = ib_mesh_patch(mesh, g_array_index(found, guint, found->len / 2))->corners[0]};
  g_array_append_val(cage->cells, cell);
}

/* `corners` has a set for each corner of each cell. Joins those along the side that two share. */
static void join_corners(const Grid *grid, guint patch, guint *corners) {
  const IbMesh *mesh = grid->mesh;
  for (guint i = mesh->first_passage[patch]; i < mesh->first_passage[patch + 1]; i++) {
    IbPassage next = g_array_index(mesh->passages, IbPassage, i);
    if (!next.joined || grid->cells[next.patch] < 0)
      continue;
    guint own = 4 * grid->cells[patch], other = 4 * grid->cells[next.patch];
    for (guint end = 0; end < 2; end++)
      if (column_of(grid, next.patch) > column_of(grid, patch))
        ib_sets_join(corners, own + 2 * end + 1, other + 2 * end);
      else if (row_of(grid, next.patch) > row_of(grid, patch))
        ib_sets_join(corners, own + 2 + end, other + end);
  }
}

static void add_mesh(IbCage *cage, Grid grid, GArray *corners) {
  const IbMesh *mesh = grid.mesh;
  guint n = mesh->patches->len;
  g_autofree int *cells = grid.cells = g_new(int, n);
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < n; i++)
    cells[i] = -1;
  for (guint i = 0; i < n; i++)
    if (cells[i] < 0 && is_wanted(&grid, i))
      add_cell(cage, &grid, i, found);
  for (guint i = corners->len; i < 4 * cage->cells->len; i++)
    g_array_append_val(corners, i);
  int *of_vertices = g_new(int, mesh->vertices->len);
  for (guint i = 0; i < mesh->vertices->len; i++)
    of_vertices[i] = -1;
  for (guint i = 0; i < n; i++) {
    if (cells[i] < 0)
      continue;
    join_corners(&grid, i, (guint *)corners->data);
    for (int k = 0; k < 4; k++)
      of_vertices[ib_mesh_patch(mesh, i)->corners[k]] = cells[i];
  }
  g_ptr_array_add(cage->cells_of, of_vertices);
}

static int compare_corners(gconstpointer a, gconstpointer b, gpointer cage) {
  float heights[2];
  for (int i = 0; i < 2; i++) {
    guint corner = *(const guint *)(i ? b : a);
    const IbCageCell *cell = cell_at(cage, corner / 4);
    heights[i] = cell->origin.y + (corner & 2 ? cell->side : 0);
  }
  return IB_COMPARE(heights[0], heights[1]);
}

static void number_nodes(IbCage *cage, GArray *corners) {
  guint *sets = (guint *)corners->data;
  g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < corners->len; i++)
    g_array_append_vals(roots, &i, ib_sets_find(sets, i) == i);
  g_array_sort_with_data(roots, compare_corners, cage);
  g_autofree guint *numbers = g_new0(guint, corners->len);
  for (guint i = 0; i < roots->len; i++)
    numbers[g_array_index(roots, guint, i)] = i;
  for (guint i = 0; i < corners->len; i++)
    cell_at(cage, i / 4)->nodes[i % 4] = numbers[ib_sets_find(sets, i)];
  cage->n_nodes = roots->len;
}

IbCage *ib_cage_new(const IbMesh *const *meshes, const float *const *wanted, guint n, float side) {
  IbCage *cage = g_new(IbCage, 1);
  *cage = (IbCage){g_array_new(FALSE, FALSE, sizeof(IbCageCell)),
                   .cells_of = g_ptr_array_new_with_free_func(g_free)};
  g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint m = 0; m < n; m++) {
    int squares = MAX((int)lroundf(side / (meshes[m]->square * meshes[m]->pixel_size)), 1);
    add_mesh(cage, (Grid){meshes[m], wanted[m], .block = squares * meshes[m]->square}, corners);
  }
  number_nodes(cage, corners);
  return cage;
}

void ib_cage_free(IbCage *cage) {
  g_array_unref(cage->cells);
  g_ptr_array_unref(cage->cells_of);
  g_free(cage);
}

const IbCageCell *ib_cage_cell_of(const IbCage *cage, guint mesh, guint vertex) {
  int index = ((int *)cage->cells_of->pdata[mesh])[vertex];
  return index >= 0 ? cell_at(cage, index) : NULL;
}

void ib_cage_cell_interpolate(const IbCageCell *cell, IbPoint point, float factor, IbTerm *term) {
  IbPoint within = ib_scale(ib_sub(point, cell->origin), 1 / cell->side);
  for (int i = 0; i < 4; i++) {
    term->points[term->n] = cell->nodes[i];
    term->factors[term->n++] =
        factor * (i & 1 ? within.x : 1 - within.x) * (i & 2 ? within.y : 1 - within.y);
  }
}
