/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/fingerprint.h"

#include <cglm/struct/vec4.h>

#include "core/system/deflate.h"

/* Cells are 8 pixels a side at 1080p. Stored fingerprints depend on both numbers. */
#define MOST_CELLS 32768
#define LEAST_CELL_SIDE 1

/* A stored cell is its four means and its contrast, each in 16 bits. */
#define STORED_VALUES 5

/* In linear light: the error of a stored mean, with room for that of the cells' edges. */
#define STORAGE_NOISE 0.0004f

/* In linear light: one level of 8-bit sRGB at white, which converting or resampling can cost. */
#define ROUNDING_NOISE 0.009f

/* These are in pixels at the coarser of the two scales. Resampling moves colour by up to SPREAD, so
 * means are compared over windows of at least WINDOW a side. */
#define SPREAD 1.0f
#define WINDOW 4.0f

/* Resampling conserves colour, except where GIMP clips a filter's overshoot, which loses up to
 * EDGE_LOSS pixels' worth for each pixel of an edge. Totals are compared over windows of
 * WIDE_WINDOW pixels a side. */
#define EDGE_LOSS 0.1f
#define WIDE_WINDOW 32.0f

/* GIMP's palettes have at most so many colours. Two whose distances from a pixel differ by less
 * than NEAR_TIE, in CIELAB, may both be chosen for it, as GIMP finds the nearest on a coarse grid.
 */
#define MOST_COLORS 256
#define NEAR_TIE 8.0f

/* Error diffusion can shift a colour's mean by DITHER_DRIFT, in linear light, if it is at least
 * LACKING in CIELAB from every colour of the palette. */
#define DITHER_DRIFT 0.1f
#define LACKING 2.0f

static IbRect cells_of(IbRect canvas) {
  return ib_cells_for(canvas, MOST_CELLS, LEAST_CELL_SIDE);
}

IbCellGrid *ib_fingerprint_new(const IbPixels *pixels, IbRect canvas) {
  return ib_cell_grid_measure(pixels, canvas, cells_of(canvas),
                              ib_cells_onto(cells_of(canvas), canvas));
}

GBytes *ib_fingerprint_save(const IbCellGrid *fingerprint) {
  gsize n = ib_rect_area(fingerprint->cells), size = n * STORED_VALUES * sizeof(guint16);
  g_autofree guint16 *words = g_malloc(size);
  for (gsize i = 0; i < n; i++) {
    IbColor mean = fingerprint->means[i];
    float values[STORED_VALUES] = {mean.r, mean.g, mean.b, mean.a, fingerprint->contrasts[i]};
    for (int v = 0; v < STORED_VALUES; v++)
      words[i * STORED_VALUES + v] = GUINT16_TO_LE(lroundf(ib_clamp01(values[v]) * G_MAXUINT16));
  }
  return ib_deflate(words, size);
}

IbCellGrid *ib_fingerprint_load(GBytes *bytes, IbRect canvas) {
  gsize n = ib_rect_area(cells_of(canvas)), size = n * STORED_VALUES * sizeof(guint16);
  g_autofree guint16 *words = g_malloc(size);
  if (!ib_inflate(bytes, words, size))
    return NULL;
  IbCellGrid *fingerprint = ib_cell_grid_new(cells_of(canvas));
  for (gsize i = 0; i < n; i++) {
    float values[STORED_VALUES];
    for (int v = 0; v < STORED_VALUES; v++)
      values[v] = GUINT16_FROM_LE(words[i * STORED_VALUES + v]) / (float)G_MAXUINT16;
    fingerprint->means[i] = (IbColor){values[0], values[1], values[2], values[3]};
    fingerprint->contrasts[i] = values[4];
  }
  return fingerprint;
}

/* How far resampling can have moved colour, in pixels of the image as it is now; 0 if there was
 * none. */
static float spread_of(const IbImageChange *change) {
  float across = ib_norm(change->transform.x), down = ib_norm(change->transform.y);
  return change->is_exact || (across == 1 && down == 1) ? 0 : SPREAD * MAX(1, MAX(across, down));
}

static gboolean is_quantized(const IbImageChange *change) {
  return change->converts && change->palette && !change->is_exact;
}

