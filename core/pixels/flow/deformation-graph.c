/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/deformation-graph.h"

#include "core/geom/heap.h"
#include "core/geom/sets.h"

/* The grip across a gap of one spacing. It falls with the square of the gap. */
#define AIR_GRIP 0.3f

/* The grip of a pin on the art beside it, and on the next pin of its path. */
#define PIN_GRIP 4
#define PATH_GRIP 16

/* Art within this many times the distance of the nearest is beside a pin too. */
#define AS_NEAR 1.4f

/* Pins that are more spacings apart than this, or part by a greater factor, are on two paths. */
#define PIN_STRIDE 3.5f

/* Spacings, beyond the nearest node, within which nodes carry a point. */
#define BEARING_REACH 1.3f

/* How much more a pin counts than art does in carrying a point. */
#define PIN_BEARING 12

/* Spacings round a node from which its lean is taken. */
#define LEAN_REACH 2

/* Spacings over which the first bulk is taken, and the factor to each next one. */
#define BULK_REACH 4.0f
#define BULK_STEP 2.5f

/* A usual distance between the keys' colours at which trust in them starts to fall. */
#define STRANGE 0.055f

/* How many times as far it is through the air. */
#define LEAP 8

/* Share of the mean paint in a region below which it is a speck. */
#define SPECK 0.3f

/* The mean square slope, in opacities a pixel, of a region that is nearly flat. */
#define FLAT 0.004f

/* Sums over a region's art. */
typedef struct {
  IbPoint place, grain;
  IbColor color;
  float slopes, pixels;
} Sums;

static void add_pixel(const IbProxy *study, guint pixel, Sums *sums) {
  const IbRaster *raster = study->raster;
  IbPoint at = ib_proxy_point(study, pixel);
  int x = raster->rect.x + (int)(pixel % raster->rect.width),
      y = raster->rect.y + (int)(pixel / raster->rect.width);
  IbColor across = ib_color_sub(ib_raster_nearest(raster, x + 1, y),
                                ib_raster_nearest(raster, x - 1, y)),
          down = ib_color_sub(ib_raster_nearest(raster, x, y + 1),
                              ib_raster_nearest(raster, x, y - 1));
  float xx = ib_color_dot(across, across), yy = ib_color_dot(down, down);
  sums->place = ib_step(sums->place, at, raster->colors[pixel].a);
  sums->color = ib_color_add(sums->color, raster->colors[pixel]);
  sums->grain = ib_add(sums->grain, ib_point(xx - yy, 2 * ib_color_dot(across, down)));
  sums->slopes += xx + yy;
  sums->pixels++;
}

static IbPoint lean_at(const IbGraph *net, IbPoint at) {
  const IbProxy *study = net->study;
  float radius = LEAN_REACH * net->spacing, weight = 0;
  IbRect near = ib_rect_intersect(
      study->raster->rect,
      ib_rect_around((IbPoint[]){ib_scale(at, 1 / study->pixel)}, 1, radius / study->pixel));
  IbPoint sum = ib_point(0, 0);
  for (int y = near.y; y < near.y + near.height; y++)
    for (int x = near.x; x < near.x + near.width; x++) {
      IbPoint way = ib_sub(ib_scale(ib_point(x + 0.5f, y + 0.5f), study->pixel), at);
      float share =
          MAX(1 - ib_dot(way, way) / (radius * radius), 0) * ib_raster_at(study->raster, x, y)->a;
      sum = ib_step(sum, way, share);
      weight += share;
    }
  return weight > 0 ? ib_scale(sum, 3 / (weight * radius)) : sum;
}

static void describe_regions(IbGraph *net) {
  const IbProxy *study = net->study;
  g_autofree Sums *sums = g_new0(Sums, net->n_art);
  float paint = 0;
  for (guint i = 0; i < ib_rect_area(study->raster->rect); i++)
    if (net->regions->is_art[i]) {
      add_pixel(study, i, &sums[net->regions->labels[i]]);
      paint += study->raster->colors[i].a;
    }
  net->nodes[0] = (IbGraphNode){.at = ib_proxy_point(study, 0), .mass = 1};
  for (guint i = 0; paint > 0 && i < net->n_art; i++) {
    float flat = 4 * FLAT * study->opacity * study->opacity * sums[i].pixels;
    IbPoint at = ib_scale(sums[i].place, 1 / sums[i].color.a);
    net->nodes[i] = (IbGraphNode){.at = at,
                                  .mass = MIN(sums[i].color.a * net->n_art / (SPECK * paint), 1),
                                  .color = ib_color_scale(sums[i].color, 1 / sums[i].color.a),
                                  .lean = lean_at(net, at),
                                  .grain = ib_scale(sums[i].grain, 1 / (sums[i].slopes + flat))};
  }
}

