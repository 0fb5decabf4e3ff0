/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point-tree.h"
#include "core/strokes/match/descriptor.h"

/* Some sketches, with what they have in common. It borrows them. */
typedef struct {
  IbStrokeDescriptor **sketches;
  guint n;
  IbPoint centre;
  float radius;      /* root mean square, by length */
  IbPointTree *tree; /* of their centres */
} IbStrokeSet;

/* `sketches` is not empty, and outlives the crowd. */
IbStrokeSet *ib_stroke_set_new(const GPtrArray *sketches);
void ib_stroke_set_free(IbStrokeSet *crowd);

/* The sketch's place in the crowd, or -1. */
static inline int ib_stroke_set_find(const IbStrokeSet *crowd, const IbStrokeDescriptor *sketch) {
  return sketch->row < crowd->n && crowd->sketches[sketch->row] == sketch ? (int)sketch->row : -1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbStrokeSet, ib_stroke_set_free)
