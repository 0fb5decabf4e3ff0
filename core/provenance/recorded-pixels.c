/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/recorded-pixels.h"

#include "core/system/deflate.h"

#define FORMAT "R'G'B'A u8"

struct IbRecorded {
  const char *text; /* NULL once it has been decoded */
  IbRect rect;
  IbPixels *pixels;
  IbCellMeans *means;
};

char *ib_recorded_save(const IbPixels *pixels) {
  g_autoptr(IbPixels) plain = ib_pixels_convert(pixels, babl_format(FORMAT));
  g_autoptr(GBytes) stream = ib_deflate(plain->data, ib_rect_area(plain->rect) * plain->pixel_size);
  return g_base64_encode(g_bytes_get_data(stream, NULL), g_bytes_get_size(stream));
}

IbRecorded *ib_recorded_new(const char *text, IbRect rect) {
  IbRecorded *recorded = g_new(IbRecorded, 1);
  *recorded = (IbRecorded){text, rect, NULL, NULL};
  return recorded;
}

void ib_recorded_free(IbRecorded *recorded) {
  ib_pixels_unref(recorded->pixels);
  g_free(recorded->means);
  g_free(recorded);
}

static IbPixels *decode(const char *text, IbRect rect) {
  gsize size;
  guint8 *data = g_base64_decode(text, &size);
  g_autoptr(GBytes) stream = g_bytes_new_take(data, size);
  if (ib_rect_is_empty(rect) || 4.0 * rect.width * rect.height > (double)IB_MOST_INFLATION * size)
    return NULL;
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, babl_format(FORMAT));
  return ib_inflate(stream, pixels->data, ib_rect_area(rect) * pixels->pixel_size)
             ? g_steal_pointer(&pixels)
             : NULL;
}

IbPixels *ib_recorded_pixels(IbRecorded *recorded) {
  if (recorded && recorded->text)
    recorded->pixels = decode(g_steal_pointer(&recorded->text), recorded->rect);
  return recorded ? recorded->pixels : NULL;
}

const IbCellMeans *ib_recorded_means(IbRecorded *recorded) {
  if (ib_recorded_pixels(recorded) && !recorded->means)
    recorded->means = ib_cell_means_new(recorded->pixels);
  return recorded ? recorded->means : NULL;
}