/* Of two links between the same nodes, the firmer stays. */
static void add_link(IbGraph *net, IbGraphLink link) {
  for (guint i = 0; i < net->around[link.nodes[0]]->len; i++) {
    IbGraphLink *known = (IbGraphLink *)ib_graph_link_of(net, link.nodes[0], i);
    if (ib_graph_link_other(known, link.nodes[0]) == link.nodes[1]) {
      *known = link.grip > known->grip ? link : *known;
      return;
    }
  }
  for (int end = 0; end < 2; end++)
    g_array_append_val(net->around[link.nodes[end]], net->links->len);
  g_array_append_val(net->links, link);
}

static float spacings_to(const IbGraph *net, guint node, IbPoint point) {
  return ib_distance(net->nodes[node].at, point) / net->spacing;
}

static void link_pixels(IbGraph *net, guint a, guint b) {
  const IbRegions *regions = net->regions;
  IbGraphLink link = {{regions->labels[a], regions->labels[b]}, 1, FALSE};
  if (link.nodes[0] == link.nodes[1])
    return;
  if (!regions->is_art[a] || !regions->is_art[b]) {
    float gap = MAX(spacings_to(net, link.nodes[0], net->nodes[link.nodes[1]].at), 1);
    link.grip = AIR_GRIP / (gap * gap);
    link.is_air = TRUE;
  }
  add_link(net, link);
}

static void link_regions(IbGraph *net) {
  IbRect rect = net->study->raster->rect;
  for (int y = 0; y + 1 < rect.height; y++)
    for (int x = 0; x + 1 < rect.width; x++) {
      guint pixel = (guint)y * rect.width + x, below = pixel + rect.width;
      link_pixels(net, pixel, pixel + 1);
      link_pixels(net, pixel, below);
      link_pixels(net, pixel, below + 1);
      link_pixels(net, pixel + 1, below);
    }
}

static void number_marks(IbGraph *net) {
  g_autofree guint *sets = ib_sets_new(net->n_art);
  for (guint i = 0; i < net->links->len; i++)
    if (!ib_graph_link(net, i)->is_air)
      ib_sets_join(sets, ib_graph_link(net, i)->nodes[0], ib_graph_link(net, i)->nodes[1]);
  for (guint i = 0; i < net->n_art; i++) {
    guint first = ib_sets_find(sets, i);
    net->nodes[i].mark = first == i ? net->n_marks++ : net->nodes[first].mark;
  }
}

IbGraphWalk *ib_graph_walks(const IbGraph *net, guint first, guint end, gboolean leaps) {
  IbGraphWalk *walks = g_new0(IbGraphWalk, net->n);
  g_autoptr(GArray) heap = ib_heap_new();
  for (guint i = 0; i < net->n; i++) {
    walks[i] = (IbGraphWalk){i, i >= first && i < end ? 0 : G_MAXFLOAT};
    if (walks[i].length == 0)
      ib_heap_push(heap, 0, i);
  }
  while (heap->len > 0) {
    guint node = ib_heap_pop(heap).value;
    for (guint k = 0; k < net->around[node]->len; k++) {
      const IbGraphLink *link = ib_graph_link_of(net, node, k);
      guint next = ib_graph_link_other(link, node);
      float length = walks[node].length +
                     spacings_to(net, next, net->nodes[node].at) * (link->is_air ? LEAP : 1);
      if (next < net->n_art && (leaps || !link->is_air) && length < walks[next].length) {
        walks[next] = (IbGraphWalk){walks[node].start, length};
        ib_heap_push(heap, length, next);
      }
    }
  }
  return walks;
}

void ib_graph_weigh_bulks(IbGraph *net) {
  for (guint i = 0; i < net->n_art; i++) {
    g_autofree IbGraphWalk *walks = ib_graph_walks(net, i, i + 1, FALSE);
    float reach = BULK_REACH;
    for (int k = 0; k < IB_BULKS; k++) {
      float bulk = 1;
      for (guint j = 0; j < net->n_art; j++)
        bulk += net->nodes[j].mass / glm_pow2(1 + glm_pow2(walks[j].length / reach));
      net->nodes[i].bulks[k] = logf(bulk);
      reach *= BULK_STEP;
    }
  }
}

/* To the nearest art and what is about as near, which is both sides of an outlined limb, and to the
 * pin before it on its path. */
