/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/segmentation.h"

#include "core/pixels/layers/depth-order.h"
#include "core/pixels/layers/label-costs.h"

/* In each round, every part expands once in each drawing. */
#define ROUNDS 3

/* A pixel changes its part only for more than this gain. */
#define INERTIA 0.01f

/* A sliver goes to a part whose body is within this many pixels. */
#define SLIVER_REACH 4

/* A part must take this share of the picture, and MIN_MATCHED of its own pixels, to pixels of its
 * own that are within LIKE_COLOR. */
#define MIN_AREA 0.002f
#define MIN_MATCHED 0.3f
#define LIKE_COLOR 0.2f

static const IbRaster *colors_of(const IbLabelCosts *costs) {
  return costs->labeling->maps[costs->side]->colors;
}

/* Returns new labels, which give each pixel that has paint to the part whose edges are nearest. */
static guint8 *first_labels(const IbLabelCosts *costs) {
  IbRect rect = colors_of(costs)->rect;
  guint8 *labels = g_new(guint8, ib_rect_area(rect)), *label = labels;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, label++) {
      *label = ib_raster_at(colors_of(costs), x, y)->a > 0 ? 0 : IB_NO_PART;
      float least = G_MAXFLOAT;
      for (guint part = 0; *label != IB_NO_PART && part < costs->parts->len; part++) {
        const IbPartCosts *own = ib_part_costs(costs, part);
        if (ib_rect_has(own->window, x, y) &&
            own->distances[ib_rect_index(own->window, x, y)] < least) {
          least = own->distances[ib_rect_index(own->window, x, y)];
          *label = part;
        }
      }
    }
  return labels;
}

/* Adds the borders of a pixel, which is not the part's, to the grid of the part's expansion. */
static void add_borders(const IbLabelCosts *costs, const guint8 *labels, guint part, int x, int y,
                        IbCutGrid *grid) {
  gsize pixel = ib_rect_index(costs->borders->rect, x, y), i = ib_rect_index(grid->rect, x, y);
  for (int k = 0; k < 4; k++) {
    int down = k % 2, step = k < 2 ? 1 : -1, column = x + step * !down, row = y + step * down;
    gsize next = ib_rect_index(costs->borders->rect, column, row);
    float border = costs->borders->links[down][MIN(pixel, next)];
    gboolean are_alike = labels[pixel] == labels[next];
    if (labels[next] == part) {
      grid->gains[i] += border;
    } else if (!ib_rect_has(grid->rect, column, row)) {
      grid->gains[i] -= are_alike ? border : 0;
    } else {
      /* A border between two other parts is saved only if both pixels are taken. */
      grid->links[down][MIN(i, ib_rect_index(grid->rect, column, row))] =
          are_alike ? border : border / 2;
      grid->gains[i] += are_alike ? 0 : border / 2;
    }
  }
}

/* An expansion move: gives the part those pixels that lower the energy most. */
static void expand(const IbLabelCosts *costs, guint8 *labels, guint part, gboolean is_ordered) {
  IbRect window = ib_part_costs(costs, part)->window, rect = colors_of(costs)->rect;
  g_autoptr(IbCutGrid) grid = ib_cut_grid_new(window);
  for (int y = window.y; y < window.y + window.height; y++)
    for (int x = window.x; x < window.x + window.width; x++) {
      guint own = labels[ib_rect_index(rect, x, y)];
      if (own == IB_NO_PART || own == part)
        continue;
      float saving = ib_label_cost(costs, own, x, y, is_ordered) -
                     ib_label_cost(costs, part, x, y, is_ordered);
      grid->gains[ib_rect_index(window, x, y)] =
          ib_raster_at(colors_of(costs), x, y)->a * saving - INERTIA;
      add_borders(costs, labels, part, x, y, grid);
    }
  g_autoptr(IbMask) taken = ib_grid_cut(grid);
  for (int y = window.y; y < window.y + window.height; y++)
    for (int x = window.x; x < window.x + window.width; x++) {
      guint8 *label = &labels[ib_rect_index(rect, x, y)];
      if (*label != IB_NO_PART && ib_mask_has(taken, ib_rect_index(window, x, y)))
        *label = part;
    }
}

