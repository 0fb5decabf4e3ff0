/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"

/* A feature transform of a picture's alpha: each pixel of the art, and of a narrow fringe round it,
 * holds the offset to the nearest solid pixel. This tells which piece of art a fringe pixel belongs
 * to, so that pieces whose fringes meet stay separate. Pixels beyond the fringe are called air. */
typedef struct {
  IbRect rect;
  struct IbLean {
    gint16 x, y; /* the offset in pixels; x is IB_AIR beyond the fringe */
  } *leans;
} IbFringe;

#define IB_AIR G_MININT16

/* The width of the fringe in pixels, which is the radius of a resampling filter. */
#define IB_FRINGE 2

/* `rect` must hold all that `alpha` covers, and IB_FRINGE + 1 pixels more on each side. */
IbFringe *ib_fringe_new(const IbCoverage *alpha, IbRect rect);
void ib_fringe_free(IbFringe *fringe);

static inline gboolean ib_fringe_is_air(const IbFringe *fringe, gsize pixel) {
  return fringe->leans[pixel].x == IB_AIR;
}

/* Whether the pixel with that index in `rect` and its neighbour at (dx, dy) are both air, or both
 * belong to the same piece of art. */
gboolean ib_fringe_joins(const IbFringe *fringe, gsize pixel, int dx, int dy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFringe, ib_fringe_free)
