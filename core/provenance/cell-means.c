/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/cell-means.h"

#include <string.h>

#include "core/image/resample.h"

/* The most cells of a picture, their least side in pixels, and the most that a merge may span. */
#define MOST_CELLS 576
#define LEAST_SIDE 4
#define MOST_MERGED 10000

/* The greatest size or position that is stored: twice the size of GIMP's largest image. */
#define REACH (1 << 20)

/* Differences between two means, in any channel. The first is only rounding. The second may come
 * from resampling, or from a map that is off by half a pixel. */
#define ROUNDING 0.006f
#define NOISE 0.1f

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

/* `cells` counts from the corner of the stored grid, and may reach beyond it. */
static IbCellGrid *measure(IbRect rect, IbRect stored, IbRect cells, const IbPixels *pixels,
                           IbAffine map) {
  g_autoptr(IbPixels) upright =
      map.x.y != 0 ? ib_pixels_resample(pixels, ib_affine_invert(map)) : NULL;
  if (map.x.y != 0 && !upright)
    return ib_cell_grid_new((IbRect){0, 0, cells.width, cells.height});
  pixels = upright ? upright : pixels;
  map = upright ? ib_affine_identity() : map;
  IbAffine placement = ib_affine_then(ib_affine_shift(ib_point(cells.x, cells.y)),
                                      ib_affine_then(ib_cells_onto(stored, rect), map));
  return ib_cell_grid_measure(pixels, pixels->rect, (IbRect){0, 0, cells.width, cells.height},
                              placement);
}

char *ib_cell_means_save(const IbPixels *pixels) {
  IbRect rect = ib_solid_bounds(pixels), cells = ib_cells_for(rect, MOST_CELLS, LEAST_SIDE);
  cells.width = MIN(cells.width, MOST_CELLS);
  cells.height = MIN(cells.height, MOST_CELLS);
  g_autoptr(IbCellGrid) grid = measure(rect, cells, cells, pixels, ib_affine_identity());
  gsize n = 4 * ib_rect_area(cells);
  g_autofree guint8 *values = g_malloc0(n);
  for (gsize i = 0; i < n; i++)
    values[i] =
        (guint8)lroundf(255 * sqrtf(ib_clamp01(ib_color_vector(&grid->means[i / 4])[i % 4])));
  g_autofree char *text = g_base64_encode(values, n);
  return g_strdup_printf("%d,%d,%d,%d,%d,%d,%s", rect.x, rect.y, rect.width, rect.height,
                         cells.width, cells.height, text);
}

IbCellMeans *ib_cell_means_load(const char *text) {
  g_auto(GStrv) fields = g_strsplit(text, ",", 7);
  int numbers[6];
  for (int i = 0; i < 6; i++) {
    gint64 number;
    if (!fields[i] || !g_ascii_string_to_signed(fields[i], 10, i < 2 ? -REACH : 1,
                                                i < 4 ? REACH : MOST_CELLS, &number, NULL))
      return NULL;
    numbers[i] = (int)number;
  }
  gsize size = 0;
  g_autofree guint8 *values = fields[6] ? g_base64_decode(fields[6], &size) : NULL;
  if (!values || size != (gsize)4 * numbers[4] * numbers[5])
    return NULL;
  IbCellMeans *means = g_malloc(sizeof *means + size);
  means->rect = (IbRect){numbers[0], numbers[1], numbers[2], numbers[3]};
  means->cells = (IbRect){0, 0, numbers[4], numbers[5]};
  memcpy(means->values, values, size);
  return means;
}

/* An image that has been converted to grey is compared with the luminance. */
static IbColor stored_at(const IbCellMeans *means, int x, int y, const IbPixels *pixels) {
  if (!ib_rect_has(means->cells, x, y))
    return (IbColor){0};
  const guint8 *at = means->values + 4 * ib_rect_index(means->cells, x, y);
  IbColor color = ib_color_scale(
      (IbColor){at[0] * at[0], at[1] * at[1], at[2] * at[2], at[3] * at[3]}, 1.0f / (255 * 255));
  float grey = ib_color_luminance(color);
  return babl_format_get_n_components(pixels->format) < 3 ? (IbColor){grey, grey, grey, color.a}
                                                          : color;
}

/* This is linear, so that the error from a shifted edge is in proportion to the shift. */
static float difference(IbColor a, IbColor b) {
  return ib_color_max_norm(ib_color_sub(a, b));
}

float ib_cell_means_share_kept(const IbCellMeans *means, const IbPixels *pixels, IbAffine map) {
  IbRect cells = means->cells;
  g_autoptr(IbCellGrid) grid = measure(means->rect, cells, cells, pixels, map);
  float painted = 0, kept = 0;
  for (int y = 0; y < cells.height; y++)
    for (int x = 0; x < cells.width; x++) {
      IbColor stored = stored_at(means, x, y, pixels),
              now = grid->means[ib_rect_index(cells, x, y)];
      float weight = MAX(stored.a, now.a);
      painted += weight;
      kept += weight *
              (1 - ib_ramp(NOISE / 2, 3 * NOISE / 2, difference(stored, now) / MAX(weight, 0.25f)));
    }
  return painted > 0 ? kept / painted : 0;
}

