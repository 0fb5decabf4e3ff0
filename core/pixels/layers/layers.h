/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/texture.h"
#include "core/pixels/layers/articulation.h"
#include "core/pixels/layers/raw-edges.h"

/* Layer decomposition: a limb that passes over the body cannot be warped in one sheet with it. This
 * takes two drawings apart into the cut-out puppet that they could both be poses of (after Wang and
 * Adelson 1994, Sýkora and others 2010, and Zhu and others 2016). The stages are:
 *
 * 1. Find the parts whose edges move rigidly (rigid-parts.h), by matching patches (patch-matches.h)
 *    and growing each match (edge-alignment.h).
 * 2. Give each pixel to a part, and order the parts in depth (labeling.h, depth-order.h).
 * 3. Join the parts into a tree, so that they swing on their joints (articulation.h, joint.h).
 * 4. From the back, matte each layer at full size (cutting.h, labeled-key.h, matte.h), and complete
 *    it where others hide it (completion.h).
 * 5. Find where a layer had to end with no outline (raw-edges.h), and whether that would show
 *    (exposure.h). */

/* One layer of a drawing, in both keys. */
typedef struct {
  IbPixels *pictures[2];
  GArray *raw_edges[2]; /* IbRawEdge */
  guint part;           /* its index in the articulation */
} IbDrawingLayer;

typedef struct {
  GArray *layers;       /* IbDrawingLayer, from back to front */
  GArray *articulation; /* IbArticulatedPart */
  float size;           /* the square root of the area of the first key's bounds */
} IbLayeredDrawing;

static inline IbDrawingLayer *ib_drawing_layer(const IbLayeredDrawing *drawing, guint index) {
  return &g_array_index(drawing->layers, IbDrawingLayer, index);
}

/* The ib_articulation_pose() of a layer's part. */
static inline IbSimilarity ib_drawing_layer_pose(const IbLayeredDrawing *drawing, guint index,
                                                 int side, float t) {
  return ib_articulation_pose(drawing->articulation, ib_drawing_layer(drawing, index)->part, side,
                              t);
}

/* Returns NULL unless two or more parts explain most of the drawings' edges. The second is about
 * `zoom` times as large as the first. With `is_hard`, the layers have only the pictures' own
 * colours. */
IbLayeredDrawing *ib_layered_drawing_new(const IbTexture *const textures[2], float zoom,
                                         gboolean is_hard);
void ib_layered_drawing_free(IbLayeredDrawing *drawing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLayeredDrawing, ib_layered_drawing_free)
