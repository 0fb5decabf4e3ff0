/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/onion.h"

#include <glib.h>

#include "core/image/surface.h"

/* The share of a picture's pixels that must be opaque for it to count as drawn on paper. It is
 * under 1 because the edges of a reduced picture may be translucent. */
#define PAPER_SHARE 0.95

/* Pixels to each side of a line or a mark at which it has ended, and the factor on its contrast. */
#define LINE_REACH 6
#define LINE_GAIN 2

typedef struct {
  const guint32 *pixels; /* or NULL */
  gboolean has_paper;
} Art;

static Art art_of(cairo_surface_t *picture) {
  if (!picture)
    return (Art){0};
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(picture);
  int n = cairo_image_surface_get_width(picture) * cairo_image_surface_get_height(picture);
  int opaque = 0;
  for (int i = 0; i < n; i++)
    opaque += pixels[i] >> 24 == 255;
  return (Art){pixels, opaque > PAPER_SHARE * n};
}

/* How much art a pixel has, from 0 to 255. */
static guint amount_at(Art art, int index) {
  guint32 pixel = art.pixels ? art.pixels[index] : 0;
  guint least = MIN(MIN(pixel & 255, pixel >> 8 & 255), pixel >> 16 & 255);
  return (pixel >> 24) - (art.has_paper ? least : 0);
}

/* How dark a pixel is over white, from 0 to 255. */
static guint darkness_at(Art art, int index) {
  guint32 pixel = art.pixels ? art.pixels[index] : 0;
  return (pixel >> 24) -
         MIN(pixel >> 24, ((pixel & 255) + 2 * (pixel >> 8 & 255) + (pixel >> 16 & 255)) / 4);
}

/* How much a pixel is darker than those to each side of it, across or down, as a line is. */
static guint line_at(Art art, int x, int y, int width, int height) {
  if (!art.pixels || x < LINE_REACH || y < LINE_REACH || x + LINE_REACH >= width ||
      y + LINE_REACH >= height)
    return 0;
  int index = y * width + x, down = LINE_REACH * width;
  guint own = darkness_at(art, index);
  if (own == 0)
    return 0;
  guint across = MAX(darkness_at(art, index - LINE_REACH), darkness_at(art, index + LINE_REACH));
  guint beside = MIN(across, MAX(darkness_at(art, index - down), darkness_at(art, index + down)));
  return MIN(LINE_GAIN * (own - MIN(own, beside)), 255);
}

cairo_surface_t *ib_onion_skin(cairo_surface_t *key, cairo_surface_t *present) {
  int width = cairo_image_surface_get_width(key), height = cairo_image_surface_get_height(key);
  cairo_surface_t *skin = ib_surface_new(CAIRO_FORMAT_A8, width, height);
  Art then = art_of(key), now = art_of(present);
  for (int y = 0; y < height; y++) {
    guint8 *row =
        cairo_image_surface_get_data(skin) + (gsize)y * cairo_image_surface_get_stride(skin);
    for (int x = 0; x < width; x++) {
      guint wanted = amount_at(then, y * width + x), covered = amount_at(now, y * width + x);
      guint line = covered > 0 ? line_at(then, x, y, width, height) : 0;
      if (line > 0)
        line -= MIN(line, line_at(now, x, y, width, height));
      row[x] = MAX(wanted - MIN(wanted, covered), line);
    }
  }
  cairo_surface_mark_dirty(skin);
  return skin;
}
