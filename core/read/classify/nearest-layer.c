/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/nearest-layer.h"

/* How many layers are compared on each side, which keeps the cost linear in the number of
 * layers. */
#define NEIGHBOURS 3

/* Pixels by which two copies of one text layer differ in size when they are not transformed. */
#define SAME_SIZE 1

static gboolean have_same_size(IbRect a, IbRect b) {
  return ABS(a.width - b.width) <= SAME_SIZE && ABS(a.height - b.height) <= SAME_SIZE;
}

gboolean ib_layers_are_copies(const IbClassification *classes, IbClassifiedLayer *a,
                              IbClassifiedLayer *b) {
  if (!ib_classified_is_painted(a) || !ib_classified_is_painted(b))
    return FALSE;
  const IbImageDescriptor *first = ib_classified_descriptor(classes, a),
                          *second = ib_classified_descriptor(classes, b);
  return ib_image_descriptor_is_copy(first, second) &&
         (!a->layer->is_text || !b->layer->is_text ||
          have_same_size(first->bounds, second->bounds));
}

double ib_layer_distance(const IbClassification *classes, IbClassifiedLayer *a,
                         IbClassifiedLayer *b) {
  if (ib_layers_are_copies(classes, a, b))
    return 0;
  if (!ib_classified_is_painted(a) || !ib_classified_is_painted(b) ||
      a->layer->is_text != b->layer->is_text)
    return INFINITY;
  return ib_image_descriptor_distance(ib_classified_descriptor(classes, a),
                                      ib_classified_descriptor(classes, b));
}

IbNearestLayer ib_nearest_layer(const IbClassification *classes, IbClassifiedLayer *layer,
                                const GPtrArray *others) {
  guint below = 0;
  while (below < others->len && ((IbClassifiedLayer *)others->pdata[below])->index < layer->index)
    below++;

  IbNearestLayer best = {NULL, INFINITY};
  for (guint i = below - MIN(below, NEIGHBOURS); i < MIN(below + NEIGHBOURS + 1, others->len);
       i++) {
    IbClassifiedLayer *other = others->pdata[i];
    if (other == layer || !ib_classified_is_painted(other))
      continue;
    double distance = ib_layer_distance(classes, layer, other);
    if (!best.layer || distance < best.distance)
      best = (IbNearestLayer){other, distance};
  }
  return best;
}

IbNearestLayer ib_nearest_key(const IbClassification *classes, IbClassifiedLayer *layer,
                              const GPtrArray *keys) {
  IbNearestLayer nearest = ib_nearest_layer(classes, layer, keys);
  return layer->layer->is_text && nearest.distance > 0 ? (IbNearestLayer){NULL, INFINITY} : nearest;
}

GPtrArray *ib_similar_layers(const IbClassification *classes, const GPtrArray *layers) {
  GPtrArray *alike = g_ptr_array_new();
  for (guint i = 0; i < layers->len; i++)
    if (ib_nearest_layer(classes, layers->pdata[i], layers).distance < IB_ALIKE)
      g_ptr_array_add(alike, layers->pdata[i]);
  return alike;
}
