/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/ground/difference.h"

#include "core/geom/affine.h"

/* Colour differences, out of 255: one that is always a change, and one that never is. Between them,
 * the threshold is a multiple of the median difference, which is dither or noise. */
#define MAX_NOISE 36
#define MIN_NOISE 2
#define NOISE_FACTOR 4

/* A changed pixel is noise unless this share of the pixels within that radius change too. */
#define MIN_DENSITY 0.16f
#define DENSITY_RADIUS 2

/* How much a shift by half a pixel could change a pixel of either key. */
static float contrast_at(const IbDifference *difference, int x, int y) {
  IbRect rect = difference->changed->rect;
  float most = 0;
  for (int side = 0; side < 4; side++) {
    int next_x = x + (side == 1) - (side == 0), next_y = y + (side == 3) - (side == 2);
    for (int key = 0; key < 2 && ib_rect_has(rect, next_x, next_y); key++)
      most = fmaxf(most,
                   ib_color_miss2(
                       ib_difference_color(difference, key, ib_rect_index(rect, x, y)),
                       ib_difference_color(difference, key, ib_rect_index(rect, next_x, next_y))));
  }
  return sqrtf(most) / 2;
}

static void store(IbColor color, guint8 bytes[4]) {
  IbColor seen = ib_color_as_seen(color);
  for (int channel = 0; channel < 4; channel++)
    bytes[channel] = (guint8)lroundf(G_MAXUINT8 * ib_color_vector(&seen)[channel]);
}

static void read_colors(IbDifference *difference, const IbTexture *own, const IbTexture *other,
                        IbSimilarity pan) {
  IbRect rect = own->pixels->rect;
  const IbRaster *own_colors = ib_texture_level(own, 0), *other_colors = ib_texture_level(other, 0);
  gsize i = 0;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, i++) {
      IbPoint there = ib_similarity_apply(pan, ib_point(x + 0.5f, y + 0.5f));
      gboolean is_seen = ib_texture_depth(other, there) > 0;
      IbColor color = *ib_raster_at(own_colors, x, y);
      difference->unseen->values[i] = IB_MASK_FULL * !is_seen;
      store(color, difference->colors[0][i]);
      store(is_seen ? ib_raster_sample(other_colors, there) : color, difference->colors[1][i]);
    }
}

/* Leaves the size of each pixel's difference in `changed`. Resampling blurs edges, which must not
 * count. */
static void measure_changes(IbDifference *difference, gboolean is_resampled) {
  IbRect rect = difference->changed->rect;
  gsize i = 0;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, i++) {
      float distance = sqrtf(ib_color_miss2(ib_difference_color(difference, 0, i),
                                            ib_difference_color(difference, 1, i)));
      if (is_resampled && distance * IB_MASK_FULL > MIN_NOISE)
        distance -= contrast_at(difference, x, y);
      difference->changed->values[i] = (guint8)(IB_MASK_FULL * ib_clamp01(distance));
    }
}

static void threshold_changes(IbDifference *difference) {
  IbMask *changed = difference->changed;
  gsize area = ib_rect_area(changed->rect), counts[IB_MASK_FULL + 1] = {0}, seen = 0;
  for (gsize i = 0; i < area; i++)
    if (!ib_mask_has(difference->unseen, i)) {
      counts[changed->values[i]]++;
      seen++;
    }
  int median = 0;
  for (gsize below = counts[0]; below < seen / 2;)
    below += counts[++median];
  int noise = CLAMP(NOISE_FACTOR * median, MIN_NOISE, MAX_NOISE);
  for (gsize i = 0; i < area; i++)
    changed->values[i] = IB_MASK_FULL * (changed->values[i] > noise);

  g_autoptr(IbMask) density = ib_mask_copy(changed);
  ib_mask_blur(density, DENSITY_RADIUS);
  for (gsize i = 0; i < area; i++)
    changed->values[i] *= density->values[i] > MIN_DENSITY * IB_MASK_FULL;
}

IbDifference *ib_difference_new(const IbTexture *own, const IbTexture *other, IbSimilarity pan) {
  IbRect rect = own->pixels->rect;
  IbDifference *difference = g_new(IbDifference, 1);
  *difference =
      (IbDifference){{g_malloc_n(ib_rect_area(rect), 4), g_malloc_n(ib_rect_area(rect), 4)},
                     ib_mask_new(rect),
                     ib_mask_new(rect)};
  read_colors(difference, own, other, pan);
  measure_changes(difference, !ib_affine_keeps_grid(ib_affine_of(pan), rect));
  threshold_changes(difference);
  return difference;
}

void ib_difference_free(IbDifference *difference) {
  g_free(difference->colors[0]);
  g_free(difference->colors[1]);
  ib_mask_free(difference->changed);
  ib_mask_free(difference->unseen);
  g_free(difference);
}
