/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Which layers' art resembles which. Lists are of IbCastLayer. */

/* The distance of two layers' portraits, but 0 for a copy at any scale, and endless where one has
 * no pixels or only one is text. */
double ib_layers_apart(const IbCast *cast, IbCastLayer *a, IbCastLayer *b);

/* Whether one is the other moved, turned or scaled. */
gboolean ib_layers_are_copies(const IbCast *cast, IbCastLayer *a, IbCastLayer *b);

typedef struct {
  IbCastLayer *layer; /* NULL if there is none to compare with */
  double distance;
} IbLookalike;

/* The most like `layer` among those of `others` that lie near it in the stack. */
IbLookalike ib_lookalike(const IbCast *cast, IbCastLayer *layer, const GPtrArray *others);

/* The same among keys. Lettering all looks alike, so a text layer is like a key only as its copy.
 */
IbLookalike ib_lookalike_key(const IbCast *cast, IbCastLayer *layer, const GPtrArray *keys);

/* Those of the layers that resemble another of them. */
GPtrArray *ib_lookalikes(const IbCast *cast, const GPtrArray *layers);
