/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/articulation.h"
#include "core/pixels/layers/raw-edges.h"

/* One layer of a drawing, in both keys. */
typedef struct {
  IbPixels *pictures[2]; /* NULL where it was left with no paint */
  IbPixels *backings[2]; /* its outline, to be drawn behind all the layers; may be NULL */
  GArray *raw_edges[2];  /* IbRawEdge */
  guint part;            /* its index in the articulation */
} IbDrawingLayer;

typedef struct {
  GArray *layers;       /* IbDrawingLayer, from back to front */
  GArray *articulation; /* IbArticulatedPart */
  float size;           /* the square root of the area of the first key's bounds */
  float loss;           /* the greater share of either key that the layers do not add up to */
} IbLayeredDrawing;

/* Takes over the articulation. There is a layer with no pictures for each of its parts, at the
 * place from the back that `ranks` gives. */
IbLayeredDrawing *ib_layered_drawing_new(GArray *articulation, const guint *ranks, float size);
void ib_layered_drawing_free(IbLayeredDrawing *drawing);

static inline IbDrawingLayer *ib_drawing_layer(const IbLayeredDrawing *drawing, guint index) {
  return &g_array_index(drawing->layers, IbDrawingLayer, index);
}

/* The ib_articulation_pose() of a layer's part. */
static inline IbSimilarity ib_drawing_layer_pose(const IbLayeredDrawing *drawing, guint index,
                                                 int side, float t) {
  return ib_articulation_pose(drawing->articulation, ib_drawing_layer(drawing, index)->part, side,
                              t);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLayeredDrawing, ib_layered_drawing_free)
