/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/raw-edges.h"

/* A layer ends where its alpha falls through this. */
#define RIM 0.5f

/* Whether a key shows the layer ending there with nothing in front, at an edge or by fading out. */
static gboolean shows_contour(const IbLabeledKey *key, guint layer, IbRawEdge edge) {
  float fringe = ib_labeled_key_fringe(key);
  IbPoint outside = ib_step(edge.at, edge.normal, 1 + fringe),
          inside = ib_step(edge.at, edge.normal, -fringe);
  return ib_labeled_key_layer(key, outside) <= layer &&
         ib_labeled_key_layer(key, inside) <= layer &&
         (ib_labeled_key_has_edge(key, edge.at) || ib_raster_sample(key->colors, outside).a <= RIM);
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
      if (!shows_contour(key, layer, edge) && !shows_contour(other, layer, there))
        g_array_append_val(edges, edge);
    }
  return edges;
}
