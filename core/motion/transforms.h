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

/* `keys` (IbTransformKey) may be empty, and are copied. `image` has the routes. `is_tall` says that
 * the art is higher than it is wide. Fails if a route lies past the limit. */
IbTransforms *ib_transforms_new(const GArray *keys, IbPoint pivot, gboolean is_tall,
                                const IbSnapshot *image, GError **error);
void ib_transforms_free(IbTransforms *transforms);

/* The art is scaled, then turned, both about the pivot, and then shifted. `time` is in
 * milliseconds. */
IbPlacement ib_transforms_at(const IbTransforms *transforms, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTransforms, ib_transforms_free)
