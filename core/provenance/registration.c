/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/registration.h"

#include "core/provenance/summed-area.h"

#define ORIENTATIONS 8

/* The present frames are searched at up to this many cells. */
#define MOST_CELLS (1 << 20)

/* The windows along each side of the canvas at the search's first and last level. */
#define FEWEST_WINDOWS 8
#define MOST_WINDOWS 128

/* The share of the old canvas's side that a cropped and scaled image may show, and the ratio
 * between the shares that are tried. */
#define LEAST_SHARE 0.125f
#define MOST_SHARE 2.0f
#define SHARE_RATIO 1.12f

/* Pixels: the step at which the search for a scale ends. */
#define FINEST_STEP 0.05f

/* Each channel of the two tables is the brightness of one sampled frame. */
typedef struct {
  const IbFrameSample *samples;
  guint n;
  const IbImageChange *change;
  IbSummedArea *before, *after;
  IbAffine before_cells; /* from cells to pixels */
  IbPoint after_cell;    /* the size of a cell, in pixels */
} Search;

typedef struct {
  IbAffine transform;
  double cost;
  guint matches; /* the samples that it accounts for, once they have been checked */
} Guess;

/* Orientation 0 is the identity, 1 to 3 are flips, and 4 to 7 also swap the axes. */
static IbAffine orient(int orientation) {
  float x = orientation & 1 ? -1 : 1, y = orientation & 2 ? -1 : 1;
  return orientation & 4 ? (IbAffine){.x = ib_point(0, y), .y = ib_point(x, 0)}
                         : (IbAffine){.x = ib_point(x, 0), .y = ib_point(0, y)};
}

static IbAffine scaled(IbAffine a, float across, float down) {
  return ib_affine_then(a, (IbAffine){.x = ib_point(across, 0), .y = ib_point(0, down)});
}

static IbPoint oriented_size(IbRect rect, int orientation) {
  return orientation & 4 ? ib_point(rect.height, rect.width) : ib_point(rect.width, rect.height);
}

static void set_channel(const IbCellGrid *grid, guint channel, float (*values)[4]) {
  for (gsize i = 0; i < ib_rect_area(grid->cells); i++) {
    IbColor mean = grid->means[i];
    values[i][channel] = (ib_color_luminance(mean) + mean.a) / 2;
  }
}

static Search start_search(const IbFrameSample *samples, guint n, const IbImageChange *change) {
  IbRect old_cells = samples[0].fingerprint->cells,
         new_cells = ib_cells_for(change->after, MOST_CELLS, 1);
  IbAffine placement = ib_cells_onto(new_cells, change->after);
  g_autofree float(*before)[4] = g_malloc0_n(ib_rect_area(old_cells), sizeof *before);
  g_autofree float(*after)[4] = g_malloc0_n(ib_rect_area(new_cells), sizeof *after);
  for (guint i = 0; i < n; i++) {
    g_autoptr(IbCellGrid) grid =
        ib_cell_grid_measure(samples[i].pixels, change->after, new_cells, placement);
    set_channel(samples[i].fingerprint, i, before);
    set_channel(grid, i, after);
  }
  return (Search){samples,
                  n,
                  change,
                  ib_summed_area_new(before, old_cells),
                  ib_summed_area_new(after, new_cells),
                  ib_cells_onto(old_cells, change->before),
                  ib_add(placement.x, placement.y)};
}

/* Divides the present canvas along one axis into `n` windows, whose edges are those of the old
 * cells so that the old means are exact. Gives the edges in old cells and in present pixels. */
static void find_window_edges(float origin, float step, int length, int n, float *cells,
                              float *pixels) {
  float start = -origin / step, end = (length - origin) / step;
  float least = ceilf(MIN(start, end) - 0.001f), most = floorf(MAX(start, end) + 0.001f);
  for (int i = 0; i <= n; i++) {
    float edge = roundf(ib_mix(start, end, (float)i / n));
    cells[i] = CLAMP(edge, least, MAX(least, most));
    pixels[i] = origin + cells[i] * step;
  }
}

