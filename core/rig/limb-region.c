/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-region.h"

#include <string.h>

#include "core/geom/min-cut.h"
#include "core/rig/held-things.h"
#include "core/rig/limb-cost.h"

/* The squares of the grid along one radius of the limb. */
#define SQUARES 5

/* Costs are rounded to this fraction of their unit. */
#define PRECISION 1024

#define NO_NODE G_MAXUINT

typedef struct {
  IbPoint sum; /* of the centres of its pixels */
  guint area;
  gsize pixel; /* one of them, in the art */
} Superpixel;

typedef struct {
  const IbFlatArt *art;
  IbRect window;
  int square;          /* the side of the grid's squares, in pixels */
  guint *nodes;        /* for each pixel of the window, its superpixel or NO_NODE */
  GArray *superpixels; /* Superpixel */
} Graph;

static gboolean are_alike(const IbFlatArt *art, gsize a, gsize b) {
  return art->regions[a] == art->regions[b] &&
         (art->regions[a] >= 0 || (art->lines->values[a] & art->lines->values[b]));
}

/* A pixel joins the one on its left or above it, if that is alike and in the same square. */
static void find_superpixels(Graph *graph, const IbLimbShape *shape) {
  const IbFlatArt *art = graph->art;
  IbRect window = graph->window;
  gsize down = art->raster->rect.width;
  guint *node = graph->nodes;
  for (int y = 0; y < window.height; y++) {
    gsize pixel = ib_rect_index(art->raster->rect, window.x, window.y + y);
    for (int x = 0; x < window.width; x++, pixel++, node++) {
      IbPoint point = ib_point(window.x + x + 0.5f, window.y + y + 0.5f);
      *node = NO_NODE;
      if (!ib_mask_has(art->silhouette, pixel) || ib_limb_is_before_start(shape, point))
        continue;
      if (y % graph->square && are_alike(art, pixel, pixel - down))
        *node = *(node - window.width);
      if (*node == NO_NODE && x % graph->square && are_alike(art, pixel, pixel - 1))
        *node = node[-1];
      if (*node == NO_NODE) {
        *node = graph->superpixels->len;
        g_array_append_vals(graph->superpixels, &(Superpixel){.pixel = pixel}, 1);
      }
      Superpixel *own = &g_array_index(graph->superpixels, Superpixel, *node);
      own->sum = ib_add(own->sum, point);
      own->area++;
    }
  }
}

/* Links each pixel to the one that is (dx, dy) from it. */
static void add_links(const Graph *graph, const IbLimbCost *cost, int dx, int dy, IbMinCut *cut) {
  IbRect window = graph->window;
  gsize step = (gsize)dy * window.width + dx;
  for (int y = 0; y + dy < window.height; y++) {
    const guint *node = graph->nodes + (gsize)y * window.width;
    for (int x = 0; x + dx < window.width; x++, node++) {
      if (*node == node[step] || *node == NO_NODE || node[step] == NO_NODE)
        continue;
      IbPoint costs = ib_limb_cost_of_cut(cost, window.x + x, window.y + y, dx, dy);
      ib_min_cut_add_link(cut, node[step], *node, (int)(PRECISION * costs.y),
                          (int)(PRECISION * costs.x));
    }
  }
}

static IbMask *solve(const Graph *graph, const IbLimbCost *cost) {
  g_autoptr(IbMinCut) cut = ib_min_cut_new(graph->superpixels->len);
  for (guint i = 0; i < graph->superpixels->len; i++) {
    const Superpixel *own = &g_array_index(graph->superpixels, Superpixel, i);
    float gain = ib_limb_cost_gain(cost, ib_scale(own->sum, 1.0f / own->area), own->pixel);
    ib_min_cut_add_gain(cut, i, (gint64)floorf(PRECISION * gain * own->area));
  }
  add_links(graph, cost, 1, 0, cut);
  add_links(graph, cost, 0, 1, cut);
  g_autofree gboolean *chosen = ib_min_cut_solve(cut);
  IbMask *limb = ib_mask_new(graph->window);
  for (gsize i = 0, area = ib_rect_area(graph->window); i < area; i++)
    limb->values[i] = graph->nodes[i] != NO_NODE && chosen[graph->nodes[i]] ? IB_MASK_FULL : 0;
  return limb;
}

