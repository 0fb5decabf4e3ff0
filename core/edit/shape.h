/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/geom/curve.h"
#include "core/model/style.h"

/* A stroke that is in no key, as it is freshly drawn or on the clipboard. It owns its curve, which
 * is in canvas pixels, and its pressure. */
typedef struct {
  IbCurve *curve;
  GArray *pressure; /* as in IbStroke; or NULL */
  IbStyle style;
  gboolean continues; /* it is in one path with the shape before, as a hole is */
} IbShape;

void ib_shape_clear(IbShape *shape);

/* An empty array of IbShape, which clears its elements when they are removed. */
GArray *ib_shapes_new(void);

void ib_curve_transform(IbCurve *curve, IbAffine map);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IbShape, ib_shape_clear)
