/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/edge-owners.h"

#include <string.h>

/* A colour distance above this between two neighbouring pixels is an edge. */
#define EDGE_CONTRAST 0.12f

/* The most points of edge that are kept, and the most rows and columns that are searched. */
#define MAX_SAMPLES 256
#define MAX_SCANS 128

/* A path also owns an edge if it is within this many pixels of being the nearest. */
#define AS_NEAR 1.5f

struct IbEdgeOwners {
  guint samples, paths;
  guint8 *owns; /* for each sample, a flag for each path */
};

/* `line` is one pixel high or wide. */
static void add_edges_along(const IbPixels *pixels, IbRect line, GArray *edges) {
  g_autofree IbColor *colors = ib_pixels_colors(pixels, line);
  for (gsize i = 1; i < ib_rect_area(line); i++)
    if (ib_color_distance(colors[i - 1], colors[i]) > EDGE_CONTRAST) {
      IbPoint edge = line.height == 1 ? ib_point(line.x + (int)i, line.y + 0.5f)
                                      : ib_point(line.x + 0.5f, line.y + (int)i);
      g_array_append_val(edges, edge);
    }
}

static GArray *find_edges(const IbPixels *pixels) {
  GArray *edges = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  IbRect rect = ib_rect_grow(pixels->rect, 1);
  int step = MAX(rect.width, rect.height) / MAX_SCANS + 1;
  for (int y = rect.y; y < rect.y + rect.height; y += step)
    add_edges_along(pixels, (IbRect){rect.x, y, rect.width, 1}, edges);
  for (int x = rect.x; x < rect.x + rect.width; x += step)
    add_edges_along(pixels, (IbRect){x, rect.y, 1, rect.height}, edges);
  return edges;
}

/* Lowers each of the `n` distances to that from its point to the curve. A point whose `nearest`
 * path so far is too near for the curve to own it is skipped. */
static void measure_curve(const IbCurve *curve, const IbPoint *points, const float *nearest,
                          guint n, float *distances) {
  g_autoptr(IbLine) line = ib_curve_flatten(curve, AS_NEAR / 4);
  IbRect bounds = ib_line_bounds(line, 1);
  for (guint s = 0; s < n; s++) {
    if (ib_rect_gap(bounds, ib_rect_around(points + s, 1, 1)) > nearest[s] + AS_NEAR)
      continue;
    for (guint i = 0; i < ib_line_edges(line); i++) {
      float distance = ib_segment_distance(points[s], line->points[i], ib_line_point(line, i + 1));
      distances[s] = MIN(distances[s], distance);
    }
  }
}

IbEdgeOwners *ib_edge_owners_new(const IbPixels *pixels, const IbPath *const *paths, guint n) {
  g_autoptr(GArray) edges = find_edges(pixels);
  guint samples = MIN(edges->len, MAX_SAMPLES);
  IbPoint points[MAX_SAMPLES];
  float nearest[MAX_SAMPLES];
  for (guint s = 0; s < samples; s++) {
    points[s] = g_array_index(edges, IbPoint, (gsize)s * edges->len / samples);
    nearest[s] = INFINITY;
  }
  g_autofree float *distances = g_new(float, (gsize)n *MAX_SAMPLES);
  for (guint p = 0; p < n; p++) {
    float *own = distances + (gsize)p * MAX_SAMPLES;
    for (guint s = 0; s < samples; s++)
      own[s] = INFINITY;
    for (guint c = 0; paths[p] && c < paths[p]->curves->len; c++)
      measure_curve(paths[p]->curves->pdata[c], points, nearest, samples, own);
    for (guint s = 0; s < samples; s++)
      nearest[s] = MIN(nearest[s], own[s]);
  }

  IbEdgeOwners *owners = g_new(IbEdgeOwners, 1);
  *owners = (IbEdgeOwners){samples, n, g_malloc_n(samples, n)};
  for (gsize s = 0; s < samples; s++)
    for (gsize p = 0; p < n; p++)
      owners->owns[s * n + p] = distances[p * MAX_SAMPLES + s] < nearest[s] + AS_NEAR;
  return owners;
}

void ib_edge_owners_free(IbEdgeOwners *owners) {
  g_free(owners->owns);
  g_free(owners);
}

double ib_edge_owners_share(const IbEdgeOwners *owners, guint start, guint end) {
  guint owned = 0;
  for (gsize s = 0; s < owners->samples; s++)
    owned += memchr(owners->owns + s * owners->paths + start, TRUE, end - start) != NULL;
  return (double)owned / MAX(owners->samples, 1);
}
