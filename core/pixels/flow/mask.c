/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/mask.h"

#include "core/geom/blur.h"
#include "core/geom/sets.h"

IbMask *ib_mask_new(IbRect rect) {
  IbMask *mask = g_new(IbMask, 1);
  *mask = (IbMask){rect, g_new0(guint8, ib_rect_area(rect))};
  return mask;
}

IbMask *ib_mask_copy(const IbMask *mask) {
  IbMask *copy = g_new(IbMask, 1);
  *copy = (IbMask){mask->rect, g_memdup2(mask->values, ib_rect_area(mask->rect))};
  return copy;
}

void ib_mask_free(IbMask *mask) {
  if (mask)
    g_free(mask->values);
  g_free(mask);
}

IbRect ib_mask_bounds(const IbMask *mask) {
  IbRect rect = mask->rect, bounds = {0};
  for (int y = 0; y < rect.height; y++) {
    gsize row = (gsize)y * rect.width;
    int left = 0, right = rect.width;
    while (left < right && !ib_mask_has(mask, row + left))
      left++;
    while (left < right && !ib_mask_has(mask, row + right - 1))
      right--;
    if (left < right)
      bounds = ib_rect_union(bounds, (IbRect){rect.x + left, rect.y + y, right - left, 1});
  }
  return bounds;
}

gsize ib_mask_count(const IbMask *mask) {
  gsize count = 0;
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    count += ib_mask_has(mask, i);
  return count;
}

void ib_mask_blur(IbMask *mask, int radius) {
  ib_box_blur(mask->values, mask->rect.width, mask->rect.height, radius, FALSE);
}

/* Spreads the set bytes of `n` values by `radius` places each way, doubling the reach with each
 * pass. A place is `stride` bytes on. */
static void spread(guint8 *restrict values, guint8 *restrict scratch, gsize n, gsize stride,
                   int radius) {
  for (int reach = 0, step; reach < radius; reach += step) {
    step = MIN(reach + 1, radius - reach);
    gsize shift = MIN(step * stride, n);
    memcpy(scratch, values, n);
    for (gsize i = shift; i < n; i++)
      values[i] |= scratch[i - shift];
    for (gsize i = shift; i < n; i++)
      values[i - shift] |= scratch[i];
  }
}

/* An erosion is a dilation of what lies outside. */
static void dilate_or_erode(IbMask *mask, int radius, gboolean dilates) {
  gsize width = mask->rect.width, area = ib_rect_area(mask->rect);
  guint8 *values = mask->values, outside = dilates ? 0 : IB_MASK_FULL;
  g_autofree guint8 *scratch = g_malloc(area);
  for (gsize i = 0; i < area; i++)
    values[i] = values[i] == outside ? 0 : IB_MASK_FULL;
  for (gsize row = 0; row < area; row += width)
    spread(values + row, scratch, width, 1, radius);
  spread(values, scratch, area, width, radius);
  for (gsize i = 0; i < area; i++)
    values[i] ^= outside;
}

void ib_mask_dilate(IbMask *mask, int radius) {
  dilate_or_erode(mask, radius, TRUE);
}

void ib_mask_erode(IbMask *mask, int radius) {
  dilate_or_erode(mask, radius, FALSE);
}

/* A step of a scanline flood fill. Moves the run of pixels through (x, y) from one mask to the
 * other, and stacks the rows above and below it. Coordinates count from the masks' corner. */
static void fill_run(IbMask *from, IbMask *to, int x, int y, GArray *stack) {
  gsize row = (gsize)y * from->rect.width;
  int left = x, right = x;
  while (left > 0 && ib_mask_has(from, row + left - 1))
    left--;
  while (right < from->rect.width && ib_mask_has(from, row + right))
    right++;
  memset(from->values + row + left, 0, right - left);
  memset(to->values + row + left, IB_MASK_FULL, right - left);
  for (int next = MAX(y - 1, 0); next < MIN(y + 2, from->rect.height); next++)
    if (next != y)
      g_array_append_vals(stack, &(IbRect){left, next, right - left, 1}, 1);
}

