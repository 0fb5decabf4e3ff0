/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point-tree.h"
#include "core/strokes/match/descriptor.h"

/* Borrowed descriptors of strokes in one key, with their overall extent and a spatial index. */
typedef struct {
  IbStrokeDescriptor **descriptors;
  guint n;
  IbPoint centre;
  float radius;      /* root mean square in pixels, weighted by length; at least 1 */
  IbPointTree *tree; /* of their centres */
} IbStrokeSet;

/* `descriptors` must not be empty, and must outlive the set. Sets each one's `index`. */
IbStrokeSet *ib_stroke_set_new(const GPtrArray *descriptors);
void ib_stroke_set_free(IbStrokeSet *set);

/* Sets their `index` again, after they have been in another set. */
static inline void ib_stroke_set_number(const IbStrokeSet *set) {
  for (guint i = 0; i < set->n; i++)
    set->descriptors[i]->index = i;
}

/* The descriptor's index, or -1 if it is not in the set or has since been given another index. */
static inline int ib_stroke_set_find(const IbStrokeSet *set, const IbStrokeDescriptor *descriptor) {
  return descriptor->index < set->n && set->descriptors[descriptor->index] == descriptor
             ? (int)descriptor->index
             : -1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbStrokeSet, ib_stroke_set_free)
