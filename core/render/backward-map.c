/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/backward-map.h"

typedef struct {
  IbBackwardMap *map;
  const IbPosedLattice *posed;
} Target;

static void map_run(const IbCellRun *run, gpointer data) {
  const Target *target = data;
  IbBackwardMap *map = target->map;
  const IbLattice *lattice = target->posed->lattice;
  IbPoint corner = ib_lattice_vertex(lattice, run->cell->vertices[0])->source;
  gsize node = ib_rect_index(map->nodes, run->x, run->y);
  for (int i = 0; i < run->n; i++, node++) {
    IbPoint uv = ib_step(run->start, run->step, i);
    float weight = ib_posed_lattice_weight(target->posed, run->cell, uv);
    if (ib_weight_goes_behind(weight, map->weights[node]))
      continue;
    map->sources[node] = ib_step(corner, uv, lattice->cell_size);
    map->weights[node] = weight;
  }
}

/* Walks along `n` nodes that are `stride` apart, and gives each that has no source the source of
 * the one before, moved by `pace`. */
static void extrapolate(IbPoint *sources, guint8 *is_known, int n, gssize stride, IbPoint pace) {
  for (gssize i = stride; i != n * stride; i += stride)
    if (!is_known[i] && is_known[i - stride]) {
      sources[i] = ib_add(sources[i - stride], pace);
      is_known[i] = TRUE;
    }
}

/* `paces` holds the change of source from one node to the next, across and down. */
static void fill_unreached(IbBackwardMap *map, IbAffine paces) {
  int width = map->nodes.width, height = map->nodes.height;
  g_autofree guint8 *is_known = g_new0(guint8, ib_rect_area(map->nodes));
  for (gsize i = 0; i < ib_rect_area(map->nodes); i++)
    is_known[i] = map->weights[i] > 0;
  for (int y = 0; y < height; y++) {
    gsize first = (gsize)y * width, last = first + width - 1;
    if (!memchr(is_known + first, FALSE, width))
      continue;
    extrapolate(map->sources + first, is_known + first, width, 1, paces.x);
    extrapolate(map->sources + last, is_known + last, width, -1, ib_scale(paces.x, -1));
  }
  for (int x = 0; x < width; x++) {
    gsize last = (gsize)(height - 1) * width + x;
    extrapolate(map->sources + x, is_known + x, height, width, paces.y);
    extrapolate(map->sources + last, is_known + last, height, -width, ib_scale(paces.y, -1));
  }
}

IbBackwardMap *ib_backward_map_new(const IbPosedLattice *posed, IbAffine to_key, IbRect area,
                                   int step) {
  IbRect nodes = {0, 0, (area.width - 1) / step + 2, (area.height - 1) / step + 2};
  IbBackwardMap *map = g_new(IbBackwardMap, 1);
  *map = (IbBackwardMap){nodes, g_new0(IbPoint, ib_rect_area(nodes)),
                         g_new0(float, ib_rect_area(nodes))};

  const IbLattice *lattice = posed->lattice;
  IbPoint first_node = ib_point(area.x + 0.5f, area.y + 0.5f);
  g_autofree IbPoint *positions = g_new(IbPoint, lattice->vertices->len);
  for (guint i = 0; i < lattice->vertices->len; i++)
    positions[i] =
        ib_step(ib_point(0.5f, 0.5f), ib_sub(posed->positions[i], first_node), 1.0f / step);
  for (guint i = 0; i < lattice->cells->len; i++)
    ib_cell_scan(ib_lattice_cell(lattice, i), positions, posed->is_mirrored, nodes, map_run,
                 &(Target){map, posed});
  fill_unreached(map, (IbAffine){.x = ib_scale(to_key.x, step), .y = ib_scale(to_key.y, step)});
  return map;
}

void ib_backward_map_free(IbBackwardMap *map) {
  if (!map)
    return;
  g_free(map->sources);
  g_free(map->weights);
  g_free(map);
}
