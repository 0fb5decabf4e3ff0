/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/paper.h"

#include <string.h>

#include "core/geom/sets.h"
#include "core/image/color-stats.h"

/* Cells along each side of the canvas: enough to follow a scanner's shading. */
#define CELLS 24

/* Pixels sampled along each side of a cell. Their median ignores the lines that cross it. */
#define SAMPLES 7

/* Shading changes by less than this colour distance from one cell to the next. */
#define SHADING_STEP 0.03f

/* In a vignette it may change by up to this much, provided that the slope continues into the cell
 * beyond. */
#define STEEP_STEP 0.12f

/* A vignette lies within this many cells of the border. */
#define VIGNETTE 4

/* Grain is the median colour distance of a cell's pixels from the cell's colour. A background with
 * more than this is a picture, and not paper. */
#define MAX_GRAIN 0.04f

/* The colour distance of the faintest mark on clean paper: about five levels of 255. */
#define MIN_TOLERANCE 0.02f

/* A pixel of blank paper is within this many times the grain: four standard deviations. */
#define GRAIN_TOLERANCE 6

/* A cell with this many times the usual grain is crowded with marks, which darken its median. */
#define CROWDED 1.5f

/* The edge of a mark is too faint to tell from grain, so this many pixels round it are painted out
 * too. */
#define FRINGE 2

/* Paper whose cells differ by more than this colour distance is a gradient. */
#define GRADED 0.15f

/* A gradient that meets the rest of the picture with no edge, along this many sides of cells, is
 * not paper. */
#define MIN_SOFT_BORDER CELLS

/* A scan that was rotated to straighten it is opaque on this fraction of the canvas, which is more
 * than a disc covers, and everywhere outside a margin of this many cells. */
#define MIN_ROTATED_COVERAGE 0.85
#define CORNER 4

/* The alpha under which a pixel of such a scan is off the sheet, or on its edge. */
#define ON_SHEET 0.998f

struct IbPaper {
  const IbPixels *pixels;
  IbRect canvas;
  gboolean is_flat;    /* every cell has the same colour, and there is no grain */
  gboolean is_rotated; /* the corners of the canvas are transparent */
  float grain;
  IbColor cells[CELLS * CELLS];
};

static int sample_position(int size, int cell, int sample) {
  return (int)(size * (cell * SAMPLES + sample + 0.5) / (CELLS * SAMPLES));
}

static gboolean is_on_sheet(const IbPixels *pixels, int x, int y) {
  IbColor color;
  ib_pixels_get(pixels, x, y, 1, &color);
  return color.a >= ON_SHEET;
}

static gboolean is_rotated_sheet(const IbPixels *pixels, IbRect canvas) {
  if (!pixels || ib_rect_is_empty(canvas) || !ib_rect_covers(pixels->rect, canvas))
    return FALSE;
  int opaque = 0;
  for (int cell = 0; cell < CELLS * CELLS; cell++)
    opaque +=
        is_on_sheet(pixels, canvas.x + sample_position(canvas.width, cell % CELLS, SAMPLES / 2),
                    canvas.y + sample_position(canvas.height, cell / CELLS, SAMPLES / 2));
  int x = canvas.width * CORNER / CELLS, y = canvas.height * CORNER / CELLS;
  return opaque >= MIN_ROTATED_COVERAGE * CELLS * CELLS &&
         ib_pixels_cover(pixels, (IbRect){canvas.x + x, canvas.y + y, canvas.width - 2 * x,
                                          canvas.height - 2 * y});
}

/* Moves a sample in a transparent corner towards the centre until it is on the sheet. */
static void step_onto_sheet(const IbPaper *paper, int *x, int *y) {
  IbRect canvas = paper->canvas;
  int across = canvas.x + canvas.width / 2 - *x, down = canvas.y + canvas.height / 2 - *y;
  int from_x = *x, from_y = *y;
  for (int step = 1; step <= CELLS && !is_on_sheet(paper->pixels, *x, *y); step++) {
    *x = from_x + across * step / CELLS;
    *y = from_y + down * step / CELLS;
  }
}

