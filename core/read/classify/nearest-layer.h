/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Compares the art of layers by their image descriptors (core/image/descriptor.h). Two layers
 * resemble each other if their distance is under IB_ALIKE. Lists are of IbClassifiedLayer, bottom
 * first. */

/* The distance between the layers' descriptors. It is 0 for a copy at any scale, and infinite if
 * either has no pixels or only one is text. */
double ib_layer_distance(const IbClassification *classes, IbClassifiedLayer *a,
                         IbClassifiedLayer *b);

/* Whether one is the other moved, turned or scaled. */
gboolean ib_layers_are_copies(const IbClassification *classes, IbClassifiedLayer *a,
                              IbClassifiedLayer *b);

typedef struct {
  IbClassifiedLayer *layer; /* NULL if there is none to compare with */
  double distance;
} IbNearestLayer;

/* The layer of `others` that is most like `layer`. Only the few that are next to it in the stack
 * are compared. */
IbNearestLayer ib_nearest_layer(const IbClassification *classes, IbClassifiedLayer *layer,
                                const GPtrArray *others);

/* The same, except that a text layer matches only its own copy, since all lettering has much the
 * same descriptor. */
IbNearestLayer ib_nearest_key(const IbClassification *classes, IbClassifiedLayer *layer,
                              const GPtrArray *keys);

/* A new array of those layers that resemble another of them. */
GPtrArray *ib_similar_layers(const IbClassification *classes, const GPtrArray *layers);
