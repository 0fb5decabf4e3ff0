/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/synthesis/shift-map.h"

#include "core/geom/min-cut.h"

/* The costs of a seam between two pixels: in flat colour, and more for each unit of colour distance
 * that it can change them by. Rounding an offset by a whole pixel costs 1. */
#define FLAT_SEAM 0.1f
#define EDGE_SEAM 1.5f

/* A tie is rounded towards the key's own place, as if the offset were this much shorter. */
#define BIAS 0.05f

/* Costs are multiplied by this to make whole numbers. */
#define COST_UNIT 64

IbShiftMap *ib_shift_map_new(const IbExemplar *exemplar, IbRect rect, gboolean clamps_to_edge) {
  IbShiftMap *map = g_new(IbShiftMap, 1);
  *map = (IbShiftMap){exemplar, rect, g_new0(IbShift, ib_rect_area(rect)), clamps_to_edge};
  return map;
}

void ib_shift_map_free(IbShiftMap *map) {
  g_free(map->shifts);
  g_free(map);
}

guint ib_shift_map_source(const IbShiftMap *map, IbShift shift, int x, int y) {
  IbRect rect = map->exemplar->rects[shift.key];
  if (!shift.is_reached)
    return ib_exemplar_pixel(map->exemplar, 0, G_MININT / 2, G_MININT / 2);
  x += (int)floorf(shift.offset.x + 0.5f);
  y += (int)floorf(shift.offset.y + 0.5f);
  if (map->clamps_to_edge) {
    x = CLAMP(x, rect.x, rect.x + rect.width - 1);
    y = CLAMP(y, rect.y, rect.y + rect.height - 1);
  }
  return ib_exemplar_pixel(map->exemplar, shift.key, x, y);
}

static guint source_at(const IbShiftMap *map, gsize pixel, IbPoint offset) {
  IbShift shift = map->shifts[pixel];
  shift.offset = offset;
  return ib_shift_map_source(map, shift, map->rect.x + (int)(pixel % map->rect.width),
                             map->rect.y + (int)(pixel / map->rect.width));
}

static IbColor color_at(const IbShiftMap *map, gsize pixel, IbPoint offset) {
  return map->exemplar->seen[source_at(map, pixel, offset)];
}

guint *ib_shift_map_sources(const IbShiftMap *map) {
  guint *sources = g_new(guint, ib_rect_area(map->rect));
  for (gsize i = 0; i < ib_rect_area(map->rect); i++)
    sources[i] = source_at(map, i, map->shifts[i].offset);
  return sources;
}

IbRaster *ib_shift_map_filter(const IbShiftMap *map) {
  IbRaster *smooth = ib_raster_new(map->rect);
  for (gsize i = 0; i < ib_rect_area(map->rect); i++) {
    IbPoint offset = map->shifts[i].offset, low = glms_vec2_floor(offset);
    for (int k = 0; map->shifts[i].is_reached && k < 4; k++) {
      IbPoint corner = ib_add(low, ib_point(k & 1, k >> 1));
      float weight = (1 - fabsf(corner.x - offset.x)) * (1 - fabsf(corner.y - offset.y));
      smooth->colors[i] =
          ib_color_add(smooth->colors[i], ib_color_scale(color_at(map, i, corner), weight));
    }
  }
  return smooth;
}

/* How far a pixel's colour depends on which way its offset is rounded. */
static float contrast_at(const IbShiftMap *map, gsize pixel, int axis) {
  IbPoint down = map->shifts[pixel].offset, up = down;
  down.raw[axis] = floorf(down.raw[axis]);
  up.raw[axis] = down.raw[axis] + 1;
  return ib_color_max_norm(ib_color_sub(color_at(map, pixel, down), color_at(map, pixel, up)));
}

/* A node is chosen if it is rounded up. The cost is for each pixel by which the two rounded offsets
 * differ. Offsets that are far apart belong to different parts. */
static void add_seam(IbMinCut *cut, const IbShiftMap *map, int axis, const guint pixels[2],
                     const float *contrasts) {
  IbShift a = map->shifts[pixels[0]], b = map->shifts[pixels[1]];
  if (!b.is_reached || a.key != b.key || ib_distance(a.offset, b.offset) > 2)
    return;
  int cost =
      (int)(COST_UNIT * (FLAT_SEAM + EDGE_SEAM * (contrasts[pixels[0]] + contrasts[pixels[1]])));
  float step = floorf(b.offset.raw[axis]) - floorf(a.offset.raw[axis]);
  if (step == 0) {
    ib_min_cut_add_link(cut, pixels[0], pixels[1], cost, cost);
  } else {
    ib_min_cut_add_gain(cut, pixels[step < 0], cost);
    ib_min_cut_add_gain(cut, pixels[step > 0], -cost);
  }
}

static void round_axis(IbShiftMap *map, int axis) {
  guint n = ib_rect_area(map->rect), width = map->rect.width;
  g_autofree float *contrasts = g_new0(float, n);
  for (guint i = 0; i < n; i++)
    if (map->shifts[i].is_reached)
      contrasts[i] = contrast_at(map, i, axis);

  g_autoptr(IbMinCut) cut = ib_min_cut_new(n);
  for (guint i = 0; i < n; i++) {
    if (!map->shifts[i].is_reached)
      continue;
    float offset = map->shifts[i].offset.raw[axis],
          fraction = offset - floorf(offset) - copysignf(BIAS, offset);
    ib_min_cut_add_gain(cut, i, lroundf(COST_UNIT * (2 * fraction - 1)));
    if ((i + 1) % width > 0)
      add_seam(cut, map, axis, (guint[]){i, i + 1}, contrasts);
    if (i + width < n)
      add_seam(cut, map, axis, (guint[]){i, i + width}, contrasts);
  }
  g_autofree gboolean *is_up = ib_min_cut_solve(cut);
  for (guint i = 0; i < n; i++)
    map->shifts[i].offset.raw[axis] = floorf(map->shifts[i].offset.raw[axis]) + is_up[i];
}

void ib_shift_map_round(IbShiftMap *map) {
  round_axis(map, 0);
  round_axis(map, 1);
}
