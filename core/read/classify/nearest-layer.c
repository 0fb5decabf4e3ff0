/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/nearest-layer.h"

/* Layers compared on each side, so that the work grows no faster than the stack. */
#define NEAR 3

/* Pixels by which two copies of one text layer differ in size when they are not transformed. */
#define SAME_SIZE 1

static gboolean have_same_size(IbRect a, IbRect b) {
  return ABS(a.width - b.width) <= SAME_SIZE && ABS(a.height - b.height) <= SAME_SIZE;
}

gboolean ib_layers_are_copies(const IbCast *cast, IbCastLayer *a, IbCastLayer *b) {
  if (!ib_cast_is_painted(a) || !ib_cast_is_painted(b))
    return FALSE;
  const IbPortrait *first = ib_cast_portrait(cast, a), *second = ib_cast_portrait(cast, b);
  return ib_portrait_is_copy(first, second) && (!a->layer->is_text || !b->layer->is_text ||
                                                have_same_size(first->bounds, second->bounds));
}

double ib_layers_apart(const IbCast *cast, IbCastLayer *a, IbCastLayer *b) {
  if (ib_layers_are_copies(cast, a, b))
    return 0;
  if (!ib_cast_is_painted(a) || !ib_cast_is_painted(b) || a->layer->is_text != b->layer->is_text)
    return INFINITY;
  return ib_portrait_distance(ib_cast_portrait(cast, a), ib_cast_portrait(cast, b));
}

IbLookalike ib_lookalike(const IbCast *cast, IbCastLayer *layer, const GPtrArray *others) {
  guint below = 0;
  while (below < others->len && ((IbCastLayer *)others->pdata[below])->index < layer->index)
    below++;

  IbLookalike best = {NULL, INFINITY};
  for (guint i = below - MIN(below, NEAR); i < MIN(below + NEAR + 1, others->len); i++) {
    IbCastLayer *other = others->pdata[i];
    if (other == layer || !ib_cast_is_painted(other))
      continue;
    double distance = ib_layers_apart(cast, layer, other);
    if (!best.layer || distance < best.distance)
      best = (IbLookalike){other, distance};
  }
  return best;
}

IbLookalike ib_lookalike_key(const IbCast *cast, IbCastLayer *layer, const GPtrArray *keys) {
  IbLookalike like = ib_lookalike(cast, layer, keys);
  return layer->layer->is_text && like.distance > 0 ? (IbLookalike){NULL, INFINITY} : like;
}

GPtrArray *ib_lookalikes(const IbCast *cast, const GPtrArray *layers) {
  GPtrArray *alike = g_ptr_array_new();
  for (guint i = 0; i < layers->len; i++)
    if (ib_lookalike(cast, layers->pdata[i], layers).distance < IB_ALIKE)
      g_ptr_array_add(alike, layers->pdata[i]);
  return alike;
}
