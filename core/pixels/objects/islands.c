/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/islands.h"

#include <string.h>

#include "core/geom/sets.h"

/* Pairing islands takes time quadratic in their number. */
#define MAX_ISLANDS 600

static void free_island(gpointer island) {
  g_array_unref(((IbIsland *)island)->runs);
  g_free(island);
}

static GArray *find_runs(const IbPixels *pixels) {
  IbRect rect = pixels->rect;
  GArray *runs = g_array_new(FALSE, FALSE, sizeof(IbPixelRun));
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    ib_pixels_get(pixels, rect.x, y, rect.width, row);
    for (int x = 0; x < rect.width; x++) {
      IbPixelRun run = {rect.x + x, y, 0};
      for (; x < rect.width && row[x].a > 0; x++)
        run.n++;
      if (run.n > 0)
        g_array_append_val(runs, run);
    }
  }
  return runs;
}

/* Corners count as touching. This and the next function return the number of unions that they
 * made. */
static guint join_touching(const GArray *runs, guint *sets) {
  const IbPixelRun *all = (IbPixelRun *)runs->data;
  guint joined = 0;
  for (guint i = 0, above = 0; i < runs->len; i++) {
    while (all[above].y < all[i].y - 1 ||
           (all[above].y < all[i].y && all[above].x + all[above].n < all[i].x))
      above++;
    for (guint j = above; all[j].y < all[i].y && all[j].x <= all[i].x + all[i].n; j++)
      joined += ib_sets_join(sets, i, j);
  }
  return joined;
}

static guint join_within_squares(const GArray *runs, IbRect rect, int side, guint *sets) {
  const IbPixelRun *all = (IbPixelRun *)runs->data;
  g_autofree guint *latest = g_new0(guint, rect.width / side + 1); /* runs, counted from 1 */
  guint joined = 0;
  for (guint i = 0; i < runs->len; i++) {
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
  g_autoptr(GArray) runs = find_runs(pixels);
  g_autofree guint *sets = ib_sets_new(runs->len);
  guint count = runs->len - join_touching(runs, sets);
  for (int side = 3; count > MAX_ISLANDS; side += side / 2)
    count -= join_within_squares(runs, pixels->rect, side, sets);

  GPtrArray *islands = g_ptr_array_new_with_free_func(free_island);
  g_autofree IbIsland **owners = g_new0(IbIsland *, runs->len);
  g_autofree IbColor *row = g_new(IbColor, pixels->rect.width);
  for (guint i = 0; i < runs->len; i++) {
    IbPixelRun run = g_array_index(runs, IbPixelRun, i);
    IbIsland **island = &owners[ib_sets_find(sets, i)];
    if (!*island) {
      *island = g_new0(IbIsland, 1);
      (*island)->runs = g_array_new(FALSE, FALSE, sizeof(IbPixelRun));
      g_ptr_array_add(islands, *island);
    }
    g_array_append_val((*island)->runs, run);
    (*island)->rect = ib_rect_union((*island)->rect, (IbRect){run.x, run.y, run.n, 1});
    ib_pixels_get(pixels, run.x, run.y, run.n, row);
    ib_moments_add_row(&(*island)->moments, run.x, run.y, run.n, row);
  }
  return islands;
}

gboolean ib_islands_equal(const IbIsland *a, const IbPixels *a_pixels, const IbIsland *b,
                          const IbPixels *b_pixels) {
  const IbPixelRun *runs = (IbPixelRun *)a->runs->data;
  gboolean equal = a->runs->len == b->runs->len && a_pixels->format == b_pixels->format &&
                   memcmp(runs, b->runs->data, a->runs->len * sizeof *runs) == 0;
  for (const IbPixelRun *s = runs; equal && s < runs + a->runs->len; s++)
    equal = memcmp(ib_pixels_at(a_pixels, s->x, s->y), ib_pixels_at(b_pixels, s->x, s->y),
                   s->n * a_pixels->pixel_size) == 0;
  return equal;
}

float ib_island_distance(const IbIsland *island, IbPoint point) {
  float least = G_MAXFLOAT;
  for (guint i = 0; i < island->runs->len; i++) {
    IbPixelRun run = g_array_index(island->runs, IbPixelRun, i);
    least = MIN(least, ib_distance2(point, ib_point(CLAMP(point.x, run.x, run.x + run.n),
                                                    CLAMP(point.y, run.y, run.y + 1))));
  }
  return sqrtf(least);
}
