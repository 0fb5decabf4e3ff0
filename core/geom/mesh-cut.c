/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/mesh-cut.h"

#define SMOOTHING_PASSES 4

/* A grid point on a cut, with its neighbours along the cut, and its displacement in squares. */
typedef struct {
  guint links, next[2];
  IbPoint shift;
} CutPoint;

static int columns_of(const IbMesh *mesh) {
  return mesh->rect.width / mesh->square;
}

/* Points of the grid are numbered row by row, with one more to a row than it has squares. */
static guint grid_point(const IbMesh *mesh, const IbPatch *patch, int corner) {
  int column = (patch->x - mesh->rect.x) / mesh->square + corner % 2,
      row = (patch->y - mesh->rect.y) / mesh->square + corner / 2;
  return row * (columns_of(mesh) + 1) + column;
}

static IbPoint grid_position(const IbMesh *mesh, guint point) {
  guint row = point / (columns_of(mesh) + 1);
  return ib_point(point % (columns_of(mesh) + 1), row);
}

/* Whether the four squares round a grid point are each a single patch of art. Only there can a
 * vertex move without a pixel passing to other art. */
static gboolean is_interior(const IbMesh *mesh, guint point) {
  int columns = columns_of(mesh), column = point % (columns + 1), row = point / (columns + 1);
  if (column == 0 || column == columns || row == 0 || row == mesh->rect.height / mesh->square)
    return FALSE;
  for (int corner = 0; corner < 4; corner++) {
    const guint *first =
        mesh->first_patch + (gsize)(row - corner / 2) * columns + column - corner % 2;
    if (first[1] != first[0] + 1 || ib_mesh_patch(mesh, first[0])->is_air)
      return FALSE;
  }
  return TRUE;
}

static void link_cut_point(GHashTable *cut_points, guint point, guint next) {
  CutPoint *cut_point = g_hash_table_lookup(cut_points, GUINT_TO_POINTER(point));
  if (!cut_point)
    g_hash_table_insert(cut_points, GUINT_TO_POINTER(point), cut_point = g_new0(CutPoint, 1));
  cut_point->next[cut_point->links++ % 2] = next;
}

static void disconnect(IbMesh *mesh, guint from, guint to) {
  for (guint i = mesh->first_passage[from]; i < mesh->first_passage[from + 1]; i++)
    if (g_array_index(mesh->passages, IbPassage, i).patch == to)
      g_array_index(mesh->passages, IbPassage, i).joined = FALSE;
}

static void cut_passages(IbMesh *mesh, IbCutFunc should_cut, gpointer data,
                         GHashTable *cut_points) {
  for (guint from = 0; from < mesh->patches->len; from++)
    for (guint i = mesh->first_passage[from]; i < mesh->first_passage[from + 1]; i++) {
      IbPassage passage = g_array_index(mesh->passages, IbPassage, i);
      const IbPatch *here = ib_mesh_patch(mesh, from);
      if (!passage.joined || here->is_air || passage.patch < from ||
          !should_cut(from, passage.patch, data))
        continue;
      disconnect(mesh, from, passage.patch);
      disconnect(mesh, passage.patch, from);
      guint start = grid_point(mesh, here, ib_mesh_patch(mesh, passage.patch)->x > here->x ? 1 : 2),
            end = grid_point(mesh, here, 3);
      link_cut_point(cut_points, start, end);
      link_cut_point(cut_points, end, start);
    }
}

static IbPoint smoothed_position(const IbMesh *mesh, GHashTable *cut_points, guint point) {
  return ib_add(grid_position(mesh, point),
                ((CutPoint *)g_hash_table_lookup(cut_points, GUINT_TO_POINTER(point)))->shift);
}

/* One pass of Laplacian smoothing along the cuts. Their ends and junctions stay fixed. */
static void smooth(const IbMesh *mesh, GHashTable *cut_points) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, cut_points);
  for (gpointer key, value; g_hash_table_iter_next(&iter, &key, &value);) {
    CutPoint *cut_point = value;
    guint point = GPOINTER_TO_UINT(key);
    if (cut_point->links != 2 || !is_interior(mesh, point))
      continue;
    IbPoint between = ib_lerp(smoothed_position(mesh, cut_points, cut_point->next[0]),
                              smoothed_position(mesh, cut_points, cut_point->next[1]), 0.5f);
    IbPoint shift = ib_lerp(cut_point->shift, ib_sub(between, grid_position(mesh, point)), 0.5f);
    /* Any further, and a square could lose its convexity. */
    cut_point->shift = ib_scale(ib_unit(shift), MIN(ib_norm(shift), IB_CUT_SLACK));
  }
}

void ib_mesh_cut(IbMesh *mesh, IbCutFunc should_cut, gpointer data) {
  g_autoptr(GHashTable) cut_points = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  cut_passages(mesh, should_cut, data, cut_points);
  if (g_hash_table_size(cut_points) == 0)
    return;
  for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
    smooth(mesh, cut_points);

  ib_mesh_make_vertices(mesh);
  for (guint i = 0; i < 4 * mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i / 4);
    guint point = grid_point(mesh, patch, i % 4);
    if (!patch->is_air && g_hash_table_contains(cut_points, GUINT_TO_POINTER(point))) {
      IbPoint at = ib_step(ib_point(mesh->rect.x, mesh->rect.y),
                           smoothed_position(mesh, cut_points, point), mesh->square);
      g_array_index(mesh->vertices, IbPoint, patch->corners[i % 4]) =
          ib_scale(at, mesh->pixel_size);
    }
  }
}
