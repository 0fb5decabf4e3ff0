/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/cell-grid.h"

#include <string.h>

/* The pixels along one axis that a cell overlaps, from `first` to before `end`. */
typedef struct {
  double from, to;
  int first, end;
} Span;

/* The sum, the least and the greatest of each channel. */
typedef struct {
  float sum[4], least[4], most[4];
} Totals;

static const Totals no_totals = {.least = {1, 1, 1, 1}};

IbRect ib_cells_for(IbRect canvas, int most, int least_side) {
  double side = MAX(sqrt((double)ib_rect_area(canvas) / most), least_side);
  return (IbRect){0, 0, MAX((int)(canvas.width / side), 1), MAX((int)(canvas.height / side), 1)};
}

IbAffine ib_cells_onto(IbRect cells, IbRect canvas) {
  return (IbAffine){ib_point((float)canvas.width / cells.width, 0),
                    ib_point(0, (float)canvas.height / cells.height), ib_point(canvas.x, canvas.y)};
}

IbCellGrid *ib_cell_grid_new(IbRect cells) {
  IbCellGrid *grid = g_new(IbCellGrid, 1);
  *grid =
      (IbCellGrid){cells, g_new0(IbColor, ib_rect_area(cells)), g_new0(float, ib_rect_area(cells))};
  return grid;
}

void ib_cell_grid_free(IbCellGrid *grid) {
  g_free(grid->means);
  g_free(grid->contrasts);
  g_free(grid);
}

/* The spans of `n` cells, cut to the `length` pixels from `first`. `step` may be negative. */
static Span *find_spans(double origin, double step, int n, int first, int length) {
  Span *spans = g_new(Span, n);
  for (int i = 0; i < n; i++) {
    double from = origin + i * step + MIN(step, 0), to = from + fabs(step);
    from = CLAMP(from, first, first + length);
    to = CLAMP(to, first, first + length);
    spans[i] = (Span){from, to, (int)floor(from), to > from ? (int)ceil(to) : G_MININT};
  }
  return spans;
}

static float overlap(const Span *span, int pixel) {
  return (float)(MIN(span->to, pixel + 1) - MAX(span->from, pixel));
}

static void read_row(const IbPixels *pixels, const Babl *fish, IbRect row, float (*colors)[4]) {
  IbRect painted = pixels ? ib_rect_intersect(pixels->rect, row) : (IbRect){0};
  memset(colors, 0, row.width * sizeof *colors);
  if (!ib_rect_is_empty(painted))
    babl_process(fish, ib_pixels_at(pixels, painted.x, row.y), colors + (painted.x - row.x),
                 painted.width);
}

static void add_pixels(float (*colors)[4], int left, const Span *span, float height, Totals *cell) {
  Totals totals = *cell;
  for (int x = span->first; x < span->end; x++) {
    float weight = x == span->first || x + 1 == span->end ? height * overlap(span, x) : height;
    for (int c = 0; c < 4; c++) {
      /* Testing in this order turns NaN into 0. */
      float value = colors[x - left][c] > 0 ? MIN(colors[x - left][c], 1) : 0;
      totals.sum[c] += weight * value;
      totals.least[c] = MIN(totals.least[c], value);
      totals.most[c] = MAX(totals.most[c], value);
    }
  }
  *cell = totals;
}

static void store_cell(const Totals *totals, float area, gsize index, IbCellGrid *grid) {
  const float *sum = totals->sum;
  grid->means[index] = ib_color_scale((IbColor){sum[0], sum[1], sum[2], sum[3]}, 1 / area);
  for (int c = 0; c < 4; c++)
    grid->contrasts[index] = MAX(grid->contrasts[index], totals->most[c] - totals->least[c]);
}

IbCellGrid *ib_cell_grid_measure(const IbPixels *pixels, IbRect area, IbRect cells,
                                 IbAffine placement) {
  IbCellGrid *grid = ib_cell_grid_new(cells);
  /* After a quarter turn, a row of pixels runs along a column of cells. */
  gboolean is_turned = placement.x.x == 0;
  int across = is_turned ? cells.height : cells.width,
      down = is_turned ? cells.width : cells.height;
  IbPoint step = ib_add(placement.x, placement.y);
  g_autofree Span *columns = find_spans(placement.shift.x, step.x, across, area.x, area.width);
  g_autofree Span *rows = find_spans(placement.shift.y, step.y, down, area.y, area.height);

  const Babl *fish = pixels ? babl_fish(pixels->format, babl_format("RaGaBaA float")) : NULL;
  g_autofree float(*colors)[4] = g_malloc_n(area.width, sizeof *colors);
  g_autofree Totals *totals = g_new(Totals, across);
  for (int j = 0; j < down; j++) {
    for (int i = 0; i < across; i++)
      totals[i] = no_totals;
    for (int y = rows[j].first; y < rows[j].end; y++) {
      read_row(pixels, fish, (IbRect){area.x, y, area.width, 1}, colors);
      for (int i = 0; i < across; i++)
        add_pixels(colors, area.x, &columns[i], overlap(&rows[j], y), &totals[i]);
    }
    for (int i = 0; i < across; i++)
      store_cell(&totals[i], fabsf(step.x * step.y),
                 is_turned ? ib_rect_index(cells, j, i) : ib_rect_index(cells, i, j), grid);
  }
  return grid;
}
