/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"

/* Edges, for comparing drawings whose parts have moved and turned. This header finds them,
 * edge-patch.h describes their surroundings, and novelty.h finds those that an in-between should
 * not have. */

/* An edge element: a point at which the colour changes fastest across an edge (Canny 1986). */
typedef struct {
  IbPoint at, normal; /* the normal has unit length, and may point either way */
  IbColor sides[2];   /* the colours behind the normal and ahead of it */
  float fit;          /* how well the best part so far explains it, from 0 to 1; initially 0 */
} IbEdgel;

/* Whether a part explains both its sides, so that searches pass it by. */
static inline gboolean ib_edgel_is_taken(const IbEdgel *edgel) {
  return edgel->fit > 0.55f;
}

/* The edges of a picture, about a pixel apart. Coordinates are the picture's pixels. */
typedef struct {
  const IbRaster *colors; /* borrowed; they should be perceptual, as a proxy's are */
  GArray *edgels;         /* IbEdgel */
  int *indices;           /* for each pixel, the index of its edgel, or -1 */
} IbEdgeMap;

IbEdgeMap *ib_edge_map_new(const IbRaster *colors);
void ib_edge_map_free(IbEdgeMap *map);

static inline IbEdgel *ib_edgel(const IbEdgeMap *map, guint index) {
  return &g_array_index(map->edgels, IbEdgel, index);
}

/* A new array with up to `most` indices of edgels that are not taken, evenly spread. */
GArray *ib_edge_map_sample(const IbEdgeMap *map, guint most);

/* The share of the edgels that any part explains. */
float ib_edge_map_share_explained(const IbEdgeMap *map);

/* The index of the edgel in that pixel, or -1. */
static inline int ib_edgel_in(const IbEdgeMap *map, int x, int y) {
  IbRect rect = map->colors->rect;
  return ib_rect_has(rect, x, y) ? map->indices[ib_rect_index(rect, x, y)] : -1;
}

/* From 0 to 1: how alike two edgels' colours are. It is about a half if they share the paint on one
 * side only, as the outline of a limb does before different things. With `is_flipped`, their
 * normals point opposite ways. */
float ib_edgels_likeness(const IbEdgel *a, const IbEdgel *b, gboolean is_flipped);

/* The index of the first edgel that a ray meets within `reach` pixels, or -1 if it meets none, or
 * leaves the paint before it does. */
int ib_edge_map_cast(const IbEdgeMap *map, IbPoint start, IbPoint direction, float reach);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbEdgeMap, ib_edge_map_free)