static int region_of(const Graph *graph, gsize pixel) {
  guint node = graph->nodes[pixel];
  return node == NO_NODE
             ? -1
             : graph->art->regions[g_array_index(graph->superpixels, Superpixel, node).pixel];
}

/* A cut through a region has the steps of the grid. Each pixel beside it goes to the side that has
 * more of the pixels round it. */
static void smooth_steps(const Graph *graph, IbMask *limb) {
  g_autoptr(IbMask) steps = ib_mask_new(graph->window);
  g_autofree gboolean *is_divided = g_new0(gboolean, graph->art->n_regions);
  gsize width = graph->window.width, area = ib_rect_area(graph->window);
  for (gsize i = width; i < area; i++)
    for (int side = 0; side < 2; side++) {
      gsize other = i - (side ? width : 1);
      if (limb->values[i] != limb->values[other] && region_of(graph, i) >= 0 &&
          region_of(graph, i) == region_of(graph, other)) {
        steps->values[i] = IB_MASK_FULL;
        is_divided[region_of(graph, i)] = TRUE;
      }
    }
  IbRect rect = ib_mask_bounds(steps);
  if (ib_rect_is_empty(rect))
    return;
  rect = ib_rect_intersect(ib_rect_grow(rect, 3 * graph->square), graph->window);
  g_autoptr(IbMask) near = ib_mask_crop(steps, rect);
  g_autoptr(IbMask) own = ib_mask_crop(limb, rect);
  g_autoptr(IbMask) rest = ib_mask_crop(graph->art->silhouette, rect);
  ib_mask_dilate(near, graph->square);
  ib_mask_remove(rest, own);
  for (int pass = 0; pass < 2; pass++) {
    ib_mask_blur(own, graph->square);
    ib_mask_blur(rest, graph->square);
  }
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize i = ib_rect_index(rect, x, y), pixel = ib_rect_index(graph->window, x, y);
      if (near->values[i] && region_of(graph, pixel) >= 0 && is_divided[region_of(graph, pixel)])
        limb->values[pixel] = own->values[i] > rest->values[i] ? IB_MASK_FULL : 0;
    }
}

/* The number of steps along lines and soft edges from the regions on one side of the cut to each
 * pixel, up to `most`. */
static guint16 *count_steps(const Graph *graph, const GArray *edges, const IbMask *limb,
                            guint8 side, int most) {
  gsize width = graph->window.width, area = ib_rect_area(graph->window);
  guint16 *steps = g_new(guint16, area);
  for (gsize i = 0; i < area; i++)
    steps[i] = limb->values[i] == side && graph->nodes[i] != NO_NODE ? 0 : G_MAXUINT16;
  for (guint i = 0; i < edges->len; i++)
    steps[g_array_index(edges, gsize, i)] = G_MAXUINT16;
  for (int step = 1; step <= most; step++)
    for (const gsize *i = (gsize *)edges->data; i < (gsize *)edges->data + edges->len; i++) {
      const guint16 *at = steps + *i, *above = at - width, *below = at + width;
      if (*at < step)
        continue;
      /* Steps that go diagonally every other time make an octagon, which is nearly a circle. */
      int least = MIN(MIN(at[-1], at[1]), MIN(*above, *below));
      if (step % 2)
        least = MIN(least, MIN(MIN(above[-1], above[1]), MIN(below[-1], below[1])));
      steps[*i] = least < step ? step : *at;
    }
  return steps;
}

/* A line or a soft edge goes with the nearest region, and the side that is in front has a start of
 * the line's width. A coloured line goes with the colour that it outlines. Paint that is far from
 * any region, such as a texture, stays as it was cut. */
