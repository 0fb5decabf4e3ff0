/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point-tree.h"
#include "core/strokes/match/descriptor.h"

/* Some sketches, with what they have in common. It borrows them. */
typedef struct {
  IbStrokeDescriptor **descriptors;
  guint n;
  IbPoint centre;
  float radius;      /* root mean square, by length */
  IbPointTree *tree; /* of their centres */
} IbStrokeSet;

/* `descriptors` is not empty, and outlives the crowd. */
IbStrokeSet *ib_stroke_set_new(const GPtrArray *descriptors);
void ib_stroke_set_free(IbStrokeSet *set);

/* The sketch's place in the crowd, or -1. */
static inline int ib_stroke_set_find(const IbStrokeSet *set, const IbStrokeDescriptor *descriptor) {
  return descriptor->index < set->n && set->descriptors[descriptor->index] == descriptor
             ? (int)descriptor->index
             : -1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbStrokeSet, ib_stroke_set_free)
