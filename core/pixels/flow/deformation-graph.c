/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/deformation-graph.h"

#include "core/geom/heap.h"
#include "core/geom/sets.h"

/* The stiffness of an edge across a gap of one spacing. It falls with the square of the gap. */
#define GAP_STIFFNESS 0.3f

/* The stiffness of the edges from a pin to the art beside it, and to the next pin on its path. */
#define PIN_STIFFNESS 4
#define PATH_STIFFNESS 16

/* A pin is connected to all art within this multiple of the distance to the nearest. */
#define PIN_NEIGHBORHOOD 1.4f

/* Consecutive pins are on different paths if they are more spacings apart than this, or move apart
 * by a greater factor. */
#define MAX_PIN_STEP 3.5f

/* Nodes influence a point up to this many spacings further away than the nearest node. */
#define INFLUENCE_RADIUS 1.3f

/* The influence of a pin, where that of an art node is 1. */
#define PIN_INFLUENCE 12

/* The radius, in spacings, within which a node's `offset` is measured. */
#define OFFSET_RADIUS 2

/* The first radius of `nearby_mass`, in spacings, and the factor from each radius to the next. */
#define MASS_RADIUS 4.0f
#define MASS_RADIUS_STEP 2.5f

/* The typical distance between the keys' colours at which confidence in colour starts to fall. */
#define COLOR_MISMATCH 0.055f

/* In a geodesic, a gap counts as this many times its length. */
#define GAP_FACTOR 8

/* A region with less than this share of the mean paint is a speck, and has less mass. */
#define SPECK_SHARE 0.3f

/* The mean squared gradient, in opacity per pixel, of a region that is nearly flat. */
#define FLAT_GRADIENT 0.004f

/* Sums over a region's art. */
typedef struct {
  IbPoint position, orientation;
  IbColor color;
  float gradients, pixels;
} Sums;

static void add_pixel(const IbProxy *proxy, guint pixel, Sums *sums) {
  const IbRaster *raster = proxy->raster;
  IbPoint at = ib_proxy_point(proxy, pixel);
  int x = raster->rect.x + (int)(pixel % raster->rect.width),
      y = raster->rect.y + (int)(pixel / raster->rect.width);
  IbColor across = ib_color_sub(ib_raster_nearest(raster, x + 1, y),
                                ib_raster_nearest(raster, x - 1, y)),
          down = ib_color_sub(ib_raster_nearest(raster, x, y + 1),
                              ib_raster_nearest(raster, x, y - 1));
  float xx = ib_color_dot(across, across), yy = ib_color_dot(down, down);
  sums->position = ib_step(sums->position, at, raster->colors[pixel].a);
  sums->color = ib_color_add(sums->color, raster->colors[pixel]);
  sums->orientation = ib_add(sums->orientation, ib_point(xx - yy, 2 * ib_color_dot(across, down)));
  sums->gradients += xx + yy;
  sums->pixels++;
}

static IbPoint centroid_offset_at(const IbGraph *graph, IbPoint at) {
  const IbProxy *proxy = graph->proxy;
  float radius = OFFSET_RADIUS * graph->spacing, weight = 0;
  IbRect near = ib_rect_intersect(proxy->raster->rect,
                                  ib_rect_around((IbPoint[]){ib_scale(at, 1 / proxy->pixel_size)},
                                                 1, radius / proxy->pixel_size));
  IbPoint sum = ib_point(0, 0);
  for (int y = near.y; y < near.y + near.height; y++)
    for (int x = near.x; x < near.x + near.width; x++) {
      IbPoint offset = ib_sub(ib_scale(ib_point(x + 0.5f, y + 0.5f), proxy->pixel_size), at);
      float share = MAX(1 - ib_dot(offset, offset) / (radius * radius), 0) *
                    ib_raster_at(proxy->raster, x, y)->a;
      sum = ib_step(sum, offset, share);
      weight += share;
    }
  return weight > 0 ? ib_scale(sum, 3 / (weight * radius)) : sum;
}

