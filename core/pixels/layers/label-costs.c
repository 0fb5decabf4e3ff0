/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/label-costs.h"

/* The colour distances up to which a pixel matches, and from which it does not. RESAMPLING of the
 * contrast with its neighbours is added to both. */
#define SAME_COLOR 0.05f
#define OTHER_COLOR 0.2f
#define RESAMPLING 0.25f

/* A pixel that matches costs nothing. These are the costs of one that goes behind a part in front,
 * of one that may have, and of one that is lost with no such cause. */
#define HIDDEN_COST 0.15f
#define DOUBTFUL_COST 0.35f
#define LOST_COST 1.0f

/* The cost of a pixel in a limb whose motion is only a guess, which keeps it from taking the flat
 * colour of matched parts. */
#define UNMATCHED_COST 0.05f

/* The cost of a pixel that lies REACH or more from its part's edges, as a share of the drawing's
 * size. It is less in proportion when nearer. */
#define FAR_COST 0.4f
#define REACH 0.2f

/* The costs of a pixel of border through flat colour and along a sharp edge, and the colour
 * distance of an edge at which it is halfway between them. */
#define FLAT_BORDER 8.0f
#define EDGE_BORDER 0.25f
#define EDGE_CONTRAST 0.015f

static void clear_part(gpointer data) {
  IbPartCosts *part = data;
  g_free(part->distances);
  g_free(part->mismatches);
}

/* The faint rim of the paint is no edge to cut along. */
static float border_cost(IbColor a, IbColor b, float contrast) {
  float alpha = MIN(a.a, b.a), sharpness = alpha * alpha * contrast / EDGE_CONTRAST;
  return alpha > 0 ? ib_mix(EDGE_BORDER, FLAT_BORDER, 1 / (1 + sharpness * sharpness)) : 0;
}

/* Also returns a new array with the greatest colour distance from each pixel to a neighbour. */
static float *measure_borders(const IbRaster *raster, IbCutGrid *borders) {
  const IbColor *colors = raster->colors;
  gsize width = raster->rect.width, area = ib_rect_area(raster->rect);
  float *contrasts = g_new0(float, area);
  for (gsize i = 0; i + width < area; i++)
    for (int down = 0; down < 2 && (i + 1) % width != 0; down++) {
      gsize next = i + (down ? width : 1);
      float contrast = ib_color_max_norm(ib_color_sub(colors[i], colors[next]));
      contrasts[i] = MAX(contrasts[i], contrast);
      contrasts[next] = MAX(contrasts[next], contrast);
      borders->links[down][i] = border_cost(colors[i], colors[next], contrast);
    }
  return contrasts;
}

/* A new mask of the part's edgels, with `reach` pixels of room round them. */
static IbMask *edges_of(const IbEdgeMap *map, const IbRigidPart *part, int side, float reach) {
  IbRect rect = map->colors->rect;
  g_autoptr(IbMask) all = ib_mask_new(rect);
  for (guint i = 0; i < part->pairs->len; i++) {
    IbPoint at = ib_rigid_part_point(part, i, side);
    all->values[ib_rect_index(rect, CLAMP((int)floorf(at.x), rect.x, rect.x + rect.width - 1),
                              CLAMP((int)floorf(at.y), rect.y, rect.y + rect.height - 1))] =
        IB_MASK_FULL;
  }
  return ib_mask_crop(all, ib_rect_intersect(ib_rect_grow(ib_mask_bounds(all), (int)reach),
                                             ib_rect_grow(rect, -1)));
}

static IbPartCosts measure_part(const IbLabeling *labeling, int side, guint part,
                                const float *contrasts) {
  const IbRaster *own = labeling->maps[side]->colors, *other = labeling->maps[!side]->colors;
  float reach = REACH * sqrtf(ib_rect_area(own->rect));
  g_autoptr(IbMask) edges = edges_of(
      labeling->maps[side], &g_array_index(labeling->parts, IbRigidPart, part), side, reach);
  g_autofree guint *nearest = ib_mask_nearest(edges);
  gsize area = ib_rect_area(edges->rect);
  IbPartCosts costs = {edges->rect, g_new(float, area), g_new(float, area)};
  IbSimilarity motion = ib_labeling_motion(labeling, side, part);
  for (gsize i = 0; i < area; i++) {
    IbPoint point = ib_mask_point(edges, i);
    gsize pixel = ib_rect_index_at(own->rect, point);
    IbColor there = ib_raster_sample(other, ib_similarity_apply(motion, point));
    costs.distances[i] = MIN(ib_distance(point, ib_mask_point(edges, nearest[i])) / reach, 1);
    costs.mismatches[i] = ib_ramp(SAME_COLOR, OTHER_COLOR,
                                  ib_color_max_norm(ib_color_sub(own->colors[pixel], there)) -
                                      RESAMPLING * contrasts[pixel]);
  }
  return costs;
}

IbLabelCosts *ib_label_costs_new(const IbLabeling *labeling, int side) {
  const IbRaster *colors = labeling->maps[side]->colors;
  IbLabelCosts *costs = g_new(IbLabelCosts, 1);
  *costs = (IbLabelCosts){labeling, side, ib_cut_grid_new(colors->rect),
                          g_array_new(FALSE, FALSE, sizeof(IbPartCosts))};
  g_array_set_clear_func(costs->parts, clear_part);
  g_autofree float *contrasts = measure_borders(colors, costs->borders);
  for (guint part = 0; part < labeling->parts->len; part++) {
    IbPartCosts measured = measure_part(labeling, side, part, contrasts);
    g_array_append_val(costs->parts, measured);
  }
  return costs;
}

void ib_label_costs_free(IbLabelCosts *costs) {
  ib_cut_grid_free(costs->borders);
  g_array_unref(costs->parts);
  g_free(costs);
}

float ib_label_cost(const IbLabelCosts *costs, guint part, int x, int y, gboolean is_ordered) {
  const IbLabeling *labeling = costs->labeling;
  const IbPartCosts *own = ib_part_costs(costs, part);
  if (!ib_rect_has(own->window, x, y))
    return LOST_COST + FAR_COST;
  gsize i = ib_rect_index(own->window, x, y);
  guint there = ib_label_at(labeling, !costs->side,
                            ib_similarity_apply(ib_labeling_motion(labeling, costs->side, part),
                                                ib_point(x + 0.5f, y + 0.5f)));
  float mismatch = own->mismatches[i], cost;
  if (there == IB_NO_PART || (is_ordered && there == part))
    cost = mismatch * LOST_COST;
  else if (!is_ordered)
    cost = mismatch * DOUBTFUL_COST;
  else if (labeling->ranks[there] > labeling->ranks[part])
    cost = HIDDEN_COST;
  else
    cost = ib_mix(DOUBTFUL_COST, LOST_COST, mismatch);
  return cost + FAR_COST * own->distances[i] +
         UNMATCHED_COST * g_array_index(labeling->parts, IbRigidPart, part).is_unmatched;
}
