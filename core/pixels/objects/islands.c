/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/islands.h"

#include <string.h>

#include "core/geom/sets.h"

/* Pairing islands takes time by the square of their number. */
#define MOST_ISLANDS 600

static void free_island(gpointer island) {
  g_array_unref(((IbIsland *)island)->strips);
  g_free(island);
}

static GArray *find_strips(const IbPixels *pixels) {
  IbRect rect = pixels->rect;
  GArray *strips = g_array_new(FALSE, FALSE, sizeof(IbStrip));
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    ib_pixels_get(pixels, rect.x, y, rect.width, row);
    for (int x = 0; x < rect.width; x++) {
      IbStrip strip = {rect.x + x, y, 0};
      for (; x < rect.width && row[x].a > 0; x++)
        strip.n++;
      if (strip.n > 0)
        g_array_append_val(strips, strip);
    }
  }
  return strips;
}

/* Corners count as touching. Each of these two returns how many sets it made one with another. */
static guint join_touching(const GArray *strips, guint *sets) {
  const IbStrip *all = (IbStrip *)strips->data;
  guint joined = 0;
  for (guint i = 0, above = 0; i < strips->len; i++) {
    while (all[above].y < all[i].y - 1 ||
           (all[above].y < all[i].y && all[above].x + all[above].n < all[i].x))
      above++;
    for (guint j = above; all[j].y < all[i].y && all[j].x <= all[i].x + all[i].n; j++)
      joined += ib_sets_join(sets, i, j);
  }
  return joined;
}

static guint join_within_squares(const GArray *strips, IbRect rect, int side, guint *sets) {
  const IbStrip *all = (IbStrip *)strips->data;
  g_autofree guint *latest = g_new0(guint, rect.width / side + 1); /* strips, counted from 1 */
  guint joined = 0;
  for (guint i = 0; i < strips->len; i++) {
    int left = all[i].x - rect.x, band = (all[i].y - rect.y) / side;
    for (int square = left / side; square * side < left + all[i].n; square++) {
      if (latest[square] > 0 && (all[latest[square] - 1].y - rect.y) / side == band)
        joined += ib_sets_join(sets, i, latest[square] - 1);
      latest[square] = i + 1;
    }
  }
  return joined;
}

GPtrArray *ib_islands_find(const IbPixels *pixels) {
  g_autoptr(GArray) strips = find_strips(pixels);
  g_autofree guint *sets = ib_sets_new(strips->len);
  guint count = strips->len - join_touching(strips, sets);
  for (int side = 3; count > MOST_ISLANDS; side += side / 2)
    count -= join_within_squares(strips, pixels->rect, side, sets);

  GPtrArray *islands = g_ptr_array_new_with_free_func(free_island);
  g_autofree IbIsland **owners = g_new0(IbIsland *, strips->len);
  g_autofree IbColor *row = g_new(IbColor, pixels->rect.width);
  for (guint i = 0; i < strips->len; i++) {
    IbStrip strip = g_array_index(strips, IbStrip, i);
    IbIsland **island = &owners[ib_sets_find(sets, i)];
    if (!*island) {
      *island = g_new0(IbIsland, 1);
      (*island)->strips = g_array_new(FALSE, FALSE, sizeof(IbStrip));
      g_ptr_array_add(islands, *island);
    }
    g_array_append_val((*island)->strips, strip);
    (*island)->rect = ib_rect_union((*island)->rect, (IbRect){strip.x, strip.y, strip.n, 1});
    ib_pixels_get(pixels, strip.x, strip.y, strip.n, row);
    ib_moments_add_row(&(*island)->moments, strip.x, strip.y, strip.n, row);
  }
  return islands;
}

gboolean ib_islands_equal(const IbIsland *a, const IbPixels *a_pixels, const IbIsland *b,
                          const IbPixels *b_pixels) {
  const IbStrip *strips = (IbStrip *)a->strips->data;
  gboolean equal = a->strips->len == b->strips->len && a_pixels->format == b_pixels->format &&
                   memcmp(strips, b->strips->data, a->strips->len * sizeof *strips) == 0;
  for (const IbStrip *s = strips; equal && s < strips + a->strips->len; s++)
    equal = memcmp(ib_pixels_at(a_pixels, s->x, s->y), ib_pixels_at(b_pixels, s->x, s->y),
                   s->n * a_pixels->pixel_size) == 0;
  return equal;
}

float ib_island_distance(const IbIsland *island, IbPoint point) {
  float least = G_MAXFLOAT;
  for (guint i = 0; i < island->strips->len; i++) {
    IbStrip strip = g_array_index(island->strips, IbStrip, i);
    least = MIN(least, ib_distance2(point, ib_point(CLAMP(point.x, strip.x, strip.x + strip.n),
                                                    CLAMP(point.y, strip.y, strip.y + 1))));
  }
  return sqrtf(least);
}
