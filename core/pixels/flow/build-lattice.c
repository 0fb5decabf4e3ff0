/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/build-lattice.h"

/* Pixels round the art that cells must cover: enough for a resampling filter, and for a line to
 * find the cells of its match. */
#define MARGIN 2

#define NO_VERTEX G_MAXUINT

typedef struct {
  IbRect rect;    /* in cells, from the key's origin */
  int cell_size;  /* in pixels */
  guint8 *filled; /* for each cell */
  guint count;    /* of filled cells */
} Grid;

static int floor_div(int a, int b) {
  return a / b - (a % b < 0);
}

/* The cells that overlap a rectangle of pixels. */
static IbRect cells_over(IbRect pixels, int cell_size) {
  IbRect cells = {.x = floor_div(pixels.x, cell_size), .y = floor_div(pixels.y, cell_size)};
  cells.width = floor_div(pixels.x + pixels.width - 1, cell_size) + 1 - cells.x;
  cells.height = floor_div(pixels.y + pixels.height - 1, cell_size) + 1 - cells.y;
  return cells;
}

static Grid grid_of(const IbProxy *proxy, int cell_size) {
  IbRect all = proxy->raster->rect;
  int pixel = (int)proxy->pixel_size, margin = MAX(MARGIN, cell_size / 2);
  IbRect bounds = {all.x * pixel, all.y * pixel, all.width * pixel, all.height * pixel};
  Grid grid = {.rect = cells_over(ib_rect_grow(bounds, margin), cell_size), .cell_size = cell_size};
  grid.filled = g_new0(guint8, ib_rect_area(grid.rect));
  for (int y = all.y; y < all.y + all.height; y++)
    for (int x = all.x, end; x < all.x + all.width; x = end + 1) {
      for (end = x; end < all.x + all.width && ib_raster_at(proxy->raster, end, y)->a > 0;)
        end++;
      if (end == x)
        continue;
      IbRect run = {x * pixel, y * pixel, (end - x) * pixel, pixel},
             cells = cells_over(ib_rect_grow(run, margin), cell_size);
      for (int row = cells.y; row < cells.y + cells.height; row++)
        memset(grid.filled + ib_rect_index(grid.rect, cells.x, row), TRUE, cells.width);
    }
  for (gsize i = 0; i < ib_rect_area(grid.rect); i++)
    grid.count += grid.filled[i];
  return grid;
}

static Grid finest_grid(const IbProxy *proxy, guint cells) {
  Grid grid = grid_of(proxy, MAX((int)proxy->pixel_size / 2, 1));
  while (grid.count > cells) {
    g_free(grid.filled);
    grid = grid_of(
        proxy, MAX(grid.cell_size + 1, (int)(grid.cell_size * sqrtf((float)grid.count / cells))));
  }
  return grid;
}

/* Greater is further in front. The small directional term breaks ties between parts that move
 * equally far. It counts whole cells, so that neighbours mostly stay together in memory. */
static int depth_of(const IbLattice *lattice, const IbCell *cell) {
  IbPoint displacement =
      ib_trajectory_displacement(&ib_lattice_vertex(lattice, cell->vertices[0])->trajectory);
  return (int)((ib_norm(displacement) + ib_dot(displacement, ib_point(0.07f, 0.11f))) /
               lattice->cell_size);
}

static int compare_depths(gconstpointer a, gconstpointer b, gpointer lattice) {
  return depth_of(lattice, a) - depth_of(lattice, b);
}

void ib_lattice_sort(IbLattice *lattice) {
  g_array_sort_with_data(lattice->cells, compare_depths, lattice);
}

IbLattice *ib_build_lattice(const IbProxy *proxy, guint cells) {
  Grid grid = finest_grid(proxy, cells);
  IbRect corners = {grid.rect.x, grid.rect.y, grid.rect.width + 1, grid.rect.height + 1};
  g_autofree guint *vertices = g_new(guint, ib_rect_area(corners));
  memset(vertices, 0xff, ib_rect_area(corners) * sizeof *vertices);

  IbLattice *lattice = ib_lattice_new(grid.cell_size);
  for (int y = grid.rect.y; y < grid.rect.y + grid.rect.height; y++)
    for (int x = grid.rect.x; x < grid.rect.x + grid.rect.width; x++) {
      if (!grid.filled[ib_rect_index(grid.rect, x, y)])
        continue;
      IbCell cell;
      for (int k = 0; k < 4; k++) {
        int column = x + (k == 1 || k == 2), row = y + (k >= 2);
        guint *index = &vertices[ib_rect_index(corners, column, row)];
        if (*index == NO_VERTEX) {
          IbPoint source = ib_point(column * grid.cell_size, row * grid.cell_size);
          IbLatticeVertex vertex = {.source = source,
                                    .trajectory = {{source, source, source, source}},
                                    .cut_depth = G_MAXFLOAT};
          *index = lattice->vertices->len;
          g_array_append_val(lattice->vertices, vertex);
        }
        cell.vertices[k] = *index;
      }
      g_array_append_val(lattice->cells, cell);
    }
  g_free(grid.filled);
  return lattice;
}
