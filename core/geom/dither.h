/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The entry for a pixel in Bayer's ordered-dither matrix, whose side is 2 to the power `bits`. */
static inline unsigned ib_dither_rank(int x, int y, int bits) {
  unsigned rank = 0, across = (unsigned)(x ^ y), down = (unsigned)y;
  for (int bit = 0; bit < bits; bit++)
    rank = rank << 2 | (across >> bit & 1) << 1 | (down >> bit & 1);
  return rank;
}

/* The pixel's threshold in the 8 by 8 matrix, between 0 and 1. It is the same in every frame. */
static inline float ib_dither_threshold(int x, int y) {
  return (ib_dither_rank(x, y, 3) + 0.5f) / 64;
}
