/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/three-way-merge.h"

#include <string.h>

#include "core/image/resample.h"

/* Differences in any channel, in levels of 8-bit sRGB. The first is only rounding. The second may
 * come from a filter's overshoot, or from a conversion of the whole image. */
#define ROUNDING 1
#define NOISE 20

/* Resampling, and the error of a map that was recovered, move a colour by this many pixels. */
#define SPREAD 2

/* How far a map may have moved colour from where it says, in pixels. */
static int spread_of(IbAffine map) {
  IbAffine whole = {ib_point(roundf(map.x.x), roundf(map.x.y)),
                    ib_point(roundf(map.y.x), roundf(map.y.y)),
                    ib_point(roundf(map.shift.x), roundf(map.shift.y))};
  return fabsf(ib_affine_area(whole)) == 1 &&
                 ib_affine_distance(map, whole, (IbRect){0, 0, 1000, 1000}) < 0.01f
             ? 0
             : (int)lroundf(SPREAD * MAX(ib_affine_zoom(map), 1));
}

static IbPixels *place(IbPixels *pixels, IbAffine map) {
  return ib_affine_is_identity(map) ? ib_pixels_ref(pixels) : ib_pixels_resample(pixels, map);
}

/* Returns new pixels over `rect`, in the premultiplied form in which they are compared. */
static IbPixels *to_levels(const IbPixels *pixels, IbRect rect) {
  g_autoptr(IbPixels) levels = ib_pixels_convert(pixels, babl_format("R'aG'aB'aA u8"));
  IbPixels *padded = ib_pixels_new(rect, levels->format);
  ib_pixels_paste(padded, levels);
  return padded;
}

/* Whether a pixel is more than `noise` outside the range of the base's within `spread` of it. */
static gboolean departs(const guint8 *now, const IbPixels *base, int x, int y, int spread,
                        int noise) {
  const guint8 *before = ib_pixels_at(base, x, y);
  for (int c = 0; c < 4; c++) {
    int sign = now[c] > before[c] ? 1 : -1, least = sign * (now[c] - before[c]);
    for (int dy = -spread; least > noise && dy <= spread; dy++)
      for (int dx = -spread; dx <= spread; dx++)
        least = MIN(least, sign * (now[c] - ib_pixels_at(base, x + dx, y + dy)[c]));
    if (least > noise)
      return TRUE;
  }
  return FALSE;
}

/* A picture, the map from the base to it, and the difference in levels that is no change there. */
typedef struct {
  const IbPixels *pixels;
  IbAffine map;
  int noise;
} Version;

/* For each pixel of the result, whether it is taken from the original. */
typedef struct {
  IbRect rect;
  guint8 *is_taken;
} Choice;

static void choose_near(Choice choice, IbPoint point, int reach, gboolean is_taken) {
  IbRect near = ib_rect_intersect(
      ib_rect_grow((IbRect){(int)floorf(point.x), (int)floorf(point.y), 1, 1}, reach), choice.rect);
  for (int y = near.y; !ib_rect_is_empty(near) && y < near.y + near.height; y++)
    memset(choice.is_taken + ib_rect_index(choice.rect, near.x, y), is_taken, near.width);
}

/* Sets the choice within `reach` of each pixel in which a version is not the base. `onto` leads
 * from that to the result. Returns FALSE if there is no such pixel. */
static gboolean choose_changes(const IbPixels *base, Version version, IbAffine onto, int reach,
                               gboolean is_taken, Choice choice) {
  g_autoptr(IbPixels) converted = ib_pixels_convert(base, version.pixels->format);
  g_autoptr(IbPixels) placed = place(converted, version.map);
  if (!placed)
    return FALSE;
  int spread = spread_of(version.map);
  IbRect rect = ib_rect_union(placed->rect, version.pixels->rect);
  g_autoptr(IbPixels) before = to_levels(placed, ib_rect_grow(rect, spread));
  g_autoptr(IbPixels) now = to_levels(version.pixels, rect);
  gboolean has_changed = FALSE;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      if (departs(ib_pixels_at(now, x, y), before, x, y, spread, version.noise)) {
        choose_near(choice, ib_affine_apply(onto, ib_point(x + 0.5f, y + 0.5f)), reach, is_taken);
        has_changed = TRUE;
      }
  return has_changed;
}

IbPixels *ib_merge_changes(const IbPixels *base, IbPixels *copy, IbAffine to_copy,
                           IbPixels *original, IbAffine to_original) {
  IbAffine across = ib_affine_then(ib_affine_invert(to_original), to_copy);
  g_autoptr(IbPixels) placed = place(original, across);
  if (!placed || copy->format != original->format)
    return NULL;
  IbRect rect = ib_rect_union(copy->rect, placed->rect);
  g_autofree guint8 *is_taken = g_malloc0(ib_rect_area(rect));
  Choice choice = {rect, is_taken};
  if (!choose_changes(base, (Version){original, to_original, ROUNDING}, across,
                      MAX(spread_of(to_copy), spread_of(to_original)), TRUE, choice))
    return ib_pixels_ref(copy);
  choose_changes(base, (Version){copy, to_copy, NOISE}, ib_affine_identity(), spread_of(to_copy),
                 FALSE, choice);
  g_autoptr(IbPixels) merged = ib_pixels_new(rect, copy->format);
  g_autoptr(IbPixels) source = ib_pixels_new(rect, copy->format);
  ib_pixels_paste(merged, copy);
  ib_pixels_paste(source, placed);
  gsize size = merged->pixel_size;
  for (gsize i = 0, area = ib_rect_area(rect); i < area; i++)
    if (is_taken[i])
      memcpy(merged->data + i * size, source->data + i * size, size);
  return ib_pixels_trim(merged);
}
