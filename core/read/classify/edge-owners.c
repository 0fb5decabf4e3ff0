/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/edge-owners.h"

#include <string.h>

/* A colour distance above this between two neighbouring pixels is an edge. */
#define EDGE_CONTRAST 0.12f

/* The most points of edge that are kept, and the most rows and columns that are searched. */
#define MAX_SAMPLES 256
#define MAX_SCANS 128

/* Pixels by which an edge may miss its place, and half of the widest line that is recognised. */
#define TOLERANCE 1.5f
#define MAX_REACH 24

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

static IbPoint find_nearest(const IbLine *line, IbPoint point) {
  IbPoint nearest = line->points[0];
  for (guint i = 0; i < ib_line_edges(line); i++) {
    IbPoint a = line->points[i], b = ib_line_point(line, i + 1),
            own = ib_segment_nearest(point, a, b);
    nearest = ib_distance2(point, own) < ib_distance2(point, nearest) ? own : nearest;
  }
  return nearest;
}

static gboolean differ(const IbPixels *pixels, IbPoint a, IbPoint b) {
  return ib_color_distance(ib_pixels_color(pixels, (int)floorf(a.x), (int)floorf(a.y)),
                           ib_pixels_color(pixels, (int)floorf(b.x), (int)floorf(b.y))) >
         EDGE_CONTRAST;
}

/* Whether the edge lies on a path whose nearest point is `middle`, or bounds a line that is centred
 * there: that has one colour as far as the edge, and another edge as far the other way. */
static gboolean could_make(const IbPixels *pixels, IbPoint middle, IbPoint edge) {
  float distance = ib_distance(middle, edge);
  if (distance <= TOLERANCE || distance > MAX_REACH)
    return distance <= TOLERANCE;
  IbPoint way = ib_unit(ib_sub(edge, middle));
  return !differ(pixels, middle, ib_step(middle, way, distance - TOLERANCE)) &&
         !differ(pixels, middle, ib_step(middle, way, TOLERANCE - distance)) &&
         differ(pixels, middle, ib_step(middle, way, -distance - TOLERANCE));
}

static void mark_owned(IbEdgeOwners *owners, guint path, const IbCurve *curve,
                       const IbPixels *pixels, const IbPoint *edges) {
  g_autoptr(IbLine) line = ib_curve_flatten(curve, TOLERANCE / 4);
  IbRect bounds = ib_line_bounds(line, MAX_REACH);
  for (gsize s = 0; s < owners->samples; s++) {
    guint8 *owns = &owners->owns[s * owners->paths + path];
    if (!*owns && ib_rect_has(bounds, (int)edges[s].x, (int)edges[s].y))
      *owns = could_make(pixels, find_nearest(line, edges[s]), edges[s]);
  }
}

IbEdgeOwners *ib_edge_owners_new(const IbPixels *pixels, const IbPath *const *paths, guint n) {
  g_autoptr(GArray) edges = find_edges(pixels);
  guint samples = MIN(edges->len, MAX_SAMPLES);
  IbPoint points[MAX_SAMPLES];
  for (guint s = 0; s < samples; s++)
    points[s] = g_array_index(edges, IbPoint, (gsize)s * edges->len / samples);

  IbEdgeOwners *owners = g_new(IbEdgeOwners, 1);
  *owners = (IbEdgeOwners){samples, n, g_malloc0_n(samples, n)};
  for (guint p = 0; p < n; p++)
    for (guint c = 0; paths[p] && c < paths[p]->curves->len; c++)
      mark_owned(owners, p, paths[p]->curves->pdata[c], pixels, points);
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
