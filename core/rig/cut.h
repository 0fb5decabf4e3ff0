/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"
#include "core/rig/limb-shape.h"

/* One cut through a flat drawing, as limb-cut.c shares it with the files that it calls. */

/* The body is closed with a disc of this many of the limb's radii. The window has room for it. */
#define IB_CLOSING_RADII 2.5f

/* The masks cover a window round the limb. All members are borrowed. */
typedef struct {
  IbFlatArt *art;
  const IbLimbShape *shape;
  IbRect window;
  const IbMask *limb, *body; /* they divide the silhouette */
  const IbMask *lines;       /* the art's */
  const IbMask *taken;       /* the limb and its soft edges */
} IbCut;

/* Whether a point lies in the round stump that the body keeps under a socket. */
static inline gboolean ib_cut_is_in_stump(const IbCut *cut, IbPoint point) {
  return cut->shape->join == IB_LIMB_SOCKET &&
         ib_distance(point, cut->shape->root.head) < cut->shape->radius - cut->shape->ink_width;
}

/* Smooths the steps out of a binary mask's edge, for ib_cut_coverage(). */
static inline void ib_cut_smooth(const IbCut *cut, IbMask *mask) {
  for (int pass = 0; !cut->art->is_pixel_art && pass < 2; pass++)
    ib_mask_blur(mask, 2);
}

/* The coverage of a pixel by a smoothed mask, whose value changes by a fifth from one pixel to the
 * next. */
static inline float ib_cut_coverage(const IbMask *smoothed, gsize pixel) {
  return ib_ramp(0.38f * IB_MASK_FULL, 0.62f * IB_MASK_FULL, smoothed->values[pixel]);
}
