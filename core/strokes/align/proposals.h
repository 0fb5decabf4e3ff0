/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/strokes/align/contour.h"

/* The ways in which two contours may correspond. Each returns a new array of IbKnot, which runs
 * backwards along the second contour if `reversed`. `map` is the linear map that the first is
 * supposed to have been through. */

/* Points with the same Bézier parameter meet. NULL unless the contours have as many anchors. */
GArray *ib_propose_anchors(IbContour *const contours[2], IbAffine map, gboolean reversed);

/* Evenly by length, or by position and tangent if `is_elastic`, as they are after the map. */
GArray *ib_propose_mapped(IbContour *const contours[2], IbAffine map, gboolean reversed,
                          gboolean is_elastic);

/* Both halves alike. NULL unless two outlines are both symmetric from left to right, or both from
 * top to bottom. */
GArray *ib_propose_symmetric(IbContour *const contours[2], gboolean reversed);

/* Of two cyclic lists of `n` points about their centres: the real part is their agreement, and the
 * angle their best rotation. The first point meets that at `shift`, or if `reversed` the one before
 * it. */
IbPoint ib_correlate(const IbPoint *from, const IbPoint *to, int n, int shift, gboolean reversed);