static void share_lines(const Graph *graph, const IbLimbShape *shape, const IbLimbCost *cost,
                        IbMask *limb) {
  gsize width = graph->window.width, area = ib_rect_area(graph->window);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(gsize));
  g_autoptr(IbMask) lines = ib_mask_crop(graph->art->lines, graph->window);
  ib_mask_dilate(lines, 1);
  for (gsize i = width + 1; i + width + 1 < area; i++)
    if (lines->values[i] && graph->nodes[i] != NO_NODE && region_of(graph, i) < 0)
      g_array_append_val(edges, i);
  int line = (int)shape->ink_width + !graph->art->is_pixel_art, most = 2 * line + 1;
  g_autofree guint16 *own = count_steps(graph, edges, limb, IB_MASK_FULL, most),
                     *other = count_steps(graph, edges, limb, 0, most);
  for (const gsize *i = (gsize *)edges->data; i < (gsize *)edges->data + edges->len; i++) {
    if (MIN(own[*i], other[*i]) > most)
      continue;
    float vote = ib_limb_cost_vote(cost, ib_mask_point(limb, *i));
    if (fabsf(vote) > 0.5f && (vote > 0 || other[*i] <= most)) {
      limb->values[*i] = vote > 0 ? IB_MASK_FULL : 0;
      continue;
    }
    gboolean is_front = !ib_limb_is_behind_at(shape, ib_mask_point(limb, *i));
    int front = is_front ? own[*i] : other[*i], back = is_front ? other[*i] : own[*i];
    gboolean is_single = is_front && ib_mask_has(limb, *i) && front + back <= line * 3 / 2 + 1;
    gboolean goes_in_front = is_single || front <= MAX(back, line);
    limb->values[*i] = goes_in_front == is_front ? IB_MASK_FULL : 0;
  }
}

/* A hand that lies on black trousers has no line of its own, and so takes one from them. */
static void take_solid_ink(const IbFlatArt *art, IbMask *limb) {
  g_autoptr(IbMask) fill = ib_mask_new(limb->rect);
  g_autoptr(IbMask) solid = ib_mask_new(limb->rect);
  for (gsize i = 0, area = ib_rect_area(limb->rect); i < area; i++) {
    IbPoint point = ib_mask_point(limb, i);
    if (!ib_mask_has_point(art->silhouette, point))
      continue;
    gboolean is_ink = ib_flat_art_inkiness(art, ib_flat_art_color_at(art, point)) > 0.5f;
    fill->values[i] = !is_ink && ib_flat_art_region_at(art, point) >= 0 ? limb->values[i] : 0;
    solid->values[i] = is_ink ? IB_MASK_FULL : 0;
  }
  g_autoptr(IbMask) near = ib_mask_grown(fill, art->ink_width + 1);
  for (gsize i = 0, area = ib_rect_area(limb->rect); i < area; i++)
    limb->values[i] |= near->values[i] & solid->values[i];
}

IbMask *ib_limb_region(const IbFlatArt *art, const IbLimbShape *shape) {
  g_autoptr(IbLimbCost) cost = ib_limb_cost_new(art, shape);
  IbRect window = ib_limb_cost_window(cost);
  if (ib_rect_is_empty(window))
    return NULL;
  g_autofree guint *nodes = g_new(guint, ib_rect_area(window));
  g_autoptr(GArray) superpixels = g_array_new(FALSE, FALSE, sizeof(Superpixel));
  Graph graph = {art, window, MAX((int)(shape->radius / SQUARES), 1), nodes, superpixels};
  find_superpixels(&graph, shape);
  g_autoptr(IbMask) limb = solve(&graph, cost);
  smooth_steps(&graph, limb);
  if (shape->ink_width > 0)
    share_lines(&graph, shape, cost, limb);
  if (shape->ink_width > 0 && ib_limb_is_over_body(shape))
    take_solid_ink(art, limb);
  return ib_limb_with_held_things(art, shape, limb);
}
