/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/edge-alignment.h"

/* The label of a pixel that has no paint. */
#define IB_NO_PART G_MAXUINT8

/* Which rigid part each pixel of two drawings belongs to, and the order of the parts in depth. */
typedef struct {
  IbEdgeMap *maps[2];  /* borrowed */
  const GArray *parts; /* IbRigidPart; borrowed */
  guint8 *labels[2];   /* for each pixel of each map, the index of its part */
  guint *ranks;        /* for each part, its place from the back */
} IbLabeling;

/* It has no labels yet, and every rank is 0. */
IbLabeling *ib_labeling_new(IbEdgeMap *const maps[2], const GArray *parts);
void ib_labeling_free(IbLabeling *labeling);

/* The motion of a part from the drawing on that side to the other. */
static inline IbSimilarity ib_labeling_motion(const IbLabeling *labeling, int side, guint part) {
  IbSimilarity map = g_array_index(labeling->parts, IbRigidPart, part).map;
  return side ? ib_similarity_invert(map) : map;
}

static inline guint ib_label_at(const IbLabeling *labeling, int side, IbPoint point) {
  IbRect rect = labeling->maps[side]->colors->rect;
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  return ib_rect_has(rect, x, y) ? labeling->labels[side][ib_rect_index(rect, x, y)] : IB_NO_PART;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLabeling, ib_labeling_free)