void ib_mask_keep_connected(IbMask *mask, const IbMask *seeds) {
  g_autoptr(IbMask) rest = ib_mask_copy(mask);
  memset(mask->values, 0, ib_rect_area(mask->rect));
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(IbRect));
  int width = mask->rect.width;
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++) {
    if (ib_mask_has(seeds, i) && ib_mask_has(rest, i))
      fill_run(rest, mask, (int)(i % width), (int)(i / width), stack);
    while (stack->len > 0) {
      IbRect run = g_array_index(stack, IbRect, stack->len - 1);
      g_array_set_size(stack, stack->len - 1);
      for (int x = run.x; x < run.x + run.width; x++)
        if (ib_mask_has(rest, (gsize)run.y * width + x))
          fill_run(rest, mask, x, run.y, stack);
    }
  }
}

/* The runs of the mask's pixels (IbRect), row by row, from its corner. */
static GArray *list_runs(const IbMask *mask) {
  GArray *runs = g_array_new(FALSE, FALSE, sizeof(IbRect));
  int width = mask->rect.width;
  for (int y = 0; y < mask->rect.height; y++)
    for (int x = 0; x < width; x++) {
      int left = x;
      while (x < width && ib_mask_has(mask, (gsize)y * width + x))
        x++;
      if (x > left)
        g_array_append_vals(runs, &(IbRect){left, y, x - left, 1}, 1);
    }
  return runs;
}

guint *ib_mask_label(const IbMask *mask, guint *count) {
  g_autoptr(GArray) list = list_runs(mask);
  const IbRect *runs = (IbRect *)list->data;
  g_autofree guint *sets = ib_sets_new(list->len);
  for (guint i = 0, above = 0; i < list->len; i++) {
    while (runs[above].y < runs[i].y - 1 ||
           (runs[above].y < runs[i].y && runs[above].x + runs[above].width < runs[i].x))
      above++;
    for (guint k = above; runs[k].y < runs[i].y && runs[k].x <= runs[i].x + runs[i].width; k++)
      ib_sets_join(sets, k, i);
  }
  guint *labels = g_new0(guint, ib_rect_area(mask->rect));
  g_autofree guint *of_runs = g_new0(guint, list->len);
  *count = 0;
  for (guint i = 0; i < list->len; i++) {
    guint first = ib_sets_find(sets, i), *row = labels + (gsize)runs[i].y * mask->rect.width;
    of_runs[i] = first == i ? ++*count : of_runs[first];
    for (int x = runs[i].x; x < runs[i].x + runs[i].width; x++)
      row[x] = of_runs[i];
  }
  return labels;
}

void ib_mask_invert(IbMask *mask) {
  for (guint8 *v = mask->values, *end = v + ib_rect_area(mask->rect); v < end; v++)
    *v = IB_MASK_FULL - *v;
}

void ib_mask_add(IbMask *mask, const IbMask *other) {
  guint8 *values = mask->values;
  const guint8 *added = other->values;
  for (gsize i = 0, area = ib_rect_area(mask->rect); i < area; i++)
    values[i] |= added[i];
}

void ib_mask_fill_holes(IbMask *mask) {
  IbRect rect = mask->rect;
  g_autoptr(IbMask) border = ib_mask_new(rect);
  for (int y = 1; rect.width > 2 && y < rect.height - 1; y++)
    memset(border->values + (gsize)y * rect.width + 1, IB_MASK_FULL, rect.width - 2);
  ib_mask_invert(border);
  ib_mask_invert(mask);
  ib_mask_keep_connected(mask, border);
  ib_mask_invert(mask);
}

/* From a pixel to the nearest in the mask that is known so far. */
typedef struct {
  int x, y;
  float distance; /* squared; G_MAXFLOAT if none is known */
} Offset;

