/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/ground/grid-cut.h"

#include "core/geom/min-cut.h"

/* The most pixels that are cut all at once. */
#define MAX_AREA 12000

/* The band reaches this many pixels to each side of the coarser border. */
#define BAND 3

/* Costs are rounded to this many parts of 1. */
#define PARTS 256

IbCutGrid *ib_cut_grid_new(IbRect rect) {
  gsize area = ib_rect_area(rect);
  IbCutGrid *grid = g_new(IbCutGrid, 1);
  *grid = (IbCutGrid){rect, g_new0(float, area), {g_new0(float, area), g_new0(float, area)}};
  return grid;
}

void ib_cut_grid_free(IbCutGrid *grid) {
  g_free(grid->gains);
  g_free(grid->links[0]);
  g_free(grid->links[1]);
  g_free(grid);
}

/* A border between two blocks of pixels may run along either of two lines, and takes the cheaper.
 */
static IbCutGrid *halve(const IbCutGrid *grid) {
  int width = grid->rect.width, height = grid->rect.height;
  IbCutGrid *half = ib_cut_grid_new((IbRect){0, 0, (width + 1) / 2, (height + 1) / 2});
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      gsize pixel = (gsize)y * width + x, block = ib_rect_index(half->rect, x / 2, y / 2);
      half->gains[block] += grid->gains[pixel];
      if (x % 2 == 1)
        half->links[0][block] += MIN(grid->links[0][pixel - 1], grid->links[0][pixel]);
      if (y % 2 == 1)
        half->links[1][block] += MIN(grid->links[1][pixel - width], grid->links[1][pixel]);
    }
  return half;
}

/* Chooses afresh for the pixels of the band. The others keep their place in the mask or out of it.
 */
static void cut_band(const IbCutGrid *grid, const IbMask *band, IbMask *mask) {
  gsize area = ib_rect_area(grid->rect), strides[] = {1, grid->rect.width};
  g_autofree guint *nodes = g_new0(guint, area);
  guint n = 0;
  for (gsize i = 0; i < area; i++)
    nodes[i] = ib_mask_has(band, i) ? n++ : 0;

  g_autoptr(IbMinCut) cut = ib_min_cut_new(n);
  for (gsize i = 0; i < area; i++) {
    if (ib_mask_has(band, i))
      ib_min_cut_add_gain(cut, nodes[i], (gint64)(PARTS * grid->gains[i]));
    for (int k = 0; k < 2; k++) {
      gsize j = i + strides[k];
      int cost = (int)(PARTS * grid->links[k][i]);
      if (cost == 0 || !(ib_mask_has(band, i) || ib_mask_has(band, j)))
        continue;
      gsize inner = ib_mask_has(band, i) ? i : j, outer = i + j - inner;
      if (ib_mask_has(band, outer))
        ib_min_cut_add_link(cut, nodes[i], nodes[j], cost, cost);
      else
        ib_min_cut_add_gain(cut, nodes[inner], ib_mask_has(mask, outer) ? cost : -cost);
    }
  }
  g_autofree gboolean *chosen = ib_min_cut_solve(cut);
  for (gsize i = 0; i < area; i++)
    if (ib_mask_has(band, i))
      mask->values[i] = IB_MASK_FULL * chosen[nodes[i]];
}

IbMask *ib_grid_cut(const IbCutGrid *grid) {
  IbMask *mask = ib_mask_new(grid->rect);
  gsize width = grid->rect.width, area = ib_rect_area(grid->rect);
  if (area > MAX_AREA) {
    g_autoptr(IbCutGrid) half = halve(grid);
    g_autoptr(IbMask) coarse = ib_grid_cut(half);
    for (gsize i = 0; i < area; i++)
      mask->values[i] = coarse->values[i / width / 2 * half->rect.width + i % width / 2];
  }

  g_autoptr(IbMask) band = ib_mask_copy(mask), inside = ib_mask_copy(mask);
  if (area > MAX_AREA) {
    ib_mask_dilate(band, BAND);
    ib_mask_erode(inside, BAND);
    ib_mask_remove(band, inside);
  } else {
    ib_mask_invert(band);
  }
  cut_band(grid, band, mask);
  return mask;
}