/* A fingerprint beside the present pixels over the same cells. */
typedef struct {
  const IbCellGrid *before, *after;
  const IbImageChange *change;
  IbAffine placement; /* from cells to present pixels */
  IbRect known;       /* the present pixels that have not been cropped away */
  float spread;
  vec4s lab[MOST_COLORS]; /* the palette in CIELAB */
} Comparison;

static IbColor mean_over(const IbCellGrid *grid, IbRect window) {
  IbColor sum = {0};
  for (int y = window.y; y < window.y + window.height; y++)
    for (int x = window.x; x < window.x + window.width; x++)
      sum = ib_color_add(sum, grid->means[ib_rect_index(grid->cells, x, y)]);
  return ib_color_scale(sum, 1.0f / ib_rect_area(window));
}

static float difference(IbColor a, IbColor b, gboolean is_gray) {
  IbColor d = ib_color_sub(a, b);
  float color =
      is_gray ? fabsf(ib_color_luminance(d)) : MAX(fabsf(d.r), MAX(fabsf(d.g), fabsf(d.b)));
  return MAX(color, fabsf(d.a));
}

/* About the most by which a pixel of the window differed from `mean`. */
static float contrast_over(const IbCellGrid *grid, IbRect window, IbColor mean) {
  float most = 0;
  window = ib_rect_intersect(window, grid->cells);
  for (int y = window.y; y < window.y + window.height; y++)
    for (int x = window.x; x < window.x + window.width; x++) {
      gsize i = ib_rect_index(grid->cells, x, y);
      most = MAX(most, grid->contrasts[i] + difference(grid->means[i], mean, FALSE));
    }
  return MIN(most, 1);
}

static void convert_to_lab(const IbColor *colors, guint n, vec4s *lab) {
  babl_process(babl_fish("RaGaBaA float", "CIE Lab alpha float"), colors, lab, n);
}

static float lab_distance(vec4s a, vec4s b) {
  a.w = b.w; /* That is alpha. */
  return glms_vec4_distance(a, b);
}

/* The most by which a flat colour can have changed on becoming indexed. GIMP takes about the
 * nearest of the palette's colours in CIELAB, and makes alpha all or nothing. */
static float quantization_error(const Comparison *comparison, IbColor color) {
  const GArray *palette = comparison->change->palette;
  vec4s lab;
  convert_to_lab(&color, 1, &lab);
  float nearest = INFINITY, most = color.a < 0.6f ? color.a : 0;
  for (guint i = 0; i < palette->len; i++)
    nearest = MIN(nearest, lab_distance(lab, comparison->lab[i]));
  for (guint i = 0; color.a > 0.4f && i < palette->len; i++)
    if (lab_distance(lab, comparison->lab[i]) <= nearest + NEAR_TIE)
      most = MAX(most, difference(color, g_array_index(palette, IbColor, i), FALSE));
  return MAX(most, DITHER_DRIFT * color.a * MIN(nearest / LACKING, 1));
}

/* The share of the window that has not been cropped away, and its shorter side in pixels. */
static float known_share(const Comparison *comparison, IbRect window, float *side) {
  IbRect known = comparison->known;
  IbPoint a = ib_affine_apply(comparison->placement, ib_point(window.x, window.y));
  IbPoint size = ib_affine_vector(comparison->placement, ib_point(window.width, window.height));
  IbPoint b = ib_add(a, size);
  float across =
            CLAMP(b.x, known.x, known.x + known.width) - CLAMP(a.x, known.x, known.x + known.width),
        down = CLAMP(b.y, known.y, known.y + known.height) -
               CLAMP(a.y, known.y, known.y + known.height);
  *side = MIN(fabsf(size.x), fabsf(size.y));
  return across * down / (size.x * size.y);
}

/* Where the picture was flat, its mean must be the same. Elsewhere it may differ by the contrast
 * there, times the share of the window that was cropped or that resampling has mixed. */
