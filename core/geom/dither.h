/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Bayer's pattern, 2 to the power `bits` on a side: the order in which a square's pixels turn. */
static inline unsigned ib_dither_rank(int x, int y, int bits) {
  unsigned rank = 0, across = (unsigned)(x ^ y), down = (unsigned)y;
  for (int bit = 0; bit < bits; bit++)
    rank = rank << 2 | (across >> bit & 1) << 1 | (down >> bit & 1);
  return rank;
}

/* Evenly spread between 0 and 1, and the same at every time. */
static inline float ib_dither_threshold(int x, int y) {
  return (ib_dither_rank(x, y, 3) + 0.5f) / 64;
}
