/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/cell-means.h"

#include <string.h>

#include "core/image/resample.h"

/* The most cells of a picture, and their least side in pixels. */
#define MOST_CELLS 576
#define LEAST_SIDE 4

/* The difference between two means, in any channel, that may come from a filter or a conversion. */
#define NOISE 0.1f

/* The pixels of a cell's width that resampling may exchange with the cell beside it. */
#define BLEED 0.5f

IbRect ib_solid_bounds(const IbPixels *pixels) {
  IbRect rect = pixels->rect, bounds = {0};
  g_autofree float *columns = g_new0(float, rect.width), *rows = g_new0(float, rect.height);
  g_autofree IbColor *colors = g_new(IbColor, rect.width);
  float most = 0;
  for (int y = 0; y < rect.height; y++) {
    ib_pixels_get(pixels, rect.x, rect.y + y, rect.width, colors);
    for (int x = 0; x < rect.width; x++) {
      columns[x] = MAX(columns[x], colors[x].a);
      rows[y] = MAX(rows[y], colors[x].a);
    }
    most = MAX(most, rows[y]);
  }
  IbRect across = {0};
  for (int x = 0; x < rect.width; x++)
    across = columns[x] >= most / 2 ? ib_rect_union(across, (IbRect){rect.x + x, 0, 1, 1}) : across;
  for (int y = 0; y < rect.height; y++)
    if (rows[y] >= most / 2)
      bounds = ib_rect_union(bounds, (IbRect){across.x, rect.y + y, across.width, 1});
  return bounds;
}

static IbCellGrid *measure(IbRect rect, IbRect cells, const IbPixels *pixels, IbAffine map) {
  g_autoptr(IbPixels) upright =
      map.x.y != 0 ? ib_pixels_resample(pixels, ib_affine_invert(map)) : NULL;
  if (map.x.y != 0 && !upright)
    return ib_cell_grid_new(cells);
  pixels = upright ? upright : pixels;
  map = upright ? ib_affine_identity() : map;
  return ib_cell_grid_measure(pixels, pixels->rect, cells,
                              ib_affine_then(ib_cells_onto(cells, rect), map));
}

IbCellMeans *ib_cell_means_new(const IbPixels *pixels) {
  IbRect rect = ib_solid_bounds(pixels), cells = ib_cells_for(rect, MOST_CELLS, LEAST_SIDE);
  g_autoptr(IbCellGrid) grid = measure(rect, cells, pixels, ib_affine_identity());
  gsize size = ib_rect_area(cells) * sizeof(IbColor);
  IbCellMeans *means = g_malloc(sizeof *means + size);
  means->rect = rect;
  means->cells = cells;
  memcpy(means->values, grid->means, size);
  return means;
}

/* An image that has been converted to grey is compared with the luminance. */
static IbColor stored_at(const IbCellMeans *means, int x, int y, const IbPixels *pixels) {
  IbColor color = means->values[ib_rect_index(means->cells, x, y)];
  float grey = ib_color_luminance(color);
  return babl_format_get_n_components(pixels->format) < 3 ? (IbColor){grey, grey, grey, color.a}
                                                          : color;
}

/* The greatest difference in any channel from the cells beside it, which are transparent outside.
 */
static float contrast_at(const IbCellMeans *means, int x, int y) {
  static const int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  IbColor own = means->values[ib_rect_index(means->cells, x, y)];
  float most = 0;
  for (int i = 0; i < 4; i++) {
    int u = x + steps[i][0], v = y + steps[i][1];
    IbColor beside = ib_rect_has(means->cells, u, v)
                         ? means->values[ib_rect_index(means->cells, u, v)]
                         : (IbColor){0};
    most = MAX(most, ib_color_max_norm(ib_color_sub(own, beside)));
  }
  return most;
}

/* The difference is linear, so that the error from a shifted edge is in proportion to the shift. */
static float likeness(float difference, float alpha) {
  return 1 - ib_ramp(NOISE / 2, 3 * NOISE / 2, difference / MAX(alpha, 0.25f));
}

float ib_cell_means_share_kept(const IbCellMeans *means, const IbPixels *pixels, IbAffine map,
                               IbRect canvas) {
  IbRect cells = means->cells, known = ib_rect_union(canvas, pixels->rect);
  g_autoptr(IbCellGrid) grid = measure(means->rect, cells, pixels, map);
  IbAffine onto = ib_affine_then(ib_cells_onto(cells, means->rect), map);
  float painted = 0, kept = 0, bleed = BLEED / (ib_affine_zoom(onto) / MAX(ib_affine_zoom(map), 1));
  for (int y = 0; y < cells.height; y++)
    for (int x = 0; x < cells.width; x++) {
      if (!ib_rect_covers(ib_rect_grow(known, 1), ib_affine_bounds(onto, (IbRect){x, y, 1, 1}, 0)))
        continue;
      IbColor stored = stored_at(means, x, y, pixels),
              now = grid->means[ib_rect_index(cells, x, y)];
      float weight = MAX(stored.a, now.a), slack = bleed * contrast_at(means, x, y);
      painted += weight;
      kept += weight * MAX(likeness(ib_color_max_norm(ib_color_sub(stored, now)) - slack, weight),
                           IB_SHAPE_KEPT * likeness(fabsf(stored.a - now.a) - slack, weight));
    }
  return painted > 0 ? kept / painted : 0;
}