/* Sets the cell's colour to the median of its samples, and returns its grain. */
static float sample_cell(IbPaper *paper, int cell) {
  IbColor colors[SAMPLES * SAMPLES];
  float deviations[SAMPLES * SAMPLES];
  IbRect canvas = paper->canvas;
  gboolean is_even = TRUE;
  for (int i = 0; i < SAMPLES * SAMPLES; i++) {
    int x = canvas.x + sample_position(canvas.width, cell % CELLS, i % SAMPLES);
    int y = canvas.y + sample_position(canvas.height, cell / CELLS, i / SAMPLES);
    if (paper->is_rotated)
      step_onto_sheet(paper, &x, &y);
    ib_pixels_get(paper->pixels, x, y, 1, &colors[i]);
    is_even &= ib_color_miss2(colors[i], colors[0]) == 0;
  }
  paper->cells[cell] = colors[0];
  if (is_even)
    return 0;

  paper->cells[cell] = ib_median_color(colors, SAMPLES * SAMPLES);
  for (int i = 0; i < SAMPLES * SAMPLES; i++)
    deviations[i] = ib_color_distance(colors[i], paper->cells[cell]);
  return ib_median(deviations, SAMPLES * SAMPLES);
}

/* The cell to the left, right, top or bottom; -1 past the border. */
static int neighbour(int cell, int side) {
  int x = cell % CELLS + (side == 1) - (side == 0), y = cell / CELLS + (side == 3) - (side == 2);
  return ib_rect_has((IbRect){0, 0, CELLS, CELLS}, x, y) ? y * CELLS + x : -1;
}

static gboolean is_in_margin(int cell, int cells) {
  return !ib_rect_has(ib_rect_grow((IbRect){0, 0, CELLS, CELLS}, -cells), cell % CELLS,
                      cell / CELLS);
}

/* Whether the change from a cell to its neighbour on that side is smooth enough to be shading. */
static gboolean is_shading(const IbPaper *paper, int cell, int side) {
  int next = neighbour(cell, side), beyond = next < 0 ? -1 : neighbour(next, side);
  if (next < 0)
    return FALSE;
  const IbColor *cells = paper->cells;
  float step = ib_color_distance(cells[cell], cells[next]);
  return step < SHADING_STEP || (step < STEEP_STEP && beyond >= 0 && is_in_margin(cell, VIGNETTE) &&
                                 ib_color_distance(ib_color_mix(cells[cell], cells[beyond], 0.5f),
                                                   cells[next]) < step / 4);
}

/* Flags the cells of the smooth region that has most of the border. Returns whether it has at least
 * half. */
static gboolean find_paper_cells(const IbPaper *paper, gboolean *is_paper) {
  g_autofree guint *regions = ib_sets_new(CELLS * CELLS);
  for (int cell = 0; cell < CELLS * CELLS; cell++)
    for (int side = 0; side < 4; side++)
      if (is_shading(paper, cell, side))
        ib_sets_join(regions, cell, neighbour(cell, side));

  guint border[CELLS * CELLS] = {0}, background = 0;
  for (int cell = 0; cell < CELLS * CELLS; cell++)
    for (int side = 0; side < 4; side++) {
      guint region = ib_sets_find(regions, cell);
      if (neighbour(cell, side) < 0 && ++border[region] > border[background])
        background = region;
    }
  for (int cell = 0; cell < CELLS * CELLS; cell++)
    is_paper[cell] = ib_sets_find(regions, cell) == background;
  return border[background] >= 2 * CELLS;
}

static IbPoint cell_centre(const IbPaper *paper, int cell) {
  IbRect canvas = paper->canvas;
  return ib_point(canvas.x + sample_position(canvas.width, cell % CELLS, SAMPLES / 2),
                  canvas.y + sample_position(canvas.height, cell / CELLS, SAMPLES / 2));
}

/* Whether half of the change between two cells happens in one of the steps from centre to centre.
 */
static gboolean has_edge_between(const IbPaper *paper, int first, int second) {
  float change = ib_color_distance(paper->cells[first], paper->cells[second]);
  IbColor before = paper->cells[first];
  for (int step = 1; step <= SAMPLES; step++) {
    IbPoint at =
        ib_lerp(cell_centre(paper, first), cell_centre(paper, second), (float)step / SAMPLES);
    IbColor color = ib_pixels_color(paper->pixels, (int)at.x, (int)at.y);
    if (ib_color_distance(before, color) > change / 2)
      return TRUE;
    before = color;
  }
  return FALSE;
}

/* Whether the smooth region is a gradient that, for a long way, ends only because it gets steeper
 * or runs into a glow. Nothing then says what lies under the rest, and to lift that off would leave
 * an edge where there is none. */
