/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/edges/edge-map.h"

/* The least change of colour from one pixel to the next that is an edge. */
#define MIN_GRADIENT 0.05f

/* Pixels from an edge at which the colours of its sides are read. */
#define SIDE_DISTANCE 1.2f

/* The colour distances up to which two sides are alike, and from which they are not. */
#define ALIKE 0.12f
#define UNLIKE 0.3f

/* Paint has more than this alpha. */
#define PAINT 0.3f

/* The direction of the fastest change of colour, times its rate (Di Zenzo 1986). */
static IbPoint gradient_at(const IbColor *pixel, int width) {
  IbColorVector across = {0}, down = {0};
  for (gssize k = -1; k <= 1; k++) {
    float weight = (k == 0 ? 10 : 3) / 32.0f;
    across +=
        (ib_color_vector(pixel + k * width + 1) - ib_color_vector(pixel + k * width - 1)) * weight;
    down += (ib_color_vector(pixel + k + width) - ib_color_vector(pixel + k - width)) * weight;
  }
  IbColor x = ib_vector_color(across), y = ib_vector_color(down);
  float xx = ib_color_dot(x, x), yy = ib_color_dot(y, y), xy = ib_color_dot(x, y);
  if (xx + yy < MIN_GRADIENT * MIN_GRADIENT)
    return ib_point(0, 0);
  float greatest = (xx + yy + hypotf(xx - yy, 2 * xy)) / 2;
  return ib_scale(ib_unit(xx > yy ? ib_point(greatest - yy, xy) : ib_point(xy, greatest - xx)),
                  sqrtf(greatest));
}

/* Adds an edgel if the gradient is greatest at this pixel, of those in a line across the edge. */
static void add_if_peak(IbEdgeMap *map, const IbPoint *gradients, int x, int y) {
  IbRect rect = map->colors->rect;
  gsize pixel = ib_rect_index(rect, x, y);
  IbPoint gradient = gradients[pixel], normal = ib_unit(gradient);
  gboolean is_across = fabsf(gradient.x) > fabsf(gradient.y);
  gsize stride = is_across ? 1 : rect.width;
  float before = fabsf(ib_dot(gradients[pixel - stride], normal)), here = ib_norm(gradient),
        after = fabsf(ib_dot(gradients[pixel + stride], normal));
  if (here < MIN_GRADIENT || here <= before || here < after)
    return;

  IbEdgel edgel = {ib_point(x + 0.5f, y + 0.5f), .normal = normal};
  edgel.at.raw[!is_across] += (after - before) / (2 * (2 * here - before - after));
  for (int side = 0; side < 2; side++)
    edgel.sides[side] = ib_raster_sample(
        map->colors, ib_step(edgel.at, normal, side ? SIDE_DISTANCE : -SIDE_DISTANCE));
  map->indices[pixel] = (int)map->edgels->len;
  g_array_append_val(map->edgels, edgel);
}

IbEdgeMap *ib_edge_map_new(const IbRaster *colors) {
  IbRect rect = colors->rect, inner = ib_rect_grow(rect, -1);
  IbEdgeMap *map = g_new(IbEdgeMap, 1);
  *map = (IbEdgeMap){colors, g_array_new(FALSE, FALSE, sizeof(IbEdgel)),
                     g_new(int, ib_rect_area(rect))};
  memset(map->indices, -1, ib_rect_area(rect) * sizeof *map->indices);
  g_autofree IbPoint *gradients = g_new0(IbPoint, ib_rect_area(rect));
  for (int y = inner.y; y < inner.y + inner.height; y++)
    for (int x = inner.x; x < inner.x + inner.width; x++)
      gradients[ib_rect_index(rect, x, y)] = gradient_at(ib_raster_at(colors, x, y), rect.width);
  for (int y = inner.y; y < inner.y + inner.height; y++)
    for (int x = inner.x; x < inner.x + inner.width; x++)
      add_if_peak(map, gradients, x, y);
  return map;
}

void ib_edge_map_free(IbEdgeMap *map) {
  g_array_unref(map->edgels);
  g_free(map->indices);
  g_free(map);
}

GArray *ib_edge_map_sample(const IbEdgeMap *map, guint most) {
  GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < map->edgels->len; i++)
    if (!ib_edgel_is_taken(ib_edgel(map, i)))
      g_array_append_val(indices, i);
  guint n = indices->len;
  for (guint i = 0; n > most && i < most; i++)
    g_array_index(indices, guint, i) = g_array_index(indices, guint, (gsize)i * n / most);
  return g_array_set_size(indices, MIN(n, most));
}

float ib_edge_map_share_explained(const IbEdgeMap *map) {
  float count = 0;
  for (guint i = 0; i < map->edgels->len; i++)
    count += ib_edgel(map, i)->fit > 0;
  return count / MAX(map->edgels->len, 1);
}

float ib_edgels_likeness(const IbEdgel *a, const IbEdgel *b, gboolean is_flipped) {
  float sum = 0, of_paint = 0;
  for (int side = 0; side < 2; side++) {
    IbColor color = a->sides[side];
    float distance = ib_color_max_norm(ib_color_sub(color, b->sides[side ^ is_flipped])),
          likeness = ib_clamp01((UNLIKE - distance) / (UNLIKE - ALIKE));
    sum += likeness;
    of_paint += color.a > PAINT ? likeness : 0;
  }
  return MIN(sum / 2, of_paint);
}

int ib_edge_map_cast(const IbEdgeMap *map, IbPoint start, IbPoint direction, float reach) {
  for (int step = 3; step < 2 * reach; step++) {
    IbPoint point = ib_step(start, direction, step / 2.0f);
    int x = (int)floorf(point.x), y = (int)floorf(point.y), index = ib_edgel_in(map, x, y);
    if (index >= 0 || ib_raster_nearest(map->colors, x, y).a < PAINT)
      return index;
  }
  return -1;
}