static gboolean window_matches(const Comparison *comparison, IbRect window) {
  const IbImageChange *change = comparison->change;
  float side, known = known_share(comparison, window, &side);
  IbColor mean = mean_over(comparison->before, window);
  float error = difference(mean_over(comparison->after, window), ib_color_scale(mean, known),
                           change->is_gray);
  float allowed = change->converts || comparison->spread > 0 ? ROUNDING_NOISE : STORAGE_NOISE;
  if (error <= allowed)
    return TRUE;

  float doubtful = MIN(known, 1 - known) + 2 * comparison->spread / side;
  if (is_quantized(change)) {
    allowed += quantization_error(comparison, mean);
    /* Edges lose their smoothing, and translucent pixels become opaque or clear. */
    doubtful += mean.a < 0.999f ? 0.5f : 1 / 3.0f;
  }
  int margin = (int)ceilf(2 * comparison->spread / side * MAX(window.width, window.height));
  return error <=
         allowed + doubtful * contrast_over(comparison->before, ib_rect_grow(window, margin), mean);
}

/* The strength of the edges in a cell, or between it and the next ones. */
static float edge_at(const IbCellGrid *grid, int x, int y) {
  IbColor mean = grid->means[ib_rect_index(grid->cells, x, y)];
  return contrast_over(grid, (IbRect){x, y, 2, 2}, mean);
}

/* A thin line has a high contrast, which hides a change to it from window_matches(). But over a
 * wide window its total colour stays the same, apart from what crosses the window's border. */
static gboolean total_matches(const Comparison *comparison, IbRect window) {
  float side;
  if (known_share(comparison, window, &side) < 0.999f)
    return TRUE;
  float reach = comparison->spread / side * MIN(window.width, window.height), slack = 0;
  int ring = (int)ceilf(reach);
  IbRect inner = ib_rect_grow(window, -ring),
         outer = ib_rect_intersect(ib_rect_grow(window, ring), comparison->before->cells);
  for (int y = outer.y; y < outer.y + outer.height; y++)
    for (int x = outer.x; x < outer.x + outer.width; x++)
      slack += edge_at(comparison->before, x, y) *
               (ib_rect_has(inner, x, y) ? EDGE_LOSS * reach : 0.5f * MIN(reach, 1));
  float error = difference(mean_over(comparison->after, window),
                           mean_over(comparison->before, window), comparison->change->is_gray);
  float noise = comparison->change->converts ? ROUNDING_NOISE : ROUNDING_NOISE / 4;
  return error <= noise + slack / ib_rect_area(window);
}

/* Tests windows of at least `side` pixels. They overlap by half, so that a small mark falls wholly
 * within one. */
static gboolean all_windows(const Comparison *comparison, float side,
                            gboolean (*matches)(const Comparison *, IbRect)) {
  IbRect cells = comparison->before->cells;
  int width = CLAMP((int)ceilf(side / ib_norm(comparison->placement.x)), 1, cells.width),
      height = CLAMP((int)ceilf(side / ib_norm(comparison->placement.y)), 1, cells.height);
  for (int y = 0; y < cells.height; y += (height + 1) / 2)
    for (int x = 0; x < cells.width; x += (width + 1) / 2)
      if (!matches(comparison, (IbRect){MIN(x, cells.width - width), MIN(y, cells.height - height),
                                        width, height}))
        return FALSE;
  return TRUE;
}

gboolean ib_fingerprint_matches(const IbCellGrid *fingerprint, const IbPixels *pixels,
                                IbRect bounds, const IbImageChange *change) {
  float spread = spread_of(change);
  if (pixels &&
      !ib_rect_covers(ib_affine_bounds(change->transform, change->before, spread), pixels->rect))
    return FALSE;
  IbRect known = ib_rect_union(change->after, bounds);
  IbAffine placement =
      ib_affine_then(ib_cells_onto(fingerprint->cells, change->before), change->transform);
  g_autoptr(IbCellGrid) after = ib_cell_grid_measure(pixels, known, fingerprint->cells, placement);
  Comparison comparison = {fingerprint, after, change, placement, known, .spread = spread};
  if (change->palette)
    convert_to_lab((IbColor *)change->palette->data, change->palette->len, comparison.lab);
  if (is_quantized(change))
    return all_windows(&comparison, WINDOW * MAX(spread, 2), window_matches);
  return all_windows(&comparison, WINDOW * spread, window_matches) &&
         (spread == 0 || all_windows(&comparison, WIDE_WINDOW * spread, total_matches));
}
