/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/pixels.h"

#include <string.h>

/* An alpha that rounds to 255 in 8 bits. */
#define OPAQUE 0.998f

/* The value of each byte in 8-bit sRGB. */
typedef struct {
  const Babl *format;
  float light[256], alpha[256];
} ByteLevels;

const Babl *ib_color_format(const Babl *format) {
  return babl_format_with_space("RaGaBaA float", babl_format_get_space(format));
}

IbPixels *ib_pixels_new(IbRect rect, const Babl *format) {
  IbPixels *pixels = g_atomic_rc_box_new(IbPixels);
  pixels->rect = rect;
  pixels->format = format;
  pixels->pixel_size = babl_format_get_bytes_per_pixel(format);
  pixels->to_color = babl_fish(format, ib_color_format(format));
  pixels->from_color = babl_fish(ib_color_format(format), format);
  pixels->data = g_malloc0_n(ib_rect_area(rect), pixels->pixel_size);
  return pixels;
}

IbPixels *ib_pixels_ref(IbPixels *pixels) {
  return pixels ? g_atomic_rc_box_acquire(pixels) : NULL;
}

static void clear(gpointer pixels) {
  g_free(((IbPixels *)pixels)->data);
}

void ib_pixels_unref(IbPixels *pixels) {
  if (pixels)
    g_atomic_rc_box_release_full(pixels, clear);
}

static const ByteLevels *srgb_levels(void) {
  static ByteLevels levels;
  static gsize is_made;
  if (g_once_init_enter(&is_made)) {
    levels.format = babl_format("R'G'B'A u8");
    for (int i = 0; i <= G_MAXUINT8; i++) {
      double value = i / 255.0;
      levels.alpha[i] = (float)value;
      levels.light[i] =
          (float)(value > 0.04045 ? pow((value + 0.055) / 1.055, 2.4) : value / 12.92);
    }
    g_once_init_leave(&is_made, TRUE);
  }
  return &levels;
}

/* babl chooses among its conversions by timing them, and those from 8-bit sRGB differ in their last
 * bits. A table gives the same colours on every run. */
void ib_pixels_get(const IbPixels *pixels, int x, int y, int n, IbColor *colors) {
  const ByteLevels *levels = srgb_levels();
  const guint8 *data = ib_pixels_at(pixels, x, y);
  if (pixels->format != levels->format) {
    babl_process(pixels->to_color, data, colors, n);
    return;
  }
  for (int i = 0; i < n; i++, data += 4) {
    IbColorVector opaque = {levels->light[data[0]], levels->light[data[1]], levels->light[data[2]],
                            1};
    colors[i] = ib_vector_color(opaque * levels->alpha[data[3]]);
  }
}

void ib_pixels_set(IbPixels *pixels, int x, int y, int n, const IbColor *colors) {
  babl_process(pixels->from_color, colors, ib_pixels_at(pixels, x, y), n);
}

IbColor *ib_pixels_colors(const IbPixels *pixels, IbRect area) {
  IbColor *colors = g_new0(IbColor, ib_rect_area(area));
  IbRect both = ib_rect_intersect(area, pixels->rect);
  for (int y = both.y; y < both.y + both.height; y++)
    ib_pixels_get(pixels, both.x, y, both.width, colors + ib_rect_index(area, both.x, y));
  return colors;
}

IbPixels *ib_pixels_convert(const IbPixels *pixels, const Babl *format) {
  IbPixels *copy = ib_pixels_new(pixels->rect, format);
  IbRect rect = pixels->rect;
  const Babl *fish = babl_fish(pixels->format, format);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    babl_process(fish, ib_pixels_at(pixels, rect.x, y), ib_pixels_at(copy, rect.x, y), rect.width);
  return copy;
}

