/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/flat-art.h"

#include <string.h>

#include "core/geom/quantile.h"
#include "core/rig/silhouette.h"

/* Transparent pixels round the art, so that its edge is never the raster's. */
#define MARGIN 4

/* Lines may leave gaps of twice this share of the figure's size, and still enclose an area. */
#define LINE_GAP 0.012f

/* Pixels below this share of the greatest alpha are too faint to be part of a line. */
#define FAINT 0.2f

/* An outline is at most this share of the figure's size wide, and is looked for at this many
 * points. */
#define WIDEST_INK 0.04f
#define EDGE_SAMPLES 400

/* It goes round this share of the silhouette, and more than is bare. The rest may be solid ink. */
#define OUTLINED 0.25f

/* The colour distances from the ink at which paint is something else. The second is for black
 * lines, which may go round dark clothes, and black is darker than the third number. */
#define INK_TOLERANCE 0.45f
#define FINE_TOLERANCE 0.14f
#define BLACK 0.02f

/* A line that is thinner than this many pixels may be too faint to have the colour of its ink. */
#define THIN_LINE 2.5f

static float size_of(IbRect rect) {
  return MAX(rect.width, rect.height);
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
  art->ink_tolerance = tolerance;
  float widest = art->ink_width = WIDEST_INK * size_of(art->raster->rect) + 2;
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
  art->ink_width = (n > bare && n > OUTLINED * edges->len) || (art->is_line_art && n > 0)
                       ? ib_median(widths, n)
                       : 0;
}

static void find_outline(IbFlatArt *art) {
  g_autoptr(GArray) edges = sample_edge(art->silhouette);
  if (edges->len == 0)
    return;
  art->ink = find_edge_color(art, edges);
  measure_outline(art, edges, INK_TOLERANCE);
  float width = art->ink_width;
  if (shade_of(art->ink) >= BLACK || (width > 0 && (width < THIN_LINE || art->is_line_art)))
    return;
  measure_outline(art, edges, FINE_TOLERANCE);
  if (art->ink_width == 0 && width > 0)
    measure_outline(art, edges, INK_TOLERANCE);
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

IbFlatArt *ib_flat_art_new(const IbTexturedMesh *picture, IbRect painted, const IbBone *bones,
                           guint n, const IbBone *trunk, gboolean is_pixel_art) {
  int gap = (int)(LINE_GAP * size_of(painted)) + 1;
  IbRect rect = ib_rect_grow(painted, MARGIN + gap);
  IbFlatArt *art = g_new(IbFlatArt, 1);
  *art = (IbFlatArt){
      .raster = ib_raster_new(rect), .silhouette = ib_mask_new(rect), .is_pixel_art = is_pixel_art};
  for (int y = painted.y; y < painted.y + painted.height; y++)
    memcpy(ib_raster_at(art->raster, painted.x, y),
           picture->colors + ib_rect_index(picture->rect, painted.x, y),
           painted.width * sizeof(IbColor));
  const IbColor *colors = art->raster->colors;
  gsize area = ib_rect_area(rect);
  float most = 0;
  for (gsize i = 0; i < area; i++)
    most = MAX(most, colors[i].a);
  g_autoptr(IbMask) lines = ib_mask_new(rect);
  guint8 *restrict solid = art->silhouette->values, *restrict faint = lines->values;
  for (gsize i = 0; i < area; i++) {
    solid[i] = colors[i].a > most / 2 ? IB_MASK_FULL : 0;
    faint[i] = colors[i].a > FAINT * most ? IB_MASK_FULL : 0;
  }
  g_autoptr(IbMask) filled = ib_fill_line_art(lines, gap, bones, n, trunk);
  art->is_line_art = filled != NULL;
  if (filled)
    ib_mask_add(art->silhouette, filled);
  art->drawn = ib_mask_copy(art->silhouette);
  art->completed = ib_mask_new(rect);
  art->underneath = ib_mask_new(rect);
  find_outline(art);
  art->lines = find_lines(art);
  IbRegionSource source = {art->raster,      art->silhouette, art->lines,
                           art->is_line_art, is_pixel_art,    art->ink_width > 0};
  art->regions = ib_label_regions(&source, &art->n_regions);
  return art;
}

void ib_flat_art_free(IbFlatArt *art) {
  ib_raster_free(art->raster);
  ib_mask_free(art->silhouette);
  ib_mask_free(art->drawn);
  ib_mask_free(art->completed);
  ib_mask_free(art->underneath);
  ib_mask_free(art->lines);
  g_free(art->regions);
  g_free(art);
}
