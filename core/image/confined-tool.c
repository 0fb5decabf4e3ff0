/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/confined-tool.h"

#include <string.h>

#include "core/image/color-table.h"

/* A selection that is too small for the whole lattice in this many trials gets a coarser one. */
#define MOST_TRIALS 64

/* Pixels with this share of the selection's greatest strength are tried. Dividing by a smaller one
 * would magnify their rounding. */
#define STRONG 0.97f

/* The lattices whose colours are exact in 8 bits. */
static const int exact_levels[] = {IB_TABLE_LEVELS, 18, 6, 4};

static IbRaster *raster_or_clear(const IbPixels *pixels, IbRect area) {
  return pixels ? ib_raster_of(pixels, area) : ib_raster_new(area);
}

static IbRaster *run_trial(const IbRaster *probe, const Babl *format, IbToolTrial trial,
                           gpointer data) {
  IbRect rect = probe->rect;
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, ib_color_format(format));
  memcpy(pixels->data, probe->colors, ib_rect_area(rect) * sizeof(IbColor));
  g_autoptr(IbPixels) result = trial(pixels, data);
  return raster_or_clear(result, rect);
}

static gsize find_most_changed(const IbRaster *before, const IbRaster *after) {
  gsize most = 0;
  for (gsize i = 1; i < ib_rect_area(before->rect); i++)
    if (ib_color_miss2(before->colors[i], after->colors[i]) >
        ib_color_miss2(before->colors[most], after->colors[most]))
      most = i;
  return most;
}

/* The selection as alpha, which is 1 where it is strongest. */
static IbPixels *learn_selection(const IbPixels *noise, const IbPixels *result, IbToolTrial trial,
                                 gpointer data) {
  IbRect canvas = noise->rect;
  g_autoptr(IbRaster) flat = ib_raster_of(noise, canvas), changed = raster_or_clear(result, canvas);
  IbColor color = flat->colors[find_most_changed(flat, changed)];
  for (gsize i = 0; i < ib_rect_area(canvas); i++)
    flat->colors[i] = color;
  g_autoptr(IbRaster) moved = run_trial(flat, noise->format, trial, data);
  IbColor way = ib_color_sub(moved->colors[find_most_changed(flat, moved)], color);
  float length2 = MAX(ib_color_dot(way, way), G_MINFLOAT);
  for (gsize i = 0; i < ib_rect_area(canvas); i++) {
    float along = ib_color_dot(ib_color_sub(moved->colors[i], color), way);
    flat->colors[i] = (IbColor){.a = ib_clamp01(along / length2)};
  }
  IbPixels *selection = ib_pixels_new(canvas, babl_format("YA u16"));
  for (int y = canvas.y; y < canvas.y + canvas.height; y++)
    ib_pixels_set(selection, canvas.x, y, canvas.width, ib_raster_at(flat, canvas.x, y));
  return selection;
}

/* A pixel on which colours are tried. */
typedef struct {
  int x, y;
  float strength;
} Site;

static GArray *find_sites(const IbPixels *selection, guint most, IbRect *bounds) {
  GArray *sites = g_array_new(FALSE, FALSE, sizeof(Site));
  IbRect rect = selection->rect;
  g_autoptr(IbRaster) strengths = ib_raster_of(selection, rect);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width && sites->len < most; x++) {
      Site site = {x, y, ib_raster_at(strengths, x, y)->a};
      if (site.strength < STRONG)
        continue;
      g_array_append_val(sites, site);
      *bounds = ib_rect_union(*bounds, (IbRect){x, y, 1, 1});
    }
  return sites;
}

static guint cube(int levels) {
  return levels * levels * levels;
}

IbFilter ib_learn_confined_tool(const IbPixels *noise, const IbPixels *result, IbToolTrial trial,
                                gpointer data) {
  IbPixels *selection = learn_selection(noise, result, trial, data);
  IbRect bounds = {0};
  g_autoptr(GArray) sites = find_sites(selection, cube(IB_TABLE_LEVELS), &bounds);
  guint choice = 0;
  while (choice + 1 < G_N_ELEMENTS(exact_levels) &&
         cube(exact_levels[choice]) > MOST_TRIALS * sites->len)
    choice++;
  g_autoptr(IbPixels) lattice = ib_color_table_lattice(exact_levels[choice], noise->format);
  g_autoptr(IbPixels) mapped = ib_pixels_convert(lattice, ib_color_format(noise->format));
  guint total = cube(exact_levels[choice]);
  for (guint first = 0; sites->len > 0 && first < total; first += sites->len) {
    IbColor *nodes = (IbColor *)mapped->data + first;
    guint n = MIN(sites->len, total - first);
    const Site *site = (const Site *)sites->data;
    g_autoptr(IbRaster) probe = ib_raster_of(noise, bounds);
    for (guint i = 0; i < n; i++)
      *ib_raster_at(probe, site[i].x, site[i].y) = nodes[i];
    g_autoptr(IbRaster) tried = run_trial(probe, noise->format, trial, data);
    for (guint i = 0; i < n; i++)
      nodes[i] =
          ib_color_mix(nodes[i], *ib_raster_at(tried, site[i].x, site[i].y), 1 / site[i].strength);
  }
  IbFilter filter = ib_color_table_filter(lattice, mapped);
  filter.selection = selection;
  return filter;
}