/* An outline that two parts share may be split between them. This gives each sliver to the part
 * whose body is nearest, where a body is what survives a morphological opening. */
static void remove_slivers(const IbRaster *colors, guint8 *labels, guint n_parts) {
  gsize area = ib_rect_area(colors->rect);
  g_autoptr(IbMask) bodies = ib_mask_new(colors->rect), body = ib_mask_new(colors->rect);
  for (guint part = 0; part < n_parts; part++) {
    for (gsize i = 0; i < area; i++)
      body->values[i] = IB_MASK_FULL * (labels[i] == part && colors->colors[i].a > 0.5f);
    ib_mask_erode(body, 1);
    ib_mask_dilate(body, 1);
    ib_mask_add(bodies, body);
  }
  g_autofree guint *nearest = ib_mask_nearest(bodies);
  for (gsize i = 0; i < area; i++)
    if (labels[i] != IB_NO_PART &&
        ib_distance(ib_mask_point(body, i), ib_mask_point(body, nearest[i])) <= SLIVER_REACH)
      labels[i] = labels[nearest[i]];
}

static gboolean is_supported(const IbLabeling *labeling, guint part) {
  float areas[2] = {0}, matched = 0;
  const IbRaster *from = labeling->maps[0]->colors, *to = labeling->maps[1]->colors;
  for (int side = 0; side < 2; side++)
    for (gsize i = 0; i < ib_rect_area(labeling->maps[side]->colors->rect); i++)
      areas[side] += labeling->labels[side][i] == part;
  IbSimilarity motion = ib_labeling_motion(labeling, 0, part);
  for (int y = from->rect.y; y < from->rect.y + from->rect.height; y++)
    for (int x = from->rect.x; x < from->rect.x + from->rect.width; x++) {
      if (labeling->labels[0][ib_rect_index(from->rect, x, y)] != part)
        continue;
      IbPoint there = ib_similarity_apply(motion, ib_point(x + 0.5f, y + 0.5f));
      matched += ib_label_at(labeling, 1, there) == part &&
                 ib_color_max_norm(ib_color_sub(*ib_raster_at(from, x, y),
                                                ib_raster_sample(to, there))) < LIKE_COLOR;
    }
  return matched >= MIN_AREA * ib_rect_area(from->rect) &&
         matched >= MIN_MATCHED * MIN(areas[0], areas[1]);
}

static IbLabeling *label_all(IbEdgeMap *const maps[2], const GArray *parts) {
  IbLabeling *labeling = ib_labeling_new(maps, parts);
  g_autoptr(IbLabelCosts) first = ib_label_costs_new(labeling, 0);
  g_autoptr(IbLabelCosts) second = ib_label_costs_new(labeling, 1);
  labeling->labels[0] = first_labels(first);
  labeling->labels[1] = first_labels(second);
  for (int round = 0; round < ROUNDS; round++) {
    for (int side = 0; side < 2; side++)
      for (guint part = 0; part < parts->len; part++)
        expand(side ? second : first, labeling->labels[side], part, round > 0);
    ib_labeling_order(labeling);
  }
  for (int side = 0; side < 2; side++)
    remove_slivers(maps[side]->colors, labeling->labels[side], parts->len);
  return labeling;
}

IbLabeling *ib_segment_by_motion(IbEdgeMap *const maps[2], GArray *parts) {
  g_autoptr(IbLabeling) labeling = label_all(maps, parts);
  guint n = parts->len;
  for (guint part = n - 1; part > 0; part--)
    if (!is_supported(labeling, part))
      g_array_remove_index(parts, part);
  return parts->len == n ? g_steal_pointer(&labeling) : label_all(maps, parts);
}
