/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/mesh-cut.h"

#define SMOOTHING 4

/* A point of the grid that a cut runs through. */
typedef struct {
  guint links, next[2];
  IbPoint shift;
} Stitch;

static int columns_of(const IbMesh *mesh) {
  return mesh->rect.width / mesh->square;
}

/* Points of the grid are numbered row by row, with one more to a row than it has squares. */
static guint grid_point(const IbMesh *mesh, const IbPatch *patch, int corner) {
  int column = (patch->x - mesh->rect.x) / mesh->square + corner % 2,
      row = (patch->y - mesh->rect.y) / mesh->square + corner / 2;
  return row * (columns_of(mesh) + 1) + column;
}

static IbPoint place_of(const IbMesh *mesh, guint point) {
  guint row = point / (columns_of(mesh) + 1);
  return ib_point(point % (columns_of(mesh) + 1), row);
}

/* Only between squares that are all one art can a vertex move without a pixel changing hands. */
static gboolean is_deep_in_art(const IbMesh *mesh, guint point) {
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

static void link_stitch(GHashTable *stitches, guint point, guint next) {
  Stitch *stitch = g_hash_table_lookup(stitches, GUINT_TO_POINTER(point));
  if (!stitch)
    g_hash_table_insert(stitches, GUINT_TO_POINTER(point), stitch = g_new0(Stitch, 1));
  stitch->next[stitch->links++ % 2] = next;
}

static void part(IbMesh *mesh, guint from, guint to) {
  for (guint i = mesh->first_passage[from]; i < mesh->first_passage[from + 1]; i++)
    if (g_array_index(mesh->passages, IbPassage, i).patch == to)
      g_array_index(mesh->passages, IbPassage, i).joined = FALSE;
}

static void cut_passages(IbMesh *mesh, IbCutFunc cuts, gpointer data, GHashTable *stitches) {
  for (guint from = 0; from < mesh->patches->len; from++)
    for (guint i = mesh->first_passage[from]; i < mesh->first_passage[from + 1]; i++) {
      IbPassage passage = g_array_index(mesh->passages, IbPassage, i);
      const IbPatch *here = ib_mesh_patch(mesh, from);
      if (!passage.joined || here->is_air || passage.patch < from ||
          !cuts(from, passage.patch, data))
        continue;
      part(mesh, from, passage.patch);
      part(mesh, passage.patch, from);
      guint start = grid_point(mesh, here, ib_mesh_patch(mesh, passage.patch)->x > here->x ? 1 : 2),
            end = grid_point(mesh, here, 3);
      link_stitch(stitches, start, end);
      link_stitch(stitches, end, start);
    }
}

static IbPoint stitch_at(const IbMesh *mesh, GHashTable *stitches, guint point) {
  return ib_add(place_of(mesh, point),
                ((Stitch *)g_hash_table_lookup(stitches, GUINT_TO_POINTER(point)))->shift);
}

static void smooth(const IbMesh *mesh, GHashTable *stitches) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, stitches);
  for (gpointer key, value; g_hash_table_iter_next(&iter, &key, &value);) {
    Stitch *stitch = value;
    guint point = GPOINTER_TO_UINT(key);
    if (stitch->links != 2 || !is_deep_in_art(mesh, point))
      continue;
    IbPoint between = ib_lerp(stitch_at(mesh, stitches, stitch->next[0]),
                              stitch_at(mesh, stitches, stitch->next[1]), 0.5f);
    IbPoint shift = ib_lerp(stitch->shift, ib_sub(between, place_of(mesh, point)), 0.5f);
    /* Any further, and a square could lose its convexity. */
    stitch->shift = ib_scale(ib_unit(shift), MIN(ib_norm(shift), IB_CUT_SLACK));
  }
}

void ib_mesh_cut(IbMesh *mesh, IbCutFunc cuts, gpointer data) {
  g_autoptr(GHashTable) stitches = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  cut_passages(mesh, cuts, data, stitches);
  if (g_hash_table_size(stitches) == 0)
    return;
  for (int round = 0; round < SMOOTHING; round++)
    smooth(mesh, stitches);

  ib_mesh_make_vertices(mesh);
  for (guint i = 0; i < 4 * mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i / 4);
    guint point = grid_point(mesh, patch, i % 4);
    if (!patch->is_air && g_hash_table_contains(stitches, GUINT_TO_POINTER(point))) {
      IbPoint at = ib_step(ib_point(mesh->rect.x, mesh->rect.y), stitch_at(mesh, stitches, point),
                           mesh->square);
      g_array_index(mesh->vertices, IbPoint, patch->corners[i % 4]) =
          ib_scale(at, mesh->pixel_size);
    }
  }
}
