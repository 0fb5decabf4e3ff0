/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"

/* The art of a picture and a narrow fringe round it, in which each pixel knows which way the solid
 * art lies. Where two fringes meet, the art is near but not joined. */
typedef struct {
  IbRect rect;
  struct IbLean {
    gint16 x, y; /* to the nearest solid pixel; x is IB_AIR beyond the fringe */
  } *leans;
} IbFringe;

#define IB_AIR G_MININT16

/* Pixels round the art: as far as a resampling filter reaches. */
#define IB_FRINGE 2

/* `rect` must hold all that `alpha` covers, and IB_FRINGE + 1 pixels more on each side. */
IbFringe *ib_fringe_new(const IbCoverage *alpha, IbRect rect);
void ib_fringe_free(IbFringe *fringe);

static inline gboolean ib_fringe_is_air(const IbFringe *fringe, gsize pixel) {
  return fringe->leans[pixel].x == IB_AIR;
}

static inline gboolean ib_fringe_is_solid(const IbFringe *fringe, gsize pixel) {
  return fringe->leans[pixel].x == 0 && fringe->leans[pixel].y == 0;
}

/* Whether a pixel and its neighbour, (dx, dy) from it, are both air or both of the same art. */
static inline gboolean ib_fringe_joins(const IbFringe *fringe, gsize pixel, int dx, int dy) {
  struct IbLean a = fringe->leans[pixel], b = fringe->leans[pixel + dx + dy * fringe->rect.width];
  if (a.x == IB_AIR || b.x == IB_AIR)
    return a.x == b.x;
  /* A solid pixel is itself the art that its neighbour should lean towards. */
  if (a.x == 0 && a.y == 0)
    return b.x * dx + b.y * dy <= 0;
  if (b.x == 0 && b.y == 0)
    return a.x * dx + a.y * dy >= 0;
  return a.x * b.x + a.y * b.y >= 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFringe, ib_fringe_free)
