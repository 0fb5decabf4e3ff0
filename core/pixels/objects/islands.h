/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/moments.h"

/* Painted pixels that are next to each other in a row. */
typedef struct {
  int x, y, n;
} IbPixelRun;

/* Painted pixels that touch each other, and no others. */
typedef struct {
  GArray *runs; /* IbPixelRun, from the top */
  IbRect rect;
  IbMoments moments;
} IbIsland;

/* The IbIsland of a picture, from the top. Where there would be many hundreds, as in a spray, those
 * near each other are one. */
GPtrArray *ib_islands_find(const IbPixels *pixels);

/* Whether the two are the same pixels in the same place. */
gboolean ib_islands_equal(const IbIsland *a, const IbPixels *a_pixels, const IbIsland *b,
                          const IbPixels *b_pixels);

/* From a point to the nearest of its pixels. */
float ib_island_distance(const IbIsland *island, IbPoint point);
