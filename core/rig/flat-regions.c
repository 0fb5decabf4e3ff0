/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/flat-regions.h"

#include "core/geom/sets.h"

/* Neighbouring pixels within this colour distance are in one region, and fewer than the second
 * number are only part of an edge. */
#define SAME_COLOR 0.04f
#define LEAST_AREA 8

/* A shade is within this colour distance of its base colour, and the soft edge between the two is
 * at most the second number of pixels wide. */
#define SHADE 0.25f
#define SOFT_EDGE 3

static gboolean differ(IbColor a, IbColor b) {
  return ib_color_miss2(a, b) > 0 && ib_color_distance(a, b) > SAME_COLOR;
}

/* Line art is filled with white. */
static IbColor fill_at(const IbRegionSource *art, gsize pixel) {
  IbColor color = art->raster->colors[pixel];
  return art->is_line_art ? ib_color_over(color, (IbColor){1, 1, 1, 1}) : color;
}

/* The mixed pixels of a soft edge are in no region, as they change so slowly along it that they
 * would join its two sides. */
static gboolean is_fill(const IbRegionSource *art, gsize pixel) {
  if (!ib_mask_has(art->silhouette, pixel) || ib_mask_has(art->lines, pixel) ||
      fill_at(art, pixel).a < IB_OPAQUE_ENOUGH)
    return FALSE;
  gsize width = art->raster->rect.width;
  const IbColor *at = art->raster->colors + pixel;
  return art->is_pixel_art || !((differ(*at, at[-1]) && differ(*at, at[1])) ||
                                (differ(*at, *(at - width)) && differ(*at, at[width])));
}

/* Gives each pixel a label, and joins the `sets` (guint) of the labels that meet. */
static void label_colors(const IbRegionSource *art, int *regions, GArray *sets) {
  gsize width = art->raster->rect.width, area = ib_rect_area(art->raster->rect);
  for (gsize i = 0; i < area; i++) {
    regions[i] = -1;
    if (i < width || !is_fill(art, i))
      continue;
    for (int side = 0; side < 2; side++) {
      gsize other = i - (side ? width : 1);
      if (regions[other] < 0 || regions[other] == regions[i] ||
          differ(fill_at(art, i), fill_at(art, other)))
        continue;
      if (regions[i] >= 0)
        ib_sets_join((guint *)sets->data, regions[i], regions[other]);
      regions[i] = regions[other];
    }
    if (regions[i] < 0) {
      regions[i] = (int)sets->len;
      g_array_append_val(sets, regions[i]);
    }
  }
}

/* Replaces each label by that of its set, or by -1 if the set is too small. */
static void resolve(int *regions, gsize area, GArray *sets) {
  g_autofree guint *areas = g_new0(guint, sets->len);
  for (gsize i = 0; i < area; i++)
    if (regions[i] >= 0) {
      regions[i] = (int)ib_sets_find((guint *)sets->data, regions[i]);
      areas[regions[i]]++;
    }
  for (gsize i = 0; i < area; i++)
    regions[i] = regions[i] >= 0 && areas[regions[i]] >= LEAST_AREA ? regions[i] : -1;
}

/* The number of steps from a pixel to another region that is a shade of it, or 0 if there is none.
 * A line between the two is darker than both, however thin it is. */
static int steps_to_shade(const IbRegionSource *art, const int *regions, gsize pixel, gsize step) {
  const IbColor *at = art->raster->colors + pixel;
  int steps = 1;
  while (steps <= SOFT_EDGE && regions[pixel + steps * step] < 0)
    steps++;
  int other = regions[pixel + steps * step];
  if (other < 0 || other == regions[pixel] || ib_color_distance(*at, at[steps * step]) > SHADE)
    return 0;
  float darker = MIN(ib_color_luminance(*at), ib_color_luminance(at[steps * step]));
  for (int i = 1; i < steps; i++)
    if (at[i * step].a < IB_OPAQUE_ENOUGH || ib_color_luminance(at[i * step]) < 0.9f * darker)
      return 0;
  return steps;
}

static void join_shades(const IbRegionSource *art, int *regions, GArray *sets) {
  gsize width = art->raster->rect.width, area = ib_rect_area(art->raster->rect);
  for (gsize i = 0; i + (SOFT_EDGE + 1) * width < area; i++)
    for (int side = 0; regions[i] >= 0 && side < 2; side++) {
      gsize step = side ? width : 1;
      int steps = steps_to_shade(art, regions, i, step);
      if (steps > 0)
        ib_sets_join((guint *)sets->data, regions[i], regions[i + steps * step]);
      for (int k = 1; k < steps; k++)
        regions[i + k * step] = regions[i];
    }
}

int *ib_label_regions(const IbRegionSource *art, guint *n) {
  gsize area = ib_rect_area(art->raster->rect);
  g_autoptr(GArray) sets = g_array_new(FALSE, FALSE, sizeof(guint));
  int *regions = g_new0(int, area);
  label_colors(art, regions, sets);
  resolve(regions, area, sets);
  if (art->has_outline && !art->is_line_art) {
    join_shades(art, regions, sets);
    resolve(regions, area, sets);
  }
  *n = sets->len;
  return regions;
}
