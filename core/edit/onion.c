/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/onion.h"

#include <glib.h>

#include "core/image/surface.h"

/* The share of a picture's pixels that must be opaque for it to count as drawn on paper. It is
 * under 1 because the edges of a reduced picture may be translucent. */
#define PAPER_SHARE 0.95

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

cairo_surface_t *ib_onion_skin(cairo_surface_t *key, cairo_surface_t *present) {
  int width = cairo_image_surface_get_width(key), height = cairo_image_surface_get_height(key);
  cairo_surface_t *skin = ib_surface_new(CAIRO_FORMAT_A8, width, height);
  Art then = art_of(key), now = art_of(present);
  for (int y = 0; y < height; y++) {
    guint8 *row =
        cairo_image_surface_get_data(skin) + (gsize)y * cairo_image_surface_get_stride(skin);
    for (int x = 0; x < width; x++) {
      guint wanted = amount_at(then, y * width + x), covered = amount_at(now, y * width + x);
      row[x] = wanted - MIN(wanted, covered);
    }
  }
  cairo_surface_mark_dirty(skin);
  return skin;
}
