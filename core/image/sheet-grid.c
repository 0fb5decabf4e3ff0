/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/sheet-grid.h"

#include <string.h>

#include "core/image/color-stats.h"

/* A colour distance from the ground that is still ground. */
#define GROUND 0.02f

/* The side in pixels of the smallest cell that is looked for. */
#define MIN_CELL 6

/* The limit on the sum of two shares: what the cuts cross, of what cuts through the sprites would,
 * and by how much the projection differs from itself one cell further on. Sprites that touch each
 * other must therefore be much alike. */
#define MAX_MISFIT 0.5

/* A column or row of cells with less than this share of the fullest one's ink is not counted. A
 * step that is a little short leaves such slivers of the last sprites, and must not gain by it. */
#define SLIVER 0.05

/* A step that divides the sheet's side counts as if it gave this many times as many cells. */
#define DIVISOR_FACTOR 1.7

/* In a picture that is plainly a sheet, the usual sprite's bounds fill this share of its cell, and
 * a cell is at most this many times as long as it is wide. */
#define MIN_FILLED 0.2f
#define MAX_ASPECT 3

/* The fewest sprites that are plainly a sheet, if their cells divide the canvas and if not. */
#define MIN_SPRITES 3
#define MIN_UNEVEN_SPRITES 6

/* The share of a cell by which the canvas may be too large or small, and still be divided. */
#define MAX_REMAINDER 0.05

/* The sheet seen along one axis. */
typedef struct {
  int size;
  guint *ink;     /* the sprites' pixels in each column or row */
  guint *crossed; /* those of them that touch one in the column or row before */
} Projection;

struct IbSheetGrid {
  IbRect canvas;
  gboolean is_opaque;
  guint8 *is_ink; /* for each pixel */
  Projection axes[2];
};

static void add_row(IbSheetGrid *sheet, int y, const IbColor *colors, IbColor ground) {
  int width = sheet->canvas.width;
  guint8 *row = sheet->is_ink + (gsize)y * width;
  for (int x = 0; x < width; x++) {
    if (colors[x].a == 0 || ib_color_distance(colors[x], ground) <= GROUND)
      continue;
    row[x] = TRUE;
    sheet->axes[0].ink[x]++;
    sheet->axes[1].ink[y]++;
    sheet->axes[0].crossed[x] += x > 0 && row[x - 1];
    sheet->axes[1].crossed[y] += y > 0 && row[x - width];
  }
}

IbSheetGrid *ib_sheet_grid_new(const IbPixels *pixels, IbRect canvas) {
  IbSheetGrid *sheet = g_new(IbSheetGrid, 1);
  *sheet = (IbSheetGrid){canvas, ib_pixels_cover(pixels, canvas),
                         .is_ink = g_malloc0(ib_rect_area(canvas))};
  for (int axis = 0; axis < 2; axis++) {
    int size = axis == 0 ? canvas.width : canvas.height;
    sheet->axes[axis] = (Projection){size, g_new0(guint, size), g_new0(guint, size)};
  }
  IbColor ground = sheet->is_opaque ? ib_pixels_color(pixels, canvas.x, canvas.y) : (IbColor){0};
  for (int y = 0; pixels && y < canvas.height; y++) {
    g_autofree IbColor *colors =
        ib_pixels_colors(pixels, (IbRect){canvas.x, canvas.y + y, canvas.width, 1});
    add_row(sheet, y, colors, ground);
  }
  return sheet;
}

void ib_sheet_grid_free(IbSheetGrid *sheet) {
  for (int axis = 0; axis < 2; axis++) {
    g_free(sheet->axes[axis].ink);
    g_free(sheet->axes[axis].crossed);
  }
  g_free(sheet->is_ink);
  g_free(sheet);
}

typedef struct {
  guint bands;   /* columns or rows of cells that have sprites; 0 if the step does not fit */
  double misfit; /* see MAX_MISFIT */
} Fit;

static double ink_of_band(const Projection *axis, int start, int step) {
  double ink = 0;
  for (int i = start; i < MIN(start + step, axis->size); i++)
    ink += axis->ink[i];
  return ink;
}

