/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/outline.h"

#include "core/geom/quantile.h"

/* Paint with less alpha than this has no reliable colour. */
#define FAINT 0.2f

/* An outline is at most this share of the figure's size wide, and is looked for at this many
 * points. */
#define WIDEST_INK 0.04f
#define EDGE_SAMPLES 400

/* It goes round this share of the silhouette, and more than is bare. If it is darker than the
 * second number, the rest may be solid ink. If not, it needs the third share, as a cape or a mane
 * shows as a band round some of a figure. */
#define OUTLINED 0.25f
#define DARK 0.1f
#define OUTLINED_IF_PALE 0.6f

/* The colour distances from the ink at which paint is something else. The second is for black
 * lines, which may go round dark clothes, and black is darker than the third number. */
#define INK_TOLERANCE 0.45f
#define FINE_TOLERANCE 0.14f
#define BLACK 0.02f

/* A line that is thinner than this many pixels may be too faint to have the colour of its ink. */
#define THIN_LINE 2.5f

/* A band of coloured ink is flat to within this colour distance, and differs from its fill by the
 * second. Inks within that of each other are one. */
#define FLAT_BAND 0.04f
#define DISTINCT 0.06f

/* Colours have inks of their own if such bands go round this share of the silhouette, and no one
 * ink has the second share of them. An ink is seen at least the third number of times. */
#define BANDED 0.4f
#define ONE_INK 0.9f
#define LEAST_SIGHTINGS 3

static float widest_ink(const IbFlatArt *art) {
  return WIDEST_INK * MAX(art->raster->rect.width, art->raster->rect.height) + 2;
}

/* A point on the silhouette's edge, and the direction into it. */
typedef struct {
  IbPoint point, inward;
} Edge;

static IbPoint inward_at(const IbMask *silhouette, IbPoint point) {
  IbPoint sum = ib_point(0, 0);
  for (int i = 0; i < 16; i++) {
    IbPoint way = ib_polar(1, i * G_PI / 8);
    sum = ib_step(sum, way, ib_mask_has_point(silhouette, ib_step(point, way, 3)) ? 1 : -1);
  }
  return ib_unit(sum);
}

static GArray *sample_edge(const IbMask *silhouette) {
  g_autoptr(GArray) border = g_array_new(FALSE, FALSE, sizeof(gsize));
  gsize width = silhouette->rect.width, area = ib_rect_area(silhouette->rect);
  for (gsize i = width; i + width < area; i++)
    if (ib_mask_has(silhouette, i) &&
        !(ib_mask_has(silhouette, i - 1) && ib_mask_has(silhouette, i + 1) &&
          ib_mask_has(silhouette, i - width) && ib_mask_has(silhouette, i + width)))
      g_array_append_val(border, i);
  GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
  for (guint i = 0; i < border->len; i += border->len / EDGE_SAMPLES + 1) {
    IbPoint point = ib_mask_point(silhouette, g_array_index(border, gsize, i));
    g_array_append_vals(edges, &(Edge){point, inward_at(silhouette, point)}, 1);
  }
  return edges;
}

/* Paint is made opaque, as the outer half of a thin outline is not. A bare line stays as faint as
 * it is. */
static IbColor color_inside(const IbFlatArt *art, const Edge *edge, float depth) {
  IbPoint point = ib_step(edge->point, edge->inward, depth);
  IbColor color = ib_raster_nearest(art->raster, (int)floorf(point.x), (int)floorf(point.y));
  return art->is_line_art || color.a < FAINT ? color : ib_color_scale(color, 1 / color.a);
}

static float shade_of(IbColor color) {
  return ib_color_luminance(color) + 1 - color.a;
}

/* The colour at the edge that is darker than three quarters of the others there. */
static IbColor find_edge_color(const IbFlatArt *art, const GArray *edges) {
  g_autofree IbColor *colors = g_new(IbColor, edges->len);
  g_autofree float *shades = g_new(float, edges->len);
  for (guint i = 0; i < edges->len; i++) {
    IbColor outer = color_inside(art, &g_array_index(edges, Edge, i), 0),
            inner = color_inside(art, &g_array_index(edges, Edge, i), 1);
    colors[i] = shade_of(outer) < shade_of(inner) ? outer : inner;
    shades[i] = shade_of(colors[i]);
  }
  g_autofree float *sorted = g_memdup2(shades, edges->len * sizeof *shades);
  float dark = ib_quantile(sorted, edges->len, 0.25f);
  guint best = 0;
  for (guint i = 1; i < edges->len; i++)
    best = fabsf(shades[i] - dark) < fabsf(shades[best] - dark) ? i : best;
  return colors[best];
}

/* An outline is a band of one colour along the edge, with other colours inside it. */
static void measure_outline(IbFlatArt *art, const GArray *edges, float tolerance) {
  art->inks->tolerance = tolerance;
  float widest = art->ink_width = widest_ink(art);
  g_autofree float *widths = g_new(float, edges->len);
  guint n = 0, bare = 0;
  for (const Edge *edge = (Edge *)edges->data; edge < (Edge *)edges->data + edges->len; edge++) {
    int depth = 1;
    while (depth < widest && ib_flat_art_inkiness(art, color_inside(art, edge, depth)) > 0.5f)
      depth++;
    gboolean has_ink = depth > 1 || ib_flat_art_inkiness(art, color_inside(art, edge, 0)) > 0.5f;
    bare += !has_ink;
    if (has_ink && depth < widest &&
        ib_mask_has_point(art->silhouette, ib_step(edge->point, edge->inward, depth + 2)))
      widths[n++] = MAX(depth - 1 + ib_flat_art_inkiness(art, color_inside(art, edge, 0)), 1);
  }
  float least = shade_of(art->inks->color) < DARK ? OUTLINED : OUTLINED_IF_PALE;
  art->ink_width = (n > bare && n > least * edges->len) || (art->is_line_art && n > 0)
                       ? ib_median(widths, n)
                       : 0;
}

