/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/moments.h"

/* A run of `n` painted pixels in a row, from (x, y) in canvas pixels. */
typedef struct {
  int x, y, n;
} IbPixelRun;

/* A connected component of the pixels that have any alpha. */
typedef struct {
  GArray *runs; /* IbPixelRun, from the top */
  IbRect rect;
  IbMoments moments;
} IbIsland;

/* A new array that owns the IbIsland of a picture, from the top. Where there would be many
 * hundreds, as in a spray, nearby components are merged into one island. */
GPtrArray *ib_islands_find(const IbPixels *pixels);

/* Whether the two are the same pixels in the same place. */
gboolean ib_islands_equal(const IbIsland *a, const IbPixels *a_pixels, const IbIsland *b,
                          const IbPixels *b_pixels);

/* The distance from a point to the island's nearest pixel; 0 inside it. */
float ib_island_distance(const IbIsland *island, IbPoint point);