static void describe_regions(IbGraph *graph) {
  const IbProxy *proxy = graph->proxy;
  g_autofree Sums *sums = g_new0(Sums, graph->n_art);
  float paint = 0;
  for (guint i = 0; i < ib_rect_area(proxy->raster->rect); i++)
    if (graph->regions->is_art[i]) {
      add_pixel(proxy, i, &sums[graph->regions->labels[i]]);
      paint += proxy->raster->colors[i].a;
    }
  graph->nodes[0] = (IbGraphNode){.at = ib_proxy_point(proxy, 0), .mass = 1};
  for (guint i = 0; paint > 0 && i < graph->n_art; i++) {
    float flat = 4 * FLAT_GRADIENT * proxy->opacity * proxy->opacity * sums[i].pixels;
    IbPoint at = ib_scale(sums[i].position, 1 / sums[i].color.a);
    graph->nodes[i] =
        (IbGraphNode){.at = at,
                      .mass = MIN(sums[i].color.a * graph->n_art / (SPECK_SHARE * paint), 1),
                      .color = ib_color_scale(sums[i].color, 1 / sums[i].color.a),
                      .offset = centroid_offset_at(graph, at),
                      .orientation = ib_scale(sums[i].orientation, 1 / (sums[i].gradients + flat))};
  }
}

/* If the nodes already have an edge, the stiffer of the two is kept. */
static void add_edge(IbGraph *graph, IbGraphEdge edge) {
  for (guint i = 0; i < graph->incident[edge.nodes[0]]->len; i++) {
    IbGraphEdge *known = (IbGraphEdge *)ib_graph_edge_of(graph, edge.nodes[0], i);
    if (ib_graph_edge_other(known, edge.nodes[0]) == edge.nodes[1]) {
      *known = edge.stiffness > known->stiffness ? edge : *known;
      return;
    }
  }
  for (int end = 0; end < 2; end++)
    g_array_append_val(graph->incident[edge.nodes[end]], graph->edges->len);
  g_array_append_val(graph->edges, edge);
}

static float spacings_to(const IbGraph *graph, guint node, IbPoint point) {
  return ib_distance(graph->nodes[node].at, point) / graph->spacing;
}

static void connect_pixels(IbGraph *graph, guint a, guint b) {
  const IbRegions *regions = graph->regions;
  IbGraphEdge edge = {{regions->labels[a], regions->labels[b]}, 1, FALSE};
  if (edge.nodes[0] == edge.nodes[1])
    return;
  if (!regions->is_art[a] || !regions->is_art[b]) {
    float gap = MAX(spacings_to(graph, edge.nodes[0], graph->nodes[edge.nodes[1]].at), 1);
    edge.stiffness = GAP_STIFFNESS / (gap * gap);
    edge.spans_gap = TRUE;
  }
  add_edge(graph, edge);
}

static void connect_regions(IbGraph *graph) {
  IbRect rect = graph->proxy->raster->rect;
  for (int y = 0; y + 1 < rect.height; y++)
    for (int x = 0; x + 1 < rect.width; x++) {
      guint pixel = (guint)y * rect.width + x, below = pixel + rect.width;
      connect_pixels(graph, pixel, pixel + 1);
      connect_pixels(graph, pixel, below);
      connect_pixels(graph, pixel, below + 1);
      connect_pixels(graph, pixel + 1, below);
    }
}

static void label_components(IbGraph *graph) {
  g_autofree guint *sets = ib_sets_new(graph->n_art);
  for (guint i = 0; i < graph->edges->len; i++)
    if (!ib_graph_edge(graph, i)->spans_gap)
      ib_sets_join(sets, ib_graph_edge(graph, i)->nodes[0], ib_graph_edge(graph, i)->nodes[1]);
  for (guint i = 0; i < graph->n_art; i++) {
    guint first = ib_sets_find(sets, i);
    graph->nodes[i].component = first == i ? graph->n_components++ : graph->nodes[first].component;
  }
}