static Fit fit_step(const Projection *axis, int step, double usual_crossing) {
  double crossed = 0, differing = 0, total = 0, before = 0, fullest = 0;
  for (int start = 0; start < axis->size; start += step)
    fullest = fmax(fullest, ink_of_band(axis, start, step));
  guint bands = 0, slivers = 0;
  for (int start = 0, last = 0; start < axis->size; start += step) {
    int length = MIN(step, axis->size - start);
    double ink = ink_of_band(axis, start, step);
    /* Rows of a sheet may have different numbers of sprites, so only the shape is compared. */
    for (int i = 0; ink > 0 && before > 0 && i < length; i++)
      differing += fabs(axis->ink[start + i] / ink - axis->ink[last + i] / before);
    total += 2 * (ink > 0 && before > 0);
    crossed += axis->crossed[start];
    if (ink > 0) {
      bands++;
      slivers += ink < SLIVER * fullest;
      before = ink;
      last = start;
    }
  }
  if (bands < 2)
    return (Fit){0};
  double misfit = crossed / (usual_crossing * (bands - 1) + 1) + differing / total;
  return misfit <= MAX_MISFIT ? (Fit){bands - slivers, misfit} : (Fit){0};
}

static int find_step(const Projection *axis) {
  double crossed = 0, inked = 0;
  for (int i = 0; i < axis->size; i++) {
    crossed += axis->crossed[i];
    inked += axis->ink[i] > 0;
  }
  int best = axis->size;
  double best_score = 0;
  for (int step = (axis->size + 1) / 2; inked > 0 && step >= MIN_CELL; step--) {
    Fit fit = fit_step(axis, step, crossed / inked);
    double score = (fit.bands - fit.misfit) * (axis->size % step == 0 ? DIVISOR_FACTOR : 1);
    if (score > best_score) {
      best = step;
      best_score = score;
    }
  }
  return best;
}

void ib_sheet_grid_find_cell_size(const IbSheetGrid *sheet, int *width, int *height) {
  *width = *width > 0 ? *width : find_step(&sheet->axes[0]);
  *height = *height > 0 ? *height : find_step(&sheet->axes[1]);
}

static gboolean has_ink(const IbSheetGrid *sheet, IbRect cell) {
  cell = ib_rect_intersect(cell, sheet->canvas);
  for (int y = cell.y; y < cell.y + cell.height; y++)
    if (memchr(sheet->is_ink + ib_rect_index(sheet->canvas, cell.x, y), TRUE, cell.width))
      return TRUE;
  return FALSE;
}

GArray *ib_sheet_grid_list_cells(const IbSheetGrid *sheet, int width, int height) {
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(IbRect));
  IbRect canvas = sheet->canvas;
  for (int y = 0; y < canvas.height; y += height)
    for (int x = 0; x < canvas.width; x += width) {
      IbRect cell = {canvas.x + x, canvas.y + y, width, height};
      if (has_ink(sheet, cell))
        g_array_append_val(cells, cell);
    }
  return cells;
}

static IbRect ink_bounds(const IbSheetGrid *sheet, IbRect cell) {
  IbRect bounds = {0};
  cell = ib_rect_intersect(cell, sheet->canvas);
  for (int y = cell.y; y < cell.y + cell.height; y++) {
    const guint8 *row = sheet->is_ink + ib_rect_index(sheet->canvas, cell.x, y),
                 *first = memchr(row, TRUE, cell.width), *end = row + cell.width;
    while (first && !end[-1])
      end--;
    if (first)
      bounds = ib_rect_union(bounds, (IbRect){(int)(first - row), y, (int)(end - first), 1});
  }
  return bounds;
}

static gboolean divides(int step, int size) {
  return MIN(size % step, step - size % step) <= MAX_REMAINDER * step;
}

IbSheetLayout ib_sheet_layout_of(const IbPixels *pixels, IbRect canvas) {
  g_autoptr(IbSheetGrid) sheet = ib_sheet_grid_new(pixels, canvas);
  int width = 0, height = 0;
  ib_sheet_grid_find_cell_size(sheet, &width, &height);
  g_autoptr(GArray) cells = ib_sheet_grid_list_cells(sheet, width, height);
  gboolean is_even = divides(width, canvas.width) && divides(height, canvas.height);
  if (cells->len < (is_even ? MIN_SPRITES : MIN_UNEVEN_SPRITES) ||
      MAX(width, height) > MAX_ASPECT * MIN(width, height))
    return (IbSheetLayout){0};

  g_autofree float *across = g_new(float, cells->len), *down = g_new(float, cells->len);
  for (guint i = 0; i < cells->len; i++) {
    IbRect sprite = ink_bounds(sheet, g_array_index(cells, IbRect, i));
    across[i] = (float)sprite.width / width;
    down[i] = (float)sprite.height / height;
  }
  float filled = ib_median(across, cells->len) * ib_median(down, cells->len);
  /* An opaque picture that repeats with no gaps is a pattern, such as a tiled floor. */
  gboolean is_pattern = sheet->is_opaque && filled == 1;
  return filled < MIN_FILLED || is_pattern ? (IbSheetLayout){0}
                                           : (IbSheetLayout){cells->len, width, height};
}