/* The mean absolute difference between the frames then and now, over `n` by `n` windows. */
static double cost_of(const Search *search, IbAffine transform, int n) {
  IbAffine placement = ib_affine_then(search->before_cells, transform);
  IbPoint step = ib_add(placement.x, placement.y), cell = search->after_cell;
  float u[MOST_WINDOWS + 1], v[MOST_WINDOWS + 1];
  float x[MOST_WINDOWS + 1] = {0}, y[MOST_WINDOWS + 1] = {0};
  find_window_edges(placement.shift.x, step.x, search->change->after.width, n, u, x);
  find_window_edges(placement.shift.y, step.y, search->change->after.height, n, v, y);
  double area = (double)(x[n] - x[0]) * (y[n] - y[0]), cost = 0;
  if (area <= 0)
    return INFINITY;

  /* A window's sum comes from its four corners, and so does the difference of two sums. */
  double corners[2][MOST_WINDOWS + 1][4];
  gboolean is_turned = placement.x.x == 0;
  for (int j = 0; j <= n; j++) {
    double(*row)[4] = corners[j % 2], (*above)[4] = corners[1 - j % 2];
    for (int i = 0; i <= n; i++) {
      double before[4], after[4];
      ib_summed_area_at(search->before, is_turned ? v[j] : u[i], is_turned ? u[i] : v[j], before);
      ib_summed_area_at(search->after, x[i] / cell.x, y[j] / cell.y, after);
      for (int c = 0; c < 4; c++)
        row[i][c] = before[c] * step.x * step.y - after[c] * cell.x * cell.y;
      for (int c = 0; i > 0 && j > 0 && c < 4; c++)
        cost += fabs(row[i][c] - row[i - 1][c] - above[i][c] + above[i - 1][c]);
    }
  }
  return cost / area;
}

static gboolean improve(const Search *search, IbAffine transform, int windows, Guess *guess) {
  double cost = cost_of(search, transform, windows);
  if (cost >= guess->cost)
    return FALSE;
  *guess = (Guess){transform, .cost = cost};
  return TRUE;
}

/* The best transform that maps the old canvas onto `bounds`, or `best` if that is better. */
static Guess fit_bounds(const Search *search, IbRect bounds, gboolean scales, Guess best) {
  IbRect before = search->change->before;
  for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
    IbPoint size = oriented_size(before, orientation);
    IbAffine fit = scaled(orient(orientation), bounds.width / size.x, bounds.height / size.y);
    if (scales || size.x == bounds.width)
      improve(search, ib_affine_through(fit, ib_rect_centre(before), ib_rect_centre(bounds)),
              MOST_WINDOWS, &best);
  }
  return best;
}

/* The best shift at that orientation and scale, in steps of half a window. One canvas lies within
 * the other along each axis. */
static Guess scan_shifts(const Search *search, int orientation, float scale) {
  IbRect before = search->change->before, after = search->change->after;
  IbAffine base = scaled(orient(orientation), scale, scale);
  IbPoint size = ib_point(after.width, after.height);
  IbPoint room = ib_sub(ib_scale(oriented_size(before, orientation), scale), size);
  int across = (int)ceilf(MIN(fabsf(room.x) / size.x, 1 / LEAST_SHARE) * 2 * FEWEST_WINDOWS),
      down = (int)ceilf(MIN(fabsf(room.y) / size.y, 1 / LEAST_SHARE) * 2 * FEWEST_WINDOWS);
  Guess best = {base, .cost = INFINITY};
  for (int j = 0; j <= down; j++)
    for (int i = 0; i <= across; i++) {
      IbPoint offset = ib_point(room.x * ((float)i / MAX(across, 1) - 0.5f),
                                room.y * ((float)j / MAX(down, 1) - 0.5f));
      IbAffine shifted =
          ib_affine_through(base, ib_rect_centre(before), ib_add(ib_rect_centre(after), offset));
      shifted.shift = ib_point(roundf(shifted.shift.x), roundf(shifted.shift.y));
      improve(search, shifted, FEWEST_WINDOWS, &best);
    }
  return best;
}

/* A pattern search: it takes every step of `step` pixels that lowers the cost, and then halves it.
 * Without `scales`, the shift stays whole. */
