/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/raw-edges.h"

/* A layer ends where its alpha falls through this. */
#define RIM 0.5f

/* From 0 to 1: how surely a key shows that the layer ends there. An edge against other paint may be
 * only a change of colour, so it takes both keys to be sure of one. */
static float contour_evidence(const IbLabeledKey *key, guint layer, IbRawEdge edge) {
  float fringe = ib_labeled_key_fringe(key);
  IbPoint outside = ib_step(edge.at, edge.normal, 1 + fringe),
          inside = ib_step(edge.at, edge.normal, -fringe);
  if (ib_labeled_key_layer(key, outside) > layer || ib_labeled_key_layer(key, inside) > layer)
    return 0;
  if (ib_raster_sample(key->colors, outside).a <= RIM)
    return 1;
  return ib_labeled_key_has_edge(key, edge.at) ? 0.5f : 0;
}

GArray *ib_raw_edges_find(const IbRaster *whole, guint layer, const IbLabeledKey *key,
                          const IbLabeledKey *other, IbSimilarity map) {
  GArray *edges = g_array_new(FALSE, FALSE, sizeof(IbRawEdge));
  IbRect rect = ib_rect_grow(whole->rect, -1);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      const IbColor *pixel = ib_raster_at(whole, x, y);
      float left = pixel[-1].a, right = pixel[1].a, above = pixel[-whole->rect.width].a,
            below = pixel[whole->rect.width].a;
      if (pixel->a <= RIM || MIN(MIN(left, right), MIN(above, below)) > RIM)
        continue;
      IbRawEdge edge = {ib_point(x + 0.5f, y + 0.5f),
                        ib_unit(ib_point(left - right, above - below))},
                there = {ib_similarity_apply(map, edge.at), ib_unit(ib_mul(map.turn, edge.normal))};
      if (contour_evidence(key, layer, edge) + contour_evidence(other, layer, there) < 1)
        g_array_append_val(edges, edge);
    }
  return edges;
}
