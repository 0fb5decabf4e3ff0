/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Which layers' art resembles which. Lists are of IbClassifiedLayer. */

/* The distance of two layers' portraits, but 0 for a copy at any scale, and endless where one has
 * no pixels or only one is text. */
double ib_layer_distance(const IbClassification *classes, IbClassifiedLayer *a,
                         IbClassifiedLayer *b);

/* Whether one is the other moved, turned or scaled. */
gboolean ib_layers_are_copies(const IbClassification *classes, IbClassifiedLayer *a,
                              IbClassifiedLayer *b);

typedef struct {
  IbClassifiedLayer *layer; /* NULL if there is none to compare with */
  double distance;
} IbNearestLayer;

/* The most like `layer` among those of `others` that lie near it in the stack. */
IbNearestLayer ib_nearest_layer(const IbClassification *classes, IbClassifiedLayer *layer,
                                const GPtrArray *others);

/* The same among keys. Lettering all looks alike, so a text layer is like a key only as its copy.
 */
IbNearestLayer ib_nearest_key(const IbClassification *classes, IbClassifiedLayer *layer,
                              const GPtrArray *keys);

/* Those of the layers that resemble another of them. */
GPtrArray *ib_similar_layers(const IbClassification *classes, const GPtrArray *layers);
