/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/svg-attribute.h"
#include "core/geom/affine.h"

/* An affine transform over time. SMIL cannot animate a matrix, so it is taken apart into a
 * translation, a rotation, a skew and a scale, each of which has a group. Initialise it to zeros.
 */
typedef struct {
  IbSvgAttribute parts[4];
} IbSvgTransform;

void ib_svg_transform_clear(IbSvgTransform *transform);

/* Sets its value from now on. */
void ib_svg_transform_set(IbSvgTransform *transform, const IbSvgClock *clock, IbAffine value);

/* Opens a group for each part that ever does anything, and returns how many it has opened. */
guint ib_svg_transform_open(const IbSvgTransform *transform, const IbSvgClock *clock, GString *svg);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IbSvgTransform, ib_svg_transform_clear)
