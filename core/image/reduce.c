/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/reduce.h"

#include <string.h>

#include "core/image/surface.h"

static int divide_up(int length, int step) {
  return (length + step - 1) / step;
}

IbReduction ib_reduction_to(IbRect canvas, int longest) {
  return (IbReduction){canvas, divide_up(MAX(canvas.width, canvas.height), longest), 1};
}

cairo_surface_t *ib_reduction_surface(const IbReduction *reduction) {
  return ib_surface_new(CAIRO_FORMAT_ARGB32, divide_up(reduction->canvas.width, reduction->factor),
                        divide_up(reduction->canvas.height, reduction->factor));
}

gsize ib_reduction_size(const IbReduction *reduction) {
  return sizeof(guint32) * divide_up(reduction->canvas.width, reduction->factor) *
         divide_up(reduction->canvas.height, reduction->factor);
}

/* Writes the mean of each square in `band`, which is one row of squares. `scratch` has room for one
 * row of its pixels. */
static void average(const IbReduction *reduction, const IbPixels *pixels, IbRect band,
                    IbColor *scratch, IbColor *means) {
  int factor = reduction->factor, squares = divide_up(band.width, factor);
  IbRect area = ib_rect_intersect(band, pixels->rect);
  memset(means, 0, squares * sizeof *means);

  for (int y = area.y; y < area.y + area.height; y += reduction->row_step) {
    int rows = MIN(reduction->row_step, area.y + area.height - y);
    ib_pixels_get(pixels, area.x, y, area.width, scratch + (area.x - band.x));
    for (int i = 0; i < squares; i++) {
      int width = MIN(factor, band.width - i * factor);
      IbColor sum = {0};
      for (int x = 0; x < width; x++)
        sum = ib_color_add(sum, scratch[i * factor + x]);
      means[i] = ib_color_add(means[i], ib_color_scale(sum, (float)rows / (width * band.height)));
    }
  }
}

/* Converts R, G, B, A bytes to cairo's premultiplied words, in place. */
static void pack(guint32 *words, int n) {
  for (int i = 0; i < n; i++) {
    const guint8 *bytes = (const guint8 *)&words[i];
    guint32 word = bytes[3];
    for (int channel = 0; channel < 3; channel++)
      word = word << 8 | (bytes[channel] * bytes[3] + 127) / 255;
    words[i] = word;
  }
}

void ib_reduce(const IbReduction *reduction, const IbPixels *pixels, cairo_surface_t *surface) {
  IbRect area = ib_rect_intersect(pixels->rect, reduction->canvas);
  if (ib_rect_is_empty(area))
    return;
  int factor = reduction->factor, left = area.x / factor;
  int squares = divide_up(area.x + area.width, factor) - left;
  const Babl *to_screen = babl_fish(ib_color_format(pixels->format), babl_format("R'G'B'A u8"));
  g_autofree IbColor *scratch = g_new0(IbColor, (gsize)squares * factor);
  g_autofree IbColor *means = g_new(IbColor, squares);

  cairo_surface_flush(surface);
  guint32 *words = (guint32 *)cairo_image_surface_get_data(surface);
  gsize stride = cairo_image_surface_get_stride(surface) / sizeof *words;
  for (int y = area.y / factor; y * factor < area.y + area.height; y++) {
    IbRect band = {left * factor, y * factor, squares * factor, factor};
    average(reduction, pixels, ib_rect_intersect(band, reduction->canvas), scratch, means);
    babl_process(to_screen, means, words + y * stride + left, squares);
    pack(words + y * stride + left, squares);
  }
  cairo_surface_mark_dirty(surface);
}
