/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/flat-art.h"

#include <string.h>

#include "core/geom/quantile.h"
#include "core/pixels/layers/segments.h"
#include "core/rig/skeleton.h"

/* Transparent pixels round the art, so that its edge is never the raster's. */
#define MARGIN 4

/* Lines may leave gaps of twice this share of the figure's size, and still enclose an area. */
#define LINE_GAP 0.012f

/* Pixels below this share of the greatest alpha are too faint to be part of a line. */
#define FAINT 0.2f

/* In line art, this share of the bones lies in empty areas that its lines enclose. */
#define ENCLOSED 0.4f
#define BONE_SAMPLES 8

/* A gap is nearer to a limb than this share of its distance from the trunk, and is longer than the
 * second share of the bone there. */
#define BESIDE_LIMB 0.7f
#define GAP_LENGTH 0.4f

/* An outline is at most this share of the figure's size wide, and is looked for at this many
 * points. */
#define WIDEST_INK 0.04f
#define EDGE_SAMPLES 400

/* It goes round this share of the silhouette. */
#define OUTLINED 0.5f

/* The colour distances from the ink at which paint is something else. The second is tried for black
 * lines round dark clothes, and black is darker than the third number. */
#define INK_TOLERANCE 0.45f
#define FINE_TOLERANCE 0.14f
#define BLACK 0.02f

/* A pixel is mixed if it is this colour distance from the pixels on both sides of it. */
#define MIXED 0.04f

static float size_of(IbRect rect) {
  return MAX(rect.width, rect.height);
}

static float share_of_bones(const IbMask *mask, const IbBone *bones, guint n) {
  guint inside = 0;
  for (guint i = 0; i < n * BONE_SAMPLES; i++)
    inside += ib_mask_has_point(mask, ib_bones_sample(bones, i, BONE_SAMPLES));
  return (float)inside / (n * BONE_SAMPLES);
}

float ib_flat_art_share_of_bones(const IbFlatArt *art, const IbBone *bones, guint n) {
  return share_of_bones(art->silhouette, bones, n);
}

/* An area that lines enclose. */
typedef struct {
  IbRect bounds;
  gboolean has_bone, is_wide, is_gap;
} Area;

/* An area with no bone in it is the gap between two legs or under an arm if it is narrow, or if it
 * is long and lies beside a limb and away from the trunk. */
static gboolean is_gap(const Area *area, const IbBone *bones, guint n, const IbBone *trunk) {
  IbPoint centre = ib_rect_centre(area->bounds);
  float reach = BESIDE_LIMB * ib_segment_distance(centre, trunk->head, trunk->tail);
  for (const IbBone *bone = bones; !area->has_bone && bone < bones + n; bone++)
    if (ib_segment_distance(centre, bone->head, bone->tail) < reach &&
        size_of(area->bounds) > GAP_LENGTH * ib_bone_length(bone))
      return TRUE;
  return !area->has_bone && !area->is_wide;
}

static void remove_gaps(IbMask *filled, const IbMask *paint, int narrow, const IbBone *bones,
                        guint n, const IbBone *trunk) {
  /* The lines are thickened, so that no area leaks through a faint or a slanting one. */
  g_autoptr(IbMask) lines = ib_mask_copy(paint);
  ib_mask_dilate(lines, 1);
  g_autoptr(IbMask) empty = ib_mask_copy(filled);
  ib_mask_remove(empty, lines);
  IbRect rect = filled->rect;
  guint count;
  g_autofree guint *labels = ib_mask_label(empty, &count);
  g_autofree Area *areas = g_new0(Area, count + 1);
  g_autoptr(IbMask) wide = ib_mask_copy(empty);
  ib_mask_erode(wide, narrow);
  for (gsize i = 0; i < ib_rect_area(rect); i++) {
    if (!labels[i])
      continue;
    Area *area = &areas[labels[i]];
    area->bounds = ib_rect_union(area->bounds, (IbRect){rect.x + (int)(i % rect.width),
                                                        rect.y + (int)(i / rect.width), 1, 1});
    area->is_wide |= ib_mask_has(wide, i);
  }
  for (guint i = 0; i < n * BONE_SAMPLES; i++) {
    IbPoint point = ib_bones_sample(bones, i, BONE_SAMPLES);
    if (ib_mask_has_point(empty, point))
      areas[labels[ib_rect_index(rect, (int)floorf(point.x), (int)floorf(point.y))]].has_bone =
          TRUE;
  }
  for (guint i = 1; i <= count; i++)
    areas[i].is_gap = is_gap(&areas[i], bones, n, trunk);
  for (gsize i = 0; i < ib_rect_area(rect); i++)
    empty->values[i] = labels[i] && areas[labels[i]].is_gap ? IB_MASK_FULL : 0;
  ib_mask_dilate(empty, 1);
  ib_mask_remove(filled, empty);
}

