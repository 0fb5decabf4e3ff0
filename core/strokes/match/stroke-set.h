/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point-tree.h"
#include "core/strokes/match/descriptor.h"

/* Some sketches, with what they have in common. It borrows them. */
typedef struct {
  IbSketch **sketches;
  guint n;
  IbPoint centre;
  float radius;      /* root mean square, by length */
  IbPointTree *tree; /* of their centres */
} IbCrowd;

/* `sketches` is not empty, and outlives the crowd. */
IbCrowd *ib_crowd_new(const GPtrArray *sketches);
void ib_crowd_free(IbCrowd *crowd);

/* The sketch's place in the crowd, or -1. */
static inline int ib_crowd_find(const IbCrowd *crowd, const IbSketch *sketch) {
  return sketch->row < crowd->n && crowd->sketches[sketch->row] == sketch ? (int)sketch->row : -1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCrowd, ib_crowd_free)
