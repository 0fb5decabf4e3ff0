/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/rect.h"

/* A summed-area table of a grid with four channels. */
typedef struct {
  IbRect corners; /* at the origin, and one larger each way than the grid */
  double (*sums)[4];
} IbSummedArea;

/* `values` covers `cells`, which is at the origin, row by row. */
IbSummedArea *ib_summed_area_new(float (*values)[4], IbRect cells);
void ib_summed_area_free(IbSummedArea *table);

/* The integral over all that lies above and to the left of a point, which is in cells. The values
 * are 0 outside the grid. */
static inline void ib_summed_area_at(const IbSummedArea *table, float x, float y, double sums[4]) {
  IbSquare square = ib_rect_square(table->corners, ib_point(x + 0.5f, y + 0.5f));
  double(*top)[4] = table->sums + square.index, (*bottom)[4] = top + square.down;
  for (int c = 0; c < 4; c++) {
    double above = top[0][c] + (top[square.right][c] - top[0][c]) * square.across,
           below = bottom[0][c] + (bottom[square.right][c] - bottom[0][c]) * square.across;
    sums[c] = above + (below - above) * square.below;
  }
}