static gboolean is_part_of_a_gradient(const IbPaper *paper, const gboolean *is_paper) {
  int soft = 0, first = -1;
  gboolean is_graded = FALSE;
  for (int cell = 0; cell < CELLS * CELLS; cell++)
    for (int side = 0; is_paper[cell] && side < 4; side++) {
      first = first < 0 ? cell : first;
      is_graded |= ib_color_distance(paper->cells[cell], paper->cells[first]) > GRADED;
      int next = neighbour(cell, side);
      soft += next >= 0 && !is_paper[next] && !has_edge_between(paper, cell, next);
    }
  return is_graded && soft >= MIN_SOFT_BORDER;
}

/* Fills in the cells that large marks hide from the cells around them, by Laplace interpolation. */
static void inpaint_cells(IbPaper *paper, const gboolean *is_paper) {
  for (int round = 0; round < CELLS * CELLS / 2; round++)
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
      IbColor sum = {0};
      for (int side = 0; !is_paper[cell] && side < 4; side++) {
        int next = neighbour(cell, side);
        sum = ib_color_add(sum, paper->cells[next < 0 ? cell : next]);
      }
      if (!is_paper[cell])
        paper->cells[cell] = ib_color_scale(sum, 0.25f);
    }
}

/* Sets the grain, and replaces the colours of cells that are not clean paper. If most of the paper
 * is exactly one colour, it is flat, and the other cells are taken to be pale ink. */
static void estimate_colors(IbPaper *paper, gboolean *is_paper, const float *grains) {
  IbColor colors[CELLS * CELLS];
  float paper_grains[CELLS * CELLS];
  guint n = 0, same = 0;
  for (int cell = 0; cell < CELLS * CELLS; cell++)
    if (is_paper[cell]) {
      paper_grains[n] = grains[cell];
      colors[n++] = paper->cells[cell];
    }
  IbColor median = ib_median_color(colors, n);
  for (guint i = 0; i < n; i++)
    same += ib_color_distance(colors[i], median) == 0;
  paper->grain = ib_median(paper_grains, n);
  paper->is_flat = paper->grain == 0 && 2 * same > n;

  for (int cell = 0; cell < CELLS * CELLS; cell++) {
    is_paper[cell] &=
        is_in_margin(cell, 1) || grains[cell] <= CROWDED * paper->grain + MIN_TOLERANCE / 4;
    if (paper->is_flat || !is_paper[cell])
      paper->cells[cell] = median;
  }
  if (!paper->is_flat)
    inpaint_cells(paper, is_paper);
}

IbPaper *ib_paper_find(const IbPixels *pixels, IbRect canvas) {
  gboolean covers = ib_pixels_cover(pixels, canvas);
  if (!covers && !is_rotated_sheet(pixels, canvas))
    return NULL;
  g_autoptr(IbPaper) paper = g_new0(IbPaper, 1);
  paper->pixels = pixels;
  paper->canvas = canvas;
  paper->is_rotated = !covers;

  float grains[CELLS * CELLS];
  gboolean is_paper[CELLS * CELLS];
  for (int cell = 0; cell < CELLS * CELLS; cell++)
    grains[cell] = sample_cell(paper, cell);
  if (!find_paper_cells(paper, is_paper))
    return NULL;
  gboolean is_gradient = is_part_of_a_gradient(paper, is_paper);
  estimate_colors(paper, is_paper, grains);
  if (is_gradient && !paper->is_flat)
    return NULL;
  /* With no grain, it is a painted shape such as a rounded card. */
  if (paper->is_rotated && paper->grain == 0)
    return NULL;
  return paper->grain <= MAX_GRAIN ? g_steal_pointer(&paper) : NULL;
}

IbPaper *ib_paper_copy(const IbPaper *paper) {
  return g_memdup2(paper, sizeof *paper);
}

void ib_paper_free(IbPaper *paper) {
  g_free(paper);
}

/* The cell whose centre comes before the pixel, and how far the pixel is towards the next. */
static int locate(int pixel, int size, float *fraction) {
  float at = (CLAMP(pixel, 0, size - 1) + 0.5f) * CELLS / size - 0.5f;
  int cell = CLAMP((int)at, 0, CELLS - 2);
  *fraction = at - cell;
  return cell;
}

IbColor ib_paper_color(const IbPaper *paper, int x, int y) {
  if (!paper || paper->is_flat)
    return paper ? paper->cells[0] : (IbColor){0};
  float across, down;
  int column = locate(x - paper->canvas.x, paper->canvas.width, &across);
  int row = locate(y - paper->canvas.y, paper->canvas.height, &down);
  const IbColor *cell = &paper->cells[row * CELLS + column];
  return ib_color_mix(ib_color_mix(cell[0], cell[1], across),
                      ib_color_mix(cell[CELLS], cell[CELLS + 1], across), down);
}

