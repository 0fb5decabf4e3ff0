/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/summed-area.h"

IbSummedArea *ib_summed_area_new(float (*values)[4], IbRect cells) {
  IbSummedArea *table = g_new(IbSummedArea, 1);
  table->corners = (IbRect){0, 0, cells.width + 1, cells.height + 1};
  table->sums = g_malloc0_n(ib_rect_area(table->corners), sizeof *table->sums);
  for (int y = 0; y < cells.height; y++) {
    double row[4] = {0};
    for (int x = 0; x < cells.width; x++)
      for (int c = 0; c < 4; c++) {
        row[c] += values[ib_rect_index(cells, x, y)][c];
        table->sums[ib_rect_index(table->corners, x + 1, y + 1)][c] =
            table->sums[ib_rect_index(table->corners, x + 1, y)][c] + row[c];
      }
  }
  return table;
}

void ib_summed_area_free(IbSummedArea *table) {
  g_free(table->sums);
  g_free(table);
}
