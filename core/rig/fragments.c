/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/fragments.h"

#include <string.h>

#include "core/pixels/flow/mask.h"

/* The cells along the longer side of the grid. */
#define CELLS 160

/* A fragment counts once it has this share of the art's area. */
#define LEAST_SHARE 0.006f

/* A painted patch, in one pose. */
typedef struct {
  IbRect box;
  float area;      /* at rest */
  guint component; /* from 1 */
} Quad;

/* `posed` is NULL for the rest pose. */
static GArray *list_quads(const IbSkinnedMesh *meshes, IbPoint *const *posed, guint n) {
  GArray *quads = g_array_new(FALSE, FALSE, sizeof(Quad));
  for (guint m = 0; m < n; m++) {
    const IbMesh *mesh = meshes[m].textured->mesh;
    const IbPoint *at = posed ? posed[m] : (IbPoint *)mesh->vertices->data;
    const GArray *painted = meshes[m].textured->order;
    for (guint i = 0; i < painted->len; i++) {
      const IbPatch *patch = ib_mesh_patch(mesh, g_array_index(painted, guint, i));
      const guint *corners = patch->corners;
      IbPoint points[] = {at[corners[0]], at[corners[1]], at[corners[2]], at[corners[3]]};
      Quad quad = {ib_rect_around(points, 4, 0.5f),
                   .area = ib_textured_mesh_paint(meshes[m].textured, patch)};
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

/* Sets each quad's component, and returns their number. Gaps of twice `slack` cells are closed. */
static guint label_quads(GArray *list, int slack) {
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
  ib_mask_dilate(grid, slack);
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

/* The component with the most area among the quads that `rest` has in one component, or among all
 * if `rest` is NULL. Fills in the areas. */
static guint find_largest(const GArray *quads, const GArray *rest, guint within, float *areas) {
  guint largest = 0;
  for (guint i = 0; i < quads->len; i++) {
    const Quad *quad = &g_array_index(quads, Quad, i);
    if (rest && g_array_index(rest, Quad, i).component != within)
      continue;
    areas[quad->component] += quad->area;
    largest = areas[quad->component] > areas[largest] ? quad->component : largest;
  }
  return largest;
}

IbRect ib_find_fragment(const IbSkinnedMesh *meshes, IbPoint *const *posed, guint n) {
  g_autoptr(GArray) moved = list_quads(meshes, posed, n);
  guint count = moved->len > 0 ? label_quads(moved, 1) : 0;
  if (count < 2)
    return (IbRect){0};
  g_autoptr(GArray) rest = list_quads(meshes, NULL, n);
  g_autofree float *drawn = g_new0(float, label_quads(rest, 0) + 1),
                   *areas = g_new0(float, count + 1);
  guint figure = find_largest(rest, NULL, 0, drawn);
  guint body = find_largest(moved, rest, figure, areas), fragment = 0;
  areas[0] = LEAST_SHARE * drawn[figure];
  for (guint i = 1; i <= count; i++)
    fragment = i != body && areas[i] > areas[fragment] ? i : fragment;
  IbRect box = {0};
  for (guint i = 0; fragment > 0 && i < moved->len; i++)
    if (g_array_index(moved, Quad, i).component == fragment)
      box = ib_rect_union(box, g_array_index(moved, Quad, i).box);
  return box;
}
