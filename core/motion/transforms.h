/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/model/placement.h"
#include "core/model/report.h"

/* Interpolates a track's transform keys. Each channel blends between the keys that give it, and
 * holds outside them. A route gives x and y at its two ends, unless the keys do, and leads the
 * pivot from one to the other. */
typedef struct IbTransforms IbTransforms;

/* Where a track is at one moment. */
typedef struct {
  IbAffine transform; /* from where it is drawn */
  float opacity;
} IbPlacement;

/* `keys` (IbTransformKey) may be empty, and are copied. `is_tall` says that the art is higher than
 * it is wide. Their routes must then be added. */
IbTransforms *ib_transforms_new(const GArray *keys, IbPoint pivot, gboolean is_tall);
void ib_transforms_free(IbTransforms *transforms);

/* Adds the routes that start before `time` and have not been added, from the paths of `image`.
 * `shift` is NULL for a track that is never carried. Otherwise it is what parents have added to the
 * pivot's position by then, and each route is bent to start from where the track is. Fails if a
 * route lies past the limit. */
gboolean ib_transforms_add_routes(IbTransforms *transforms, const IbSnapshot *image, double time,
                                  const IbPoint *shift, GError **error);

/* The art is scaled, then turned, both about the pivot, and then shifted. `time` is in
 * milliseconds. */
IbPlacement ib_transforms_at(const IbTransforms *transforms, double time);