static void find_one_ink(IbFlatArt *art, const GArray *edges) {
  art->n_inks = 1;
  art->inks->color = find_edge_color(art, edges);
  measure_outline(art, edges, INK_TOLERANCE);
  float width = art->ink_width;
  if (shade_of(art->inks->color) >= BLACK || (width > 0 && (width < THIN_LINE || art->is_line_art)))
    return;
  measure_outline(art, edges, FINE_TOLERANCE);
  if (art->ink_width == 0 && width > 0)
    measure_outline(art, edges, INK_TOLERANCE);
}

/* An ink, and how often it was seen. */
typedef struct {
  IbInk ink;
  guint sightings;
} Band;

/* The width of the flat band at an edge, if a lighter fill lies inside it; or else 0. */
static float measure_band(const IbFlatArt *art, const Edge *edge, IbInk *ink) {
  IbColor color = color_inside(art, edge, 1);
  int depth = 2;
  while (depth < widest_ink(art) &&
         ib_color_distance(color_inside(art, edge, depth), color) < FLAT_BAND)
    depth++;
  IbColor fill = color_inside(art, edge, depth + 1.5f);
  *ink = (IbInk){color, ib_color_distance(color, fill), fill};
  gboolean is_band = depth < widest_ink(art) && fill.a > FAINT && ink->tolerance > DISTINCT &&
                     shade_of(color) < shade_of(fill) &&
                     ib_color_distance(color_inside(art, edge, 0), color) < DISTINCT &&
                     ib_color_distance(color_inside(art, edge, depth + 3), fill) < FLAT_BAND;
  return is_band ? depth : 0;
}

static void add_sighting(GArray *bands, IbInk ink) {
  for (Band *band = (Band *)bands->data; band < (Band *)bands->data + bands->len; band++)
    if (ib_color_distance(band->ink.color, ink.color) < DISTINCT &&
        ib_color_distance(band->ink.fill, ink.fill) < DISTINCT) {
      band->sightings++;
      return;
    }
  g_array_append_vals(bands, &(Band){ink, 1}, 1);
}

static int most_seen_first(gconstpointer a, gconstpointer b) {
  return (int)((const Band *)b)->sightings - (int)((const Band *)a)->sightings;
}

/* The greatest number of sightings that one ink has, with any fill. */
static guint count_commonest(const GArray *list) {
  const Band *bands = (Band *)list->data;
  guint most = 0;
  for (guint i = 0; i < list->len; i++) {
    guint sum = 0;
    for (guint k = 0; k < list->len; k++)
      if (ib_color_distance(bands[i].ink.color, bands[k].ink.color) < FINE_TOLERANCE)
        sum += bands[k].sightings;
    most = MAX(most, sum);
  }
  return most;
}

/* Returns whether the colours have inks of their own. */
static gboolean find_colored_inks(IbFlatArt *art, const GArray *edges) {
  g_autoptr(GArray) bands = g_array_new(FALSE, FALSE, sizeof(Band));
  g_autofree float *widths = g_new(float, edges->len);
  guint n = 0;
  for (guint i = 0; !art->is_line_art && i < edges->len; i++) {
    IbInk ink;
    widths[n] = measure_band(art, &g_array_index(edges, Edge, i), &ink);
    if (widths[n] > 0) {
      add_sighting(bands, ink);
      n++;
    }
  }
  if (n <= BANDED * edges->len || count_commonest(bands) > ONE_INK * n)
    return FALSE;
  g_array_sort(bands, most_seen_first);
  for (guint i = 0; i < MIN(bands->len, IB_MOST_INKS); i++)
    if (g_array_index(bands, Band, i).sightings >= LEAST_SIGHTINGS)
      art->inks[art->n_inks++] = g_array_index(bands, Band, i).ink;
  art->ink_width = ib_median(widths, n);
  return art->n_inks > 1;
}

static IbMask *find_lines(const IbFlatArt *art) {
  IbMask *lines = ib_mask_new(art->raster->rect);
  if (art->ink_width == 0)
    return lines;
  const IbColor *colors = art->raster->colors;
  for (gsize i = 1, area = ib_rect_area(lines->rect); i < area; i++) {
    if (!ib_mask_has(art->silhouette, i))
      continue;
    /* Most pixels have the colour of the one before, and so its answer. */
    if (ib_mask_has(art->silhouette, i - 1) && ib_color_miss2(colors[i], colors[i - 1]) == 0)
      lines->values[i] = lines->values[i - 1];
    else if (ib_flat_art_inkiness(art, colors[i]) > 0.5f)
      lines->values[i] = IB_MASK_FULL;
  }
  g_autoptr(IbMask) solid = ib_mask_copy(lines);
  ib_mask_erode(solid, (int)art->ink_width + 1);
  ib_mask_dilate(solid, (int)art->ink_width + 1);
  ib_mask_remove(lines, solid);
  return lines;
}

void ib_find_outline(IbFlatArt *art) {
  g_autoptr(GArray) edges = sample_edge(art->silhouette);
  if (edges->len > 0 && !find_colored_inks(art, edges))
    find_one_ink(art, edges);
  art->lines = find_lines(art);
}