IbGeodesic *ib_graph_geodesics(const IbGraph *graph, guint first, guint end,
                               gboolean crosses_gaps) {
  IbGeodesic *geodesics = g_new0(IbGeodesic, graph->n);
  g_autoptr(GArray) heap = ib_heap_new();
  for (guint i = 0; i < graph->n; i++) {
    geodesics[i] = (IbGeodesic){i, i >= first && i < end ? 0 : G_MAXFLOAT};
    if (geodesics[i].length == 0)
      ib_heap_push(heap, 0, i);
  }
  while (heap->len > 0) {
    guint node = ib_heap_pop(heap).value;
    for (guint k = 0; k < graph->incident[node]->len; k++) {
      const IbGraphEdge *edge = ib_graph_edge_of(graph, node, k);
      guint next = ib_graph_edge_other(edge, node);
      float length = geodesics[node].length + spacings_to(graph, next, graph->nodes[node].at) *
                                                  (edge->spans_gap ? GAP_FACTOR : 1);
      if (next < graph->n_art && (crosses_gaps || !edge->spans_gap) &&
          length < geodesics[next].length) {
        geodesics[next] = (IbGeodesic){geodesics[node].start, length};
        ib_heap_push(heap, length, next);
      }
    }
  }
  return geodesics;
}

void ib_graph_measure_nearby_mass(IbGraph *graph) {
  for (guint i = 0; i < graph->n_art; i++) {
    g_autofree IbGeodesic *geodesics = ib_graph_geodesics(graph, i, i + 1, FALSE);
    float radius = MASS_RADIUS;
    for (int k = 0; k < IB_MASS_SCALES; k++) {
      float mass = 1;
      for (guint j = 0; j < graph->n_art; j++)
        mass += graph->nodes[j].mass / glm_pow2(1 + glm_pow2(geodesics[j].length / radius));
      graph->nodes[i].nearby_mass[k] = logf(mass);
      radius *= MASS_RADIUS_STEP;
    }
  }
}

/* Connects a pin to the previous pin on its path, and to the nearest art. Art that is about as near
 * is included, so that a pin holds both sides of an outlined limb. */
static void connect_pin(IbGraph *graph, guint pin) {
  const IbGraphNode *node = &graph->nodes[pin];
  float nearest = G_MAXFLOAT;
  for (guint i = 0; i < graph->n_art; i++)
    nearest = MIN(nearest, spacings_to(graph, i, node->at));
  for (guint i = 0; i < graph->n_art; i++) {
    float gap = spacings_to(graph, i, node->at);
    if (gap <= PIN_NEIGHBORHOOD * nearest)
      add_edge(graph, (IbGraphEdge){{pin, i}, PIN_STIFFNESS / glm_pow2(MAX(gap, 1)), FALSE});
  }
  if (pin > graph->n_art && spacings_to(graph, pin - 1, node->at) < MAX_PIN_STEP &&
      ib_distance(node[-1].goal, node->goal) < MAX_PIN_STEP * ib_distance(node[-1].at, node->at))
    add_edge(graph, (IbGraphEdge){{pin, pin - 1}, PATH_STIFFNESS, FALSE});
}

