/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"

/* The small displacements that align two nearly equal pictures of one size: the first at p - v
 * looks as the second does at p + v. This is variational optical flow from coarse to fine (Brox and
 * others 2004), in the halfway domain (Liao and others 2014), so that neither picture is
 * favoured. */
typedef struct {
  IbRect rect;
  IbPoint *vectors; /* v for each pixel, in pixels */
} IbOpticalFlow;

/* The pictures lie at the origin, and have colours as an IbProxy does. `reach` is about the longest
 * displacement to look for, in pixels. */
IbOpticalFlow *ib_optical_flow_new(IbRaster *const pictures[2], float reach);
void ib_optical_flow_free(IbOpticalFlow *flow);

/* Interpolates v bilinearly. */
static inline IbPoint ib_optical_flow_at(const IbOpticalFlow *flow, IbPoint point) {
  IbSquare at = ib_rect_square(flow->rect, point);
  const IbPoint *top = flow->vectors + at.index, *bottom = top + at.down;
  return ib_lerp(ib_lerp(top[0], top[at.right], at.across),
                 ib_lerp(bottom[0], bottom[at.right], at.across), at.below);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbOpticalFlow, ib_optical_flow_free)