float ib_paper_tolerance(const IbPaper *paper) {
  return paper ? MAX(MIN_TOLERANCE, GRAIN_TOLERANCE * paper->grain) : MIN_TOLERANCE;
}

gboolean ib_paper_is_bare_corner(const IbPaper *paper, IbColor color) {
  return paper && paper->is_rotated && color.a < ON_SHEET;
}

float ib_paper_mark(const IbPaper *paper, int x, int y, IbColor color) {
  if (ib_paper_is_bare_corner(paper, color))
    return 0;
  IbColor background = ib_paper_color(paper, x, y);
  return ib_colors_within(color, background, ib_paper_tolerance(paper))
             ? 0
             : ib_color_distance(color, background);
}

IbRect ib_paper_area(const IbPaper *paper) {
  return paper->canvas;
}

gboolean ib_paper_is_flat(const IbPaper *paper) {
  return paper->is_flat;
}

gboolean ib_papers_are_one(const IbPaper *a, const IbPaper *b) {
  return a->is_flat && b->is_flat && memcmp(&a->canvas, &b->canvas, sizeof(IbRect)) == 0 &&
         ib_color_distance(a->cells[0], b->cells[0]) == 0;
}

gboolean ib_papers_look_alike(const IbPaper *a, const IbPaper *b) {
  float tolerance = MAX(ib_paper_tolerance(a), ib_paper_tolerance(b));
  for (int cell = 0; cell < CELLS * CELLS; cell++)
    if (!ib_colors_within(a->cells[cell], b->cells[cell], tolerance))
      return FALSE;
  return TRUE;
}

/* A byte for each pixel of the canvas: whether it is a mark or its fringe. */
static guint8 *find_marks(const IbPaper *paper) {
  IbRect canvas = paper->canvas;
  guint8 *marks = g_malloc0(ib_rect_area(canvas));
  g_autofree IbColor *row = g_new(IbColor, canvas.width);
  for (int y = canvas.y; y < canvas.y + canvas.height; y++) {
    ib_pixels_get(paper->pixels, canvas.x, y, canvas.width, row);
    for (int x = canvas.x; x < canvas.x + canvas.width; x++) {
      if (ib_paper_mark(paper, x, y, row[x - canvas.x]) == 0)
        continue;
      IbRect around = ib_rect_intersect(ib_rect_grow((IbRect){x, y, 1, 1}, FRINGE), canvas);
      for (int line = around.y; line < around.y + around.height; line++)
        memset(marks + ib_rect_index(canvas, around.x, line), TRUE, around.width);
    }
  }
  return marks;
}

/* The model's own error changes slowly, so it cancels between one pixel's residual and the next. */
static IbColor take_grain(IbColor residual, IbColor *previous) {
  IbColor grain = ib_color_scale(ib_color_sub(residual, *previous), 1 / (float)G_SQRT2);
  *previous = residual;
  return grain;
}

IbPixels *ib_paper_without_marks(const IbPaper *paper) {
  IbRect canvas = paper->canvas;
  IbPixels *clean = ib_pixels_new(canvas, paper->pixels->format);
  g_autofree guint8 *marks = paper->is_flat ? NULL : find_marks(paper);
  g_autofree IbColor *row = g_new(IbColor, canvas.width);

  /* A smooth fill would show as a ghost of the mark, so it gets grain that is picked at random from
   * the paper read just before. */
  IbColor grain[G_MAXUINT8 + 1] = {0};
  IbColor previous = {0};
  guint8 kept = 0;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int y = canvas.y; y < canvas.y + canvas.height; y++) {
    if (marks)
      ib_pixels_get(paper->pixels, canvas.x, y, canvas.width, row);
    for (int i = 0; i < canvas.width; i++) {
      IbColor smooth = ib_paper_color(paper, canvas.x + i, y);
      if (!marks)
        row[i] = smooth;
      else if (ib_paper_is_bare_corner(paper, row[i]))
        continue;
      else if (marks[ib_rect_index(canvas, canvas.x + i, y)])
        row[i] = ib_color_add(smooth, grain[(guint8)g_rand_int(random)]);
      else
        grain[kept++] = take_grain(ib_color_sub(row[i], smooth), &previous);
    }
    ib_pixels_set(clean, canvas.x, y, canvas.width, row);
  }
  return clean;
}