IbGraph *ib_graph_new(const IbProxy *proxy, float spacing, const GArray *pins, int side) {
  IbGraph *graph = g_new(IbGraph, 1);
  *graph = (IbGraph){.proxy = proxy, .regions = ib_regions_new(proxy, spacing), .spacing = spacing};
  graph->n_art = graph->regions->count;
  graph->n = graph->n_art + pins->len;
  graph->nodes = g_new0(IbGraphNode, graph->n);
  graph->edges = g_array_new(FALSE, FALSE, sizeof(IbGraphEdge));
  graph->incident = g_new(GArray *, graph->n);
  for (guint i = 0; i < graph->n; i++)
    graph->incident[i] = g_array_new(FALSE, FALSE, sizeof(guint));

  describe_regions(graph);
  connect_regions(graph);
  label_components(graph);
  for (guint i = 0; i < pins->len; i++) {
    IbGuide pin = g_array_index(pins, IbGuide, i);
    graph->nodes[graph->n_art + i] =
        (IbGraphNode){.at = side ? pin.to : pin.from, .goal = side ? pin.from : pin.to};
    connect_pin(graph, graph->n_art + i);
  }
  return graph;
}

void ib_graph_free(IbGraph *graph) {
  if (!graph)
    return;
  for (guint i = 0; i < graph->n; i++)
    g_array_unref(graph->incident[i]);
  g_free(graph->incident);
  g_array_unref(graph->edges);
  g_free(graph->nodes);
  ib_regions_free(graph->regions);
  g_free(graph);
}

/* The mean squared distance from each colour of one graph to the nearest colour of the other. */
static float color_mismatch(const IbGraph *graph, const IbGraph *other) {
  float sum = 0;
  for (guint i = 0; i < graph->n_art; i++) {
    float least = G_MAXFLOAT;
    for (guint j = 0; j < other->n_art; j++)
      least = MIN(least, ib_color_miss2(graph->nodes[i].color, other->nodes[j].color));
    sum += least;
  }
  return sum / graph->n_art;
}

float ib_graphs_color_confidence(const IbGraph *a, const IbGraph *b) {
  return 1 / sqrtf(1 + MIN(color_mismatch(a, b), color_mismatch(b, a)) /
                           (COLOR_MISMATCH * COLOR_MISMATCH));
}

float ib_graph_color_spread(const IbGraph *graph) {
  IbColor mean = {0};
  for (guint i = 0; i < graph->n_art; i++)
    mean = ib_color_mix(mean, graph->nodes[i].color, 1.0f / (i + 1));
  float sum = 0;
  for (guint i = 0; i < graph->n_art; i++)
    sum += ib_color_miss2(graph->nodes[i].color, mean);
  return sqrtf(sum / graph->n_art);
}

static gboolean has_influence(const IbInfluences *influences, guint node) {
  for (guint i = 0; i < influences->n; i++)
    if (influences->nodes[i] == node)
      return TRUE;
  return FALSE;
}

void ib_graph_influences(const IbGraph *graph, IbPoint point, IbInfluences *influences) {
  influences->n = 1;
  influences->nodes[0] = ib_graph_node_at(graph, point);
  float nearest = spacings_to(graph, influences->nodes[0], point), total = 0;
  for (guint i = 0; i < influences->n; i++) {
    guint node = influences->nodes[i];
    nearest = MIN(nearest, spacings_to(graph, node, point));
    for (guint k = 0; k < graph->incident[node]->len && influences->n < IB_MAX_INFLUENCES; k++) {
      const IbGraphEdge *edge = ib_graph_edge_of(graph, node, k);
      guint next = ib_graph_edge_other(edge, node);
      /* Faint paint that is well clear of the art is shared between the components round it. */
      if ((!edge->spans_gap || nearest > 1) &&
          spacings_to(graph, next, point) < nearest + INFLUENCE_RADIUS &&
          !has_influence(influences, next))
        influences->nodes[influences->n++] = next;
    }
  }
  for (guint i = 0; i < influences->n; i++) {
    float distance = spacings_to(graph, influences->nodes[i], point) / (nearest + INFLUENCE_RADIUS),
          near = MAX(1 - distance * distance, 0);
    total += influences->weights[i] =
        near * near * (influences->nodes[i] < graph->n_art ? 1 : PIN_INFLUENCE);
  }
  for (guint i = 0; i < influences->n; i++)
    influences->weights[i] /= total;
}
