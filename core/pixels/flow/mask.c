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
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      if (ib_mask_has(mask, ib_rect_index(rect, x, y)) && !ib_rect_has(bounds, x, y))
        bounds = ib_rect_union(bounds, (IbRect){x, y, 1, 1});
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

static void dilate_or_erode(IbMask *mask, int radius, gboolean dilates) {
  ib_box_blur(mask->values, mask->rect.width, mask->rect.height, radius, dilates);
  for (guint8 *v = mask->values, *end = v + ib_rect_area(mask->rect); v < end; v++)
    *v = (dilates ? *v > 0 : *v == IB_MASK_FULL) ? IB_MASK_FULL : 0;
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

guint *ib_mask_label(const IbMask *mask, guint *count) {
  int width = mask->rect.width;
  guint area = ib_rect_area(mask->rect), *labels = g_new0(guint, area);
  g_autofree guint *sets = ib_sets_new(area);
  for (guint i = 0; i < area; i++) {
    if (!ib_mask_has(mask, i))
      continue;
    int x = (int)(i % width);
    if (x > 0 && ib_mask_has(mask, i - 1))
      ib_sets_join(sets, i - 1, i);
    for (int dx = -(x > 0); i >= (guint)width && dx <= (x + 1 < width); dx++)
      if (ib_mask_has(mask, i - width + dx))
        ib_sets_join(sets, i - width + dx, i);
  }
  *count = 0;
  for (guint i = 0; i < area; i++)
    if (ib_mask_has(mask, i)) {
      guint first = ib_sets_find(sets, i);
      labels[i] = first == i ? ++*count : labels[first];
    }
  return labels;
}

void ib_mask_invert(IbMask *mask) {
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    mask->values[i] = IB_MASK_FULL - mask->values[i];
}

void ib_mask_add(IbMask *mask, const IbMask *other) {
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    mask->values[i] |= other->values[i];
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

/* Takes the neighbour's nearest pixel if that is nearer. */
static void consider(const IbMask *mask, guint *nearest, float *distances, int x, int y, int dx,
                     int dy) {
  IbRect rect = {0, 0, mask->rect.width, mask->rect.height};
  if (!ib_rect_has(rect, x + dx, y + dy) ||
      distances[ib_rect_index(rect, x + dx, y + dy)] == G_MAXFLOAT)
    return;
  gsize pixel = ib_rect_index(rect, x, y);
  guint source = nearest[ib_rect_index(rect, x + dx, y + dy)];
  float distance = ib_distance2(ib_mask_point(mask, source), ib_mask_point(mask, pixel));
  if (distance < distances[pixel]) {
    distances[pixel] = distance;
    nearest[pixel] = source;
  }
}

guint *ib_mask_nearest(const IbMask *mask) {
  int width = mask->rect.width, height = mask->rect.height;
  guint area = ib_rect_area(mask->rect), *nearest = g_new0(guint, area);
  g_autofree float *distances = g_new0(float, area);
  for (guint i = 0; i < area; i++) {
    nearest[i] = i;
    distances[i] = ib_mask_has(mask, i) ? 0 : G_MAXFLOAT;
  }
  for (int step = 1; step >= -1; step -= 2)
    for (int y = step > 0 ? 0 : height - 1; y >= 0 && y < height; y += step) {
      for (int x = 0; x < width; x++) {
        consider(mask, nearest, distances, x, y, 0, -step);
        consider(mask, nearest, distances, x, y, -1, 0);
      }
      for (int x = width - 1; x >= 0; x--)
        consider(mask, nearest, distances, x, y, 1, 0);
    }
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
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    mask->values[i] = ib_mask_has(other, i) ? 0 : mask->values[i];
}

IbMask *ib_mask_grown(const IbMask *mask, float radius) {
  g_autofree guint *nearest = ib_mask_nearest(mask);
  IbMask *grown = ib_mask_new(mask->rect);
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++)
    if (ib_mask_has(mask, i) ||
        (ib_mask_has(mask, nearest[i]) &&
         ib_distance2(ib_mask_point(mask, i), ib_mask_point(mask, nearest[i])) <= radius * radius))
      grown->values[i] = IB_MASK_FULL;
  return grown;
}