/* If the bones lie between the `lines` and not on them, adds what those enclose to the silhouette.
 */
static void fill_line_art(IbFlatArt *art, const IbMask *lines, int gap, const IbBone *bones,
                          guint n, const IbBone *trunk) {
  float on_paint = share_of_bones(lines, bones, n);
  if (on_paint >= 1 - ENCLOSED)
    return;
  g_autoptr(IbMask) filled = ib_mask_copy(lines);
  ib_mask_close_and_fill(filled, gap);
  art->is_line_art = on_paint < (1 - ENCLOSED) * share_of_bones(filled, bones, n);
  if (!art->is_line_art)
    return;
  remove_gaps(filled, lines, gap / 2, bones, n, trunk);
  ib_mask_add(art->silhouette, lines);
  ib_mask_add(art->silhouette, filled);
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
  guint n = 0;
  for (const Edge *edge = (Edge *)edges->data; edge < (Edge *)edges->data + edges->len; edge++) {
    int depth = 1;
    while (depth < widest && ib_flat_art_inkiness(art, color_inside(art, edge, depth)) > 0.5f)
      depth++;
    gboolean has_ink = depth > 1 || ib_flat_art_inkiness(art, color_inside(art, edge, 0)) > 0.5f;
    if (has_ink && depth < widest &&
        ib_mask_has_point(art->silhouette, ib_step(edge->point, edge->inward, depth + 2)))
      widths[n++] = MAX(depth - 1 + ib_flat_art_inkiness(art, color_inside(art, edge, 0)), 1);
  }
  art->ink_width =
      n > OUTLINED * edges->len || (art->is_line_art && n > 0) ? ib_median(widths, n) : 0;
}

static void find_outline(IbFlatArt *art) {
  g_autoptr(GArray) edges = sample_edge(art->silhouette);
  if (edges->len == 0)
    return;
  art->ink = find_edge_color(art, edges);
  measure_outline(art, edges, INK_TOLERANCE);
  if (art->ink_width == 0 && shade_of(art->ink) < BLACK)
    measure_outline(art, edges, FINE_TOLERANCE);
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

static gboolean differ(IbColor a, IbColor b) {
  return ib_color_miss2(a, b) > 0 && ib_color_distance(a, b) > MIXED;
}

/* Returns the paint that may be in a region. Line art is filled with white. The mixed pixels of a
 * soft edge are left out, as they change so slowly along it that they would join its two sides. */
static IbPixels *find_fill(const IbFlatArt *art) {
  IbRect rect = art->raster->rect;
  IbPixels *fill = ib_pixels_new(rect, babl_format("RaGaBaA float"));
  IbColor *colors = (IbColor *)fill->data;
  for (gsize width = rect.width, i = width; i + width < ib_rect_area(rect); i++) {
    if (!ib_mask_has(art->silhouette, i) || ib_mask_has(art->lines, i))
      continue;
    const IbColor *at = art->raster->colors + i;
    gboolean is_mixed = (differ(*at, at[-1]) && differ(*at, at[1])) ||
                        (differ(*at, *(at - width)) && differ(*at, at[width]));
    if (!is_mixed || art->is_pixel_art)
      colors[i] = art->is_line_art ? ib_color_over(*at, (IbColor){1, 1, 1, 1}) : *at;
  }
  return fill;
}

static void find_regions(IbFlatArt *art) {
  g_autoptr(IbPixels) fill = find_fill(art);
  g_autoptr(IbSegmentation) segments = ib_segmentation_new(fill);
  IbRect rect = art->raster->rect;
  art->n_regions = segments->segments->len;
  art->regions = g_new(int, ib_rect_area(rect));
  for (int y = rect.y; y < rect.y + rect.height; y++)
    memcpy(art->regions + ib_rect_index(rect, rect.x, y),
           segments->labels + ib_rect_index(segments->colors->rect, rect.x, y),
           rect.width * sizeof(int));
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
  fill_line_art(art, lines, gap, bones, n, trunk);
  art->drawn = ib_mask_copy(art->silhouette);
  find_outline(art);
  art->lines = find_lines(art);
  find_regions(art);
  return art;
}

void ib_flat_art_free(IbFlatArt *art) {
  ib_raster_free(art->raster);
  ib_mask_free(art->silhouette);
  ib_mask_free(art->drawn);
  ib_mask_free(art->lines);
  g_free(art->regions);
  g_free(art);
}