/* Takes the nearest pixel of the neighbour at (dx, dy) if that is nearer. */
static inline void consider(Offset *own, const Offset *neighbour, int dx, int dy) {
  int x = neighbour->x + dx, y = neighbour->y + dy;
  float distance = (float)x * x + (float)y * y;
  if (neighbour->distance < G_MAXFLOAT && distance < own->distance)
    *own = (Offset){x, y, distance};
}

guint *ib_mask_nearest(const IbMask *mask) {
  int width = mask->rect.width, height = mask->rect.height;
  guint area = ib_rect_area(mask->rect), *nearest = g_new(guint, area);
  g_autofree Offset *offsets = g_new0(Offset, area);
  for (guint i = 0; i < area; i++)
    offsets[i].distance = ib_mask_has(mask, i) ? 0 : G_MAXFLOAT;
  for (int step = 1; step >= -1; step -= 2)
    for (int first = step > 0 ? 0 : height - 1, y = first; y >= 0 && y < height; y += step) {
      Offset *row = offsets + (gsize)y * width;
      for (int x = 0; y != first && x < width; x++)
        consider(&row[x], &row[x - step * width], 0, -step);
      for (int x = 1; x < width; x++)
        consider(&row[x], &row[x - 1], -1, 0);
      for (int x = width - 2; x >= 0; x--)
        consider(&row[x], &row[x + 1], 1, 0);
    }
  for (guint i = 0; i < area; i++)
    nearest[i] = (guint)((int)i + offsets[i].y * width + offsets[i].x);
  return nearest;
}

void ib_mask_close_and_fill(IbMask *mask, int radius) {
  ib_mask_dilate(mask, radius);
  ib_mask_fill_holes(mask);
  ib_mask_erode(mask, radius);
}

IbMask *ib_mask_crop(const IbMask *mask, IbRect window) {
  IbMask *cropped = ib_mask_new(window);
  IbRect shared = ib_rect_intersect(mask->rect, window);
  for (int y = shared.y; y < shared.y + shared.height; y++)
    memcpy(cropped->values + ib_rect_index(window, shared.x, y),
           mask->values + ib_rect_index(mask->rect, shared.x, y), shared.width);
  return cropped;
}

void ib_mask_remove(IbMask *mask, const IbMask *other) {
  guint8 *restrict values = mask->values;
  const guint8 *restrict removed = other->values;
  for (gsize i = 0, area = ib_rect_area(mask->rect); i < area; i++)
    values[i] = removed[i] > IB_MASK_FULL / 2 ? 0 : values[i];
}

/* For each pixel, the rows to the nearest of the mask in its column, or `most` if that is more. */
static int *column_distances(const IbMask *mask, int most) {
  gsize width = mask->rect.width, area = ib_rect_area(mask->rect);
  int *rows = g_new0(int, area);
  for (gsize i = 0; i < area; i++)
    rows[i] = ib_mask_has(mask, i) ? 0 : i < width ? most : MIN(rows[i - width] + 1, most);
  for (gsize i = area - MIN(width, area); i-- > 0;)
    rows[i] = MIN(rows[i], rows[i + width] + 1);
  return rows;
}

IbMask *ib_mask_grown(const IbMask *mask, float radius) {
  int most = (int)radius + 1, width = mask->rect.width;
  g_autofree int *rows = column_distances(mask, most), *chords = g_new0(int, most + 1);
  for (int y = 0; y < most; y++)
    chords[y] = (int)sqrtf(radius * radius - (float)y * y) + 1;
  IbMask *grown = ib_mask_new(mask->rect);
  for (gsize row = 0; row < ib_rect_area(mask->rect); row += width)
    for (int step = 1; step >= -1; step -= 2)
      for (int x = step > 0 ? 0 : width - 1, reach = 0; x >= 0 && x < width; x += step) {
        reach = MAX(reach - 1, chords[rows[row + x]]);
        grown->values[row + x] |= reach > 0 ? IB_MASK_FULL : 0;
      }
  return grown;
}
