/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/fragments.h"

#include <string.h>

#include "core/pixels/flow/mask.h"

/* The cells along the longer side of the grid. */
#define CELLS 160

/* A fragment counts once it has this share of the art's area. */
#define LEAST_SHARE 0.006f

/* A painted patch, in the pose. */
typedef struct {
  IbRect box;
  IbPoint centre;  /* at rest */
  float area;      /* of its paint at rest */
  guint component; /* from 1 */
} Quad;

static GArray *list_quads(const IbSkinnedMesh *meshes, IbPoint *const *posed, guint n) {
  GArray *quads = g_array_new(FALSE, FALSE, sizeof(Quad));
  for (guint m = 0; m < n; m++) {
    const IbTexturedMesh *textured = meshes[m].textured;
    for (guint i = 0; i < textured->order->len; i++) {
      const IbPatch *patch =
          ib_mesh_patch(textured->mesh, g_array_index(textured->order, guint, i));
      IbPoint points[4];
      for (int k = 0; k < 4; k++)
        points[k] = posed[m][patch->corners[k]];
      Quad quad = {ib_rect_around(points, 4, 0.5f), patch->centre,
                   .area = ib_textured_mesh_paint(textured, patch)};
      g_array_append_val(quads, quad);
    }
  }
  return quads;
}

static IbRect cells_of(IbRect box, IbRect bounds, int cell) {
  int x = (box.x - bounds.x) / cell, y = (box.y - bounds.y) / cell;
  return (IbRect){x, y, (box.x + box.width - 1 - bounds.x) / cell + 1 - x,
                  (box.y + box.height - 1 - bounds.y) / cell + 1 - y};
}

/* Sets each quad's component, and returns their number. Gaps of two cells are closed. */
static guint label_quads(GArray *list) {
  Quad *quads = (Quad *)list->data;
  IbRect bounds = {0};
  for (guint i = 0; i < list->len; i++)
    bounds = ib_rect_union(bounds, quads[i].box);
  int cell = MAX(bounds.width, bounds.height) / CELLS + 1;
  g_autoptr(IbMask) grid = ib_mask_new(cells_of(bounds, bounds, cell));
  for (guint i = 0; i < list->len; i++) {
    IbRect cells = ib_rect_intersect(cells_of(quads[i].box, bounds, cell), grid->rect);
    for (int y = cells.y; y < cells.y + cells.height; y++)
      memset(grid->values + ib_rect_index(grid->rect, cells.x, y), IB_MASK_FULL, cells.width);
  }
  ib_mask_dilate(grid, 1);
  guint count;
  g_autofree guint *labels = ib_mask_label(grid, &count);
  for (guint i = 0; i < list->len; i++) {
    IbRect cells = cells_of(quads[i].box, bounds, cell);
    quads[i].component = ib_rect_has(grid->rect, cells.x, cells.y)
                             ? labels[ib_rect_index(grid->rect, cells.x, cells.y)]
                             : 0;
  }
  return count;
}

/* Takes the area from the quads that were never joined to the figure, such as speed lines. Returns
 * that of the rest. */
static float drop_loose_marks(GArray *quads, const IbMesh *whole) {
  g_autofree guint *components = ib_mesh_components(whole), *drawn = g_new0(guint, quads->len);
  g_autofree float *areas = g_new0(float, whole->patches->len);
  guint figure = 0;
  for (guint i = 0; i < quads->len; i++) {
    const Quad *quad = &g_array_index(quads, Quad, i);
    int patch = ib_mesh_find(whole, quad->centre);
    drawn[i] = components[MAX(patch, 0)];
    areas[drawn[i]] += quad->area;
    figure = areas[drawn[i]] > areas[figure] ? drawn[i] : figure;
  }
  for (guint i = 0; i < quads->len; i++)
    g_array_index(quads, Quad, i).area *= drawn[i] == figure;
  return areas[figure];
}

IbRect ib_find_fragment(const IbMesh *whole, const IbSkinnedMesh *meshes, IbPoint *const *posed,
                        guint n) {
  g_autoptr(GArray) moved = list_quads(meshes, posed, n);
  guint count = moved->len > 0 ? label_quads(moved) : 0, body = 0, fragment = 0;
  if (count < 2)
    return (IbRect){0};
  float least = LEAST_SHARE * drop_loose_marks(moved, whole);
  g_autofree float *areas = g_new0(float, count + 1);
  for (const Quad *quad = (Quad *)moved->data; quad < (Quad *)moved->data + moved->len; quad++) {
    areas[quad->component] += quad->area;
    body = areas[quad->component] > areas[body] ? quad->component : body;
  }
  areas[0] = least;
  for (guint i = 1; i <= count; i++)
    fragment = i != body && areas[i] > areas[fragment] ? i : fragment;
  IbRect box = {0};
  for (guint i = 0; fragment > 0 && i < moved->len; i++)
    if (g_array_index(moved, Quad, i).component == fragment)
      box = ib_rect_union(box, g_array_index(moved, Quad, i).box);
  return box;
}
