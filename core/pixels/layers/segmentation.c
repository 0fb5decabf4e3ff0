/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/segmentation.h"

#include "core/pixels/layers/depth-order.h"
#include "core/pixels/layers/label-costs.h"
#include "core/pixels/layers/unmatched-limbs.h"

/* In each round, every part expands once in each drawing. */
#define ROUNDS 3

/* A pixel changes its part only for more than this gain. */
#define INERTIA 0.01f

/* A region must have this many of its part's edgels. */
#define MIN_EDGELS 6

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

/* A new mask of the part's regions that have enough of its edgels. */
static IbMask *anchored_regions(const IbLabeling *labeling, int side, guint part) {
  IbMask *own = ib_mask_new(labeling->maps[side]->colors->rect);
  gsize area = ib_rect_area(own->rect);
  for (gsize i = 0; i < area; i++)
    own->values[i] = IB_MASK_FULL * (labeling->labels[side][i] == part);
  guint n;
  g_autofree guint *regions = ib_mask_label(own, &n), *edgels = g_new0(guint, n + 1);
  const IbRigidPart *rigid = &g_array_index(labeling->parts, IbRigidPart, part);
  for (guint i = 0; i < rigid->pairs->len; i++) {
    IbPoint at = ib_rigid_part_point(rigid, i, side);
    if (ib_mask_has_point(own, at))
      edgels[regions[ib_rect_index_at(own->rect, at)]]++;
  }
  for (gsize i = 0; i < area; i++)
    own->values[i] *= edgels[regions[i]] >= MIN_EDGELS;
  return own;
}

/* Any motion can explain a scrap of flat colour, so a region that has none of its part's edges goes
 * to the nearest that has. */
static void remove_islands(const IbLabeling *labeling, int side) {
  g_autoptr(IbMask) anchored = ib_mask_new(labeling->maps[side]->colors->rect);
  for (guint part = 0; part < labeling->parts->len; part++) {
    g_autoptr(IbMask) regions = anchored_regions(labeling, side, part);
    ib_mask_add(anchored, regions);
  }
  g_autofree guint *nearest = ib_mask_nearest(anchored);
  guint8 *labels = labeling->labels[side];
  for (gsize i = 0; i < ib_rect_area(anchored->rect); i++)
    labels[i] = labels[i] == IB_NO_PART ? IB_NO_PART : labels[nearest[i]];
}

static float area_of(const IbLabeling *labeling, int side, guint part) {
  gsize area = 0;
  for (gsize i = 0; i < ib_rect_area(labeling->maps[side]->colors->rect); i++)
    area += labeling->labels[side][i] == part;
  return area;
}

static gboolean is_used(const IbLabeling *labeling, guint part) {
  return area_of(labeling, 0, part) + area_of(labeling, 1, part) >=
         MIN_AREA * ib_rect_area(labeling->maps[0]->colors->rect);
}

static gboolean is_supported(const IbLabeling *labeling, guint part) {
  float areas[] = {area_of(labeling, 0, part), area_of(labeling, 1, part)}, matched = 0;
  const IbRaster *from = labeling->maps[0]->colors, *to = labeling->maps[1]->colors;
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
    remove_islands(labeling, side);
  return labeling;
}

/* Returns whether any part was removed. */
static gboolean keep_parts(const IbLabeling *labeling, GArray *parts,
                           gboolean (*is_kept)(const IbLabeling *, guint)) {
  guint n = parts->len;
  for (guint part = n - 1; part > 0; part--)
    if (!is_kept(labeling, part))
      g_array_remove_index(parts, part);
  return parts->len < n;
}

IbLabeling *ib_segment_by_motion(IbEdgeMap *const maps[2], GArray *parts) {
  IbLabeling *labeling = label_all(maps, parts);
  gboolean has_changed = keep_parts(labeling, parts, is_supported);
  has_changed |= ib_add_unmatched_limbs(maps, parts);
  for (; has_changed; has_changed = keep_parts(labeling, parts, is_used)) {
    ib_labeling_free(labeling);
    labeling = label_all(maps, parts);
  }
  return labeling;
}
