/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/model/placement.h"
#include "core/model/scene.h"

/* Interpolates a track's transform keys. Each channel blends between the keys that give it, and
 * holds outside them. A route gives x and y at its two ends, unless the keys do, and leads the
 * pivot from one to the other. */
typedef struct IbTransforms IbTransforms;

/* Where a track is at one moment. */
typedef struct {
  IbAffine transform; /* from where it is drawn */
  float opacity;
} IbPlacement;

/* `keys` (IbTransformKey) may be empty, and are copied. Their routes must then be added. */
IbTransforms *ib_transforms_new(const GArray *keys, IbPoint pivot);
void ib_transforms_free(IbTransforms *transforms);

/* What parents have done to a track so far. */
typedef struct {
  gboolean was_let_go; /* it has left a parent, so a route is bent to start from where it is */
  IbPoint shift;       /* what they have added to the pivot's position */
} IbHandling;

/* Adds the routes that start before `time` and have not been added, from those of `scene`.
 * Fails if a route lies past the limit. */
gboolean ib_transforms_add_routes(IbTransforms *transforms, const IbScene *scene, double time,
                                  IbHandling handling, GError **error);

/* The art is scaled, then turned, both about the pivot, and then shifted. `time` is in
 * milliseconds. */
IbPlacement ib_transforms_at(const IbTransforms *transforms, double time);

/* Writes the value of every channel at that time, with any route followed. */
void ib_transforms_values(const IbTransforms *transforms, double time, double values[IB_CHANNELS]);

/* A new line along which a route leads the pivot between two times, which have no key between them.
 * NULL if none does. */
IbLine *ib_transforms_route(const IbTransforms *transforms, double from, double to);

/* What a channel is while no key gives it. */
static inline double ib_channel_default(IbChannel channel) {
  return channel >= IB_CHANNEL_SCALE_X;
}
