/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/outline.h"

#include "core/geom/order.h"

/* The widest outline, as a share of the square root of the shape's area, and in pixels at least. */
#define MAX_WIDTH 0.15f
#define MIN_WIDTH 3

/* The ink is the colour at this quantile, from the darkest, of the pixels within MIN_WIDTH. */
#define INK_QUANTILE 0.15

/* A pixel is inked if its colour is this near to the ink's. */
#define SAME_INK 0.2f

/* A ring of pixels round the shape is part of the outline if this share of it is inked. */
#define INKED_SHARE 0.5f

int ib_outline_reach(const IbMask *shape) {
  return CLAMP((int)(MAX_WIDTH * sqrtf(ib_mask_count(shape))), MIN_WIDTH, G_MAXUINT8 - 2);
}

/* For each pixel, the number of its ring: its distance from the shape in pixels, up to `most`. */
static guint8 *number_rings(const IbMask *shape, int most) {
  g_autofree guint *nearest = ib_mask_nearest(shape);
  guint8 *rings = g_new0(guint8, ib_rect_area(shape->rect));
  for (guint i = 0; i < ib_rect_area(shape->rect); i++) {
    float distance = ib_distance(ib_mask_point(shape, i), ib_mask_point(shape, nearest[i]));
    rings[i] = (guint8)MIN(roundf(distance), most);
  }
  return rings;
}

static float darkness_of(const IbColor *color) {
  return color->a - ib_color_luminance(*color);
}

static int darkest_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(darkness_of(b), darkness_of(a));
}

static IbColor find_ink(const guint8 *rings, const IbRaster *colors) {
  g_autoptr(GArray) near = g_array_new(TRUE, FALSE, sizeof(IbColor));
  for (gsize i = 0; i < ib_rect_area(colors->rect); i++)
    if (rings[i] > 0 && rings[i] <= MIN_WIDTH)
      g_array_append_val(near, colors->colors[i]);
  g_array_sort(near, darkest_first);
  return g_array_index(near, IbColor, (guint)(INK_QUANTILE * near->len));
}

gboolean ib_outline_has_color(IbOutline outline, IbColor color) {
  return outline.width > 0 && ib_color_miss2(color, outline.ink) < SAME_INK * SAME_INK;
}

IbOutline ib_outline_measure(const IbMask *shape, const IbRaster *colors) {
  int reach = ib_outline_reach(shape);
  g_autofree guint8 *rings = number_rings(shape, reach + 2);

  /* The first ring may be a mix of the ink and the shape's colour, so it always counts. */
  IbOutline outline = {find_ink(rings, colors), 1};
  float counts[G_MAXUINT8 + 1] = {0}, inked[G_MAXUINT8 + 1] = {0};
  for (gsize i = 0; i < ib_rect_area(shape->rect); i++) {
    counts[rings[i]]++;
    inked[rings[i]] += ib_outline_has_color(outline, colors->colors[i]);
  }
  int width = 1;
  while (width <= reach && inked[width + 1] > INKED_SHARE * counts[width + 1])
    width++;
  outline.width = width <= reach && inked[width] > INKED_SHARE * counts[width] ? width : 0;
  return outline;
}

void ib_outline_add(IbMask *shape, const IbRaster *colors, IbOutline outline) {
  g_autofree guint8 *rings = number_rings(shape, outline.width + 2);
  for (gsize i = 0; i < ib_rect_area(shape->rect); i++)
    if (rings[i] <= outline.width + ib_outline_has_color(outline, colors->colors[i]))
      shape->values[i] = IB_MASK_FULL;
}