void ib_pixels_paste(IbPixels *pixels, const IbPixels *source) {
  IbRect both = ib_rect_intersect(pixels->rect, source->rect);
  for (int y = both.y; y < both.y + both.height; y++)
    memcpy(ib_pixels_at(pixels, both.x, y), ib_pixels_at(source, both.x, y),
           both.width * pixels->pixel_size);
}

static gboolean repeats(const guint8 *data, gsize size, gsize period) {
  return memcmp(data, data + period, size - period) == 0;
}

static gboolean is_transparent(const IbPixels *pixels, gsize alpha_size, int x, int y) {
  static const guint8 zero[sizeof(double)];
  const guint8 *end = ib_pixels_at(pixels, x, y) + pixels->pixel_size;
  return alpha_size == 1 ? end[-1] == 0 : memcmp(end - alpha_size, zero, alpha_size) == 0;
}

static IbRect visible_part_of_row(const IbPixels *pixels, gsize alpha_size, int y) {
  int first = pixels->rect.x, end = first + pixels->rect.width;
  if (is_transparent(pixels, alpha_size, first, y) &&
      repeats(ib_pixels_at(pixels, first, y), pixels->rect.width * pixels->pixel_size,
              pixels->pixel_size))
    return (IbRect){0};
  while (first < end && is_transparent(pixels, alpha_size, first, y))
    first++;
  while (first < end && is_transparent(pixels, alpha_size, end - 1, y))
    end--;
  return (IbRect){first, y, end - first, 1};
}

IbPixels *ib_pixels_trim(IbPixels *pixels) {
  gsize alpha_size = pixels->pixel_size / babl_format_get_n_components(pixels->format);
  IbRect visible = {0};
  for (int y = pixels->rect.y; y < pixels->rect.y + pixels->rect.height; y++)
    visible = ib_rect_union(visible, visible_part_of_row(pixels, alpha_size, y));

  if (ib_rect_is_empty(visible))
    return NULL;
  if (ib_rect_covers(visible, pixels->rect))
    return ib_pixels_ref(pixels);
  IbPixels *trimmed = ib_pixels_new(visible, pixels->format);
  ib_pixels_paste(trimmed, pixels);
  return trimmed;
}

gboolean ib_pixels_cover(const IbPixels *pixels, IbRect area) {
  if (!pixels || !ib_rect_covers(pixels->rect, area))
    return FALSE;
  g_autofree IbColor *row = g_new(IbColor, area.width);
  for (int y = area.y; y < area.y + area.height; y++) {
    ib_pixels_get(pixels, area.x, y, area.width, row);
    for (int x = 0; x < area.width; x++)
      if (row[x].a < OPAQUE)
        return FALSE;
  }
  return TRUE;
}

static gsize byte_count(const IbPixels *pixels) {
  return ib_rect_area(pixels->rect) * pixels->pixel_size;
}

gboolean ib_pixels_are_blank(const IbPixels *pixels) {
  return !pixels || repeats(pixels->data, byte_count(pixels), pixels->pixel_size);
}

gboolean ib_pixels_equal(const IbPixels *a, const IbPixels *b) {
  if (!a || !b)
    return a == b;
  return a->format == b->format && memcmp(&a->rect, &b->rect, sizeof(IbRect)) == 0 &&
         memcmp(a->data, b->data, byte_count(a)) == 0;
}

gboolean ib_pixels_are_moved(const IbPixels *a, const IbPixels *b) {
  IbPixels in_place = *b;
  in_place.rect.x = a->rect.x;
  in_place.rect.y = a->rect.y;
  return (a->rect.x != b->rect.x || a->rect.y != b->rect.y) && ib_pixels_equal(a, &in_place);
}

IbDigest ib_pixels_hash(const IbPixels *pixels) {
  if (!pixels)
    return 0;
  IbDigest position = ib_digest_word(ib_digest_word(1, pixels->rect.x), pixels->rect.y);
  return ib_digest_bytes(ib_digest_word(position, pixels->rect.width), pixels->data,
                         byte_count(pixels));
}