void ib_cell_means_add_moments(const IbCellMeans *means, IbMoments *moments) {
  IbAffine onto = ib_cells_onto(means->cells, means->rect);
  double width = onto.x.x, height = onto.y.y;
  for (int y = 0, i = 3; y < means->cells.height; y++)
    for (int x = 0; x < means->cells.width; x++, i += 4) {
      double mass = width * height * means->values[i] * means->values[i] / (255 * 255);
      IbPoint at = ib_affine_apply(onto, ib_point(x + 0.5f, y + 0.5f));
      ib_moments_merge(moments, &(IbMoments){.mass = mass,
                                             .x = mass * at.x,
                                             .y = mass * at.y,
                                             .xx = mass * at.x * at.x,
                                             .xy = mass * at.x * at.y,
                                             .yy = mass * at.y * at.y});
    }
}

typedef enum {
  UNCHANGED,
  IN_COPY,
  IN_ORIGINAL,
  IN_BOTH
} Change;

/* If the two differ, the one that is further from the stored mean is the one that was changed. What
 * was done to the whole image is in both, and cancels out. */
static Change find_change(IbColor stored, IbColor copy, IbColor original) {
  float in_copy = difference(stored, copy), in_original = difference(stored, original);
  if (MIN(MIN(in_copy, in_original), difference(copy, original)) > 2 * NOISE)
    return IN_BOTH;
  if (in_original > in_copy + ROUNDING)
    return IN_ORIGINAL;
  return in_copy > in_original + NOISE / 4 ? IN_COPY : UNCHANGED;
}

/* A change may reach too little way into a cell to show in its mean, so the cells round it are
 * taken too, unless the copy has changed those. */
static gboolean is_taken(const Change *changes, IbRect cells, int x, int y) {
  if (!ib_rect_has(cells, x, y) || changes[ib_rect_index(cells, x, y)] == IN_COPY)
    return FALSE;
  for (int i = 0; i < 9; i++)
    if (ib_rect_has(cells, x + i % 3 - 1, y + i / 3 - 1) &&
        changes[ib_rect_index(cells, x + i % 3 - 1, y + i / 3 - 1)] == IN_ORIGINAL)
      return TRUE;
  return FALSE;
}

/* `to_cells` leads from the pixels of both pictures to the cells. */
static IbPixels *paste_changes(const IbPixels *copy, const IbPixels *original, IbAffine to_cells,
                               const Change *changes, IbRect cells) {
  IbRect rect = ib_rect_union(copy->rect, original->rect);
  g_autoptr(IbPixels) merged = ib_pixels_new(rect, copy->format);
  ib_pixels_paste(merged, copy);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      IbPoint cell = ib_affine_apply(to_cells, ib_point(x + 0.5f, y + 0.5f));
      if (!is_taken(changes, cells, (int)floorf(cell.x), (int)floorf(cell.y)))
        continue;
      if (ib_rect_has(original->rect, x, y))
        memcpy(ib_pixels_at(merged, x, y), ib_pixels_at(original, x, y), merged->pixel_size);
      else
        memset(ib_pixels_at(merged, x, y), 0, merged->pixel_size);
    }
  return ib_pixels_trim(merged);
}

IbPixels *ib_cell_means_merge(const IbCellMeans *means, IbPixels *copy, IbAffine to_copy,
                              const IbPixels *original, IbAffine to_original) {
  IbAffine onto = ib_cells_onto(means->cells, means->rect);
  IbRect cells = ib_rect_union(
      means->cells,
      ib_affine_bounds(ib_affine_invert(ib_affine_then(onto, to_original)), original->rect, 0));
  if (copy->format != original->format || (double)cells.width * cells.height > MOST_MERGED)
    return NULL;
  g_autoptr(IbCellGrid) first = measure(means->rect, means->cells, cells, copy, to_copy);
  g_autoptr(IbCellGrid) second = measure(means->rect, means->cells, cells, original, to_original);
  g_autofree Change *changes = g_new0(Change, ib_rect_area(cells));
  gboolean has_changed = FALSE;
  for (int y = cells.y, i = 0; y < cells.y + cells.height; y++)
    for (int x = cells.x; x < cells.x + cells.width; x++, i++) {
      changes[i] = find_change(stored_at(means, x, y, copy), first->means[i], second->means[i]);
      if (changes[i] == IN_BOTH)
        return NULL;
      has_changed |= changes[i] == IN_ORIGINAL;
    }
  if (!has_changed)
    return ib_pixels_ref(copy);
  g_autoptr(IbPixels) placed =
      ib_pixels_resample(original, ib_affine_then(ib_affine_invert(to_original), to_copy));
  return placed ? paste_changes(copy, placed, ib_affine_invert(ib_affine_then(onto, to_copy)),
                                changes, cells)
                : NULL;
}
