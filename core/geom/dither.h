/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Bayer's 8 by 8 pattern: evenly spread between 0 and 1, and the same at every time. */
static inline float ib_dither_threshold(int x, int y) {
  unsigned rank = 0, across = (unsigned)(x ^ y), down = (unsigned)y;
  for (int bit = 0; bit < 3; bit++)
    rank = rank << 2 | (across >> bit & 1) << 1 | (down >> bit & 1);
  return (rank + 0.5f) / 64;
}