static void link_pin(IbGraph *net, guint pin) {
  const IbGraphNode *node = &net->nodes[pin];
  float nearest = G_MAXFLOAT;
  for (guint i = 0; i < net->n_art; i++)
    nearest = MIN(nearest, spacings_to(net, i, node->at));
  for (guint i = 0; i < net->n_art; i++) {
    float gap = spacings_to(net, i, node->at);
    if (gap <= AS_NEAR * nearest)
      add_link(net, (IbGraphLink){{pin, i}, PIN_GRIP / glm_pow2(MAX(gap, 1)), FALSE});
  }
  if (pin > net->n_art && spacings_to(net, pin - 1, node->at) < PIN_STRIDE &&
      ib_distance(node[-1].goal, node->goal) < PIN_STRIDE * ib_distance(node[-1].at, node->at))
    add_link(net, (IbGraphLink){{pin, pin - 1}, PATH_GRIP, FALSE});
}

IbGraph *ib_graph_new(const IbProxy *study, float spacing, const GArray *pins, int side) {
  IbGraph *net = g_new(IbGraph, 1);
  *net = (IbGraph){.study = study, .regions = ib_regions_new(study, spacing), .spacing = spacing};
  net->n_art = net->regions->count;
  net->n = net->n_art + pins->len;
  net->nodes = g_new0(IbGraphNode, net->n);
  net->links = g_array_new(FALSE, FALSE, sizeof(IbGraphLink));
  net->around = g_new(GArray *, net->n);
  for (guint i = 0; i < net->n; i++)
    net->around[i] = g_array_new(FALSE, FALSE, sizeof(guint));

  describe_regions(net);
  link_regions(net);
  number_marks(net);
  for (guint i = 0; i < pins->len; i++) {
    IbGuide pin = g_array_index(pins, IbGuide, i);
    net->nodes[net->n_art + i] =
        (IbGraphNode){.at = side ? pin.to : pin.from, .goal = side ? pin.from : pin.to};
    link_pin(net, net->n_art + i);
  }
  return net;
}

void ib_graph_free(IbGraph *net) {
  if (!net)
    return;
  for (guint i = 0; i < net->n; i++)
    g_array_unref(net->around[i]);
  g_free(net->around);
  g_array_unref(net->links);
  g_free(net->nodes);
  ib_regions_free(net->regions);
  g_free(net);
}

/* The mean square of how far each colour of one net is from the nearest in the other. */
static float strangeness(const IbGraph *net, const IbGraph *other) {
  float sum = 0;
  for (guint i = 0; i < net->n_art; i++) {
    float least = G_MAXFLOAT;
    for (guint j = 0; j < other->n_art; j++)
      least = MIN(least, ib_color_miss2(net->nodes[i].color, other->nodes[j].color));
    sum += least;
  }
  return sum / net->n_art;
}

float ib_graphs_color_trust(const IbGraph *a, const IbGraph *b) {
  return 1 / sqrtf(1 + MIN(strangeness(a, b), strangeness(b, a)) / (STRANGE * STRANGE));
}

static gboolean bears(const IbBearers *bearers, guint node) {
  for (guint i = 0; i < bearers->n; i++)
    if (bearers->nodes[i] == node)
      return TRUE;
  return FALSE;
}

void ib_graph_bearers(const IbGraph *net, IbPoint point, IbBearers *bearers) {
  bearers->n = 1;
  bearers->nodes[0] = ib_graph_node_at(net, point);
  float nearest = spacings_to(net, bearers->nodes[0], point), total = 0;
  for (guint i = 0; i < bearers->n; i++) {
    guint node = bearers->nodes[i];
    nearest = MIN(nearest, spacings_to(net, node, point));
    for (guint k = 0; k < net->around[node]->len && bearers->n < IB_MOST_BEARERS; k++) {
      const IbGraphLink *link = ib_graph_link_of(net, node, k);
      guint next = ib_graph_link_other(link, node);
      /* Haze that is well clear of the art is shared between the marks round it. */
      if ((!link->is_air || nearest > 1) &&
          spacings_to(net, next, point) < nearest + BEARING_REACH && !bears(bearers, next))
        bearers->nodes[bearers->n++] = next;
    }
  }
  for (guint i = 0; i < bearers->n; i++) {
    float far = spacings_to(net, bearers->nodes[i], point) / (nearest + BEARING_REACH),
          near = MAX(1 - far * far, 0);
    total += bearers->weights[i] = near * near * (bearers->nodes[i] < net->n_art ? 1 : PIN_BEARING);
  }
  for (guint i = 0; i < bearers->n; i++)
    bearers->weights[i] /= total;
}