static void refine(const Search *search, int windows, gboolean scales, Guess *guess) {
  IbRect after = search->change->after;
  IbPoint centre = ib_rect_centre(after);
  float side = MAX(after.width, after.height), step = exp2f(ceilf(log2f(side / windows / 2)));
  float last = windows < MOST_WINDOWS ? step / 4 : 0;
  last = MAX(last, scales ? FINEST_STEP : 1);
  guess->cost = cost_of(search, guess->transform, windows);
  for (step = MAX(step, last); step >= last;) {
    IbAffine from = guess->transform;
    gboolean has_moved = FALSE;
    for (int move = 0; move < (scales ? 27 : 9); move++) {
      static const int signs[] = {0, -1, 1};
      int across = signs[move % 3], down = signs[move / 3 % 3], grows = signs[move / 9];
      float zoom = expf(grows * 2 * step / side);
      IbPoint shift = ib_point(across * step, down * step);
      IbAffine nudge = ib_affine_through(scaled(ib_affine_identity(), zoom, zoom), centre,
                                         ib_add(centre, shift));
      has_moved |= move > 0 && improve(search, ib_affine_then(from, nudge), windows, guess);
    }
    step = has_moved ? step : step / 2;
  }
}

static int compare_costs(gconstpointer a, gconstpointer b) {
  double first = ((const Guess *)a)->cost, second = ((const Guess *)b)->cost;
  return (first > second) - (first < second);
}

/* Each level refines the guesses with twice the windows, and keeps the best third. */
static Guess search_crops(const Search *search, gboolean scales) {
  IbRect before = search->change->before, after = search->change->after;
  g_autoptr(GArray) guesses = g_array_new(FALSE, FALSE, sizeof(Guess));
  int n_scales = scales ? (int)(logf(MOST_SHARE / LEAST_SHARE) / logf(SHARE_RATIO)) + 1 : 1;
  for (int orientation = 0; orientation < ORIENTATIONS; orientation++)
    for (int i = 0; i < n_scales; i++) {
      IbPoint size = oriented_size(before, orientation);
      float whole = MAX(after.width / size.x, after.height / size.y);
      float scale = scales ? whole / MOST_SHARE * powf(SHARE_RATIO, i) : 1;
      Guess guess = scan_shifts(search, orientation, scale);
      g_array_append_val(guesses, guess);
    }
  for (int windows = FEWEST_WINDOWS; windows <= MOST_WINDOWS; windows *= 2) {
    for (guint i = 0; i < guesses->len; i++)
      refine(search, windows, scales, &g_array_index(guesses, Guess, i));
    g_array_sort(guesses, compare_costs);
    g_array_set_size(guesses, MAX((guesses->len + 2) / 3, MIN(guesses->len, 4)));
  }
  return g_array_index(guesses, Guess, 0);
}

/* Replaces `best` if the guess explains more of the samples, or as many at a lower cost. */
static void consider(const Search *search, Guess guess, Guess *best) {
  IbImageChange trial = *search->change;
  trial.transform = guess.transform;
  guess.matches = 0;
  for (const IbFrameSample *sample = search->samples; sample < search->samples + search->n;
       sample++)
    guess.matches +=
        ib_fingerprint_matches(sample->fingerprint, sample->pixels, sample->bounds, &trial);
  if (guess.matches > best->matches || (guess.matches == best->matches && guess.cost < best->cost))
    *best = guess;
}

/* Whether the scale is so near 1 that the image was surely not resampled. */
static gboolean is_unscaled(IbAffine transform, IbRect canvas) {
  return fabsf(ib_affine_zoom(transform) - 1) * MAX(canvas.width, canvas.height) < 2;
}

IbAffine ib_register_frames(const IbFrameSample *samples, guint n, const IbImageChange *change) {
  Search search = start_search(samples, n, change);
  gboolean is_resized =
      change->before.width != change->after.width || change->before.height != change->after.height;
  Guess fit = {ib_affine_identity(), .cost = INFINITY}, best = fit;
  if (!is_resized)
    fit = fit_bounds(&search, change->after, FALSE, fit);
  for (guint i = 0; i < n; i++)
    fit = fit_bounds(&search, samples[i].bounds, is_resized, fit);
  consider(&search, fit, &best);

  if (is_resized && best.matches < n)
    consider(&search, search_crops(&search, FALSE), &best);
  if (is_resized && 2 * best.matches <= n) {
    /* Resampling is allowed larger errors, among which a small retouch could pass. */
    Guess guess = search_crops(&search, TRUE);
    if (guess.cost < best.cost && !is_unscaled(guess.transform, change->after))
      consider(&search, guess, &best);
  }
  ib_summed_area_free(search.before);
  ib_summed_area_free(search.after);
  return best.transform;
}
