/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/fill.h"

#include <stdlib.h>

#include "core/image/color-stats.h"
#include "core/ink/color.h"
#include "core/ink/shading.h"

/* About this many pixels of a shape are sampled. */
#define TARGET_SAMPLES 100

/* The most grid points tried for them, which bounds the cost of a long thin shape. */
#define MAX_GRID_POINTS 1500

/* Fewer samples than this may be the fringe of something else. */
#define MIN_SAMPLES 3

/* The fraction of a shape's samples that a fill must explain. The rest may be other paths' ink. */
#define MIN_AGREEMENT 0.7f

/* The least fraction of a shape that must show from behind paths that were painted out of order. */
#define MIN_VISIBLE 0.15f

/* The samples along the chord between an open stroke's ends, and the length in pixels below which
 * the ends of the outline may hide that chord. */
#define CHORD_SAMPLES 9
#define MIN_CHORD 40

/* A shape whose bounds have at most this many pixels may be mostly covered by its outline. */
#define SMALL_AREA 700

/* A colour distance within which ink is the fill's colour. */
#define SAME_FILL 0.06f

typedef struct {
  IbInkBuffer *buffer;
  IbPaintOp fills, last_outline;
} Path;

typedef struct {
  IbStroke *stroke;
  IbRect bounds;
  double area;
} Region;

/* The pixels sampled inside a region, by visibility. Hidden ones count only in `total`. */
typedef struct {
  GPtrArray *clear, *uncertain; /* IbInkPixel */
  GArray *placed;               /* IbInkSample: the clear ones again, with their places */
  guint total;
  guint in_fill;      /* those that larger strokes of the path fill already */
  IbColor outer_fill; /* their fill */
} Samples;

static int larger_first(const void *a, const void *b) {
  const Region *first = a, *second = b;
  if (first->area == second->area)
    return (int)first->stroke->index - (int)second->stroke->index;
  return first->area > second->area ? -1 : 1;
}

static gboolean contains(const Region *region, int x, int y) {
  return ib_rect_has(region->bounds, x, y) &&
         ib_line_contains(region->stroke->line, ib_point(x + 0.5f, y + 0.5f));
}

/* Pixels on the edge are only partly filled, and in a small shape they would be the majority. */
static gboolean contains_whole(const Region *region, int x, int y) {
  for (int corner = 0; corner < 4; corner++)
    if (!ib_line_contains(region->stroke->line, ib_point(x + (corner & 1), y + (corner >> 1))))
      return FALSE;
  return TRUE;
}

/* The worst visibility in the 3 by 3 neighbourhood, which keeps samples clear of the fringes of
 * other strokes. */
static IbVisibility visibility_around(const Path *path, int x, int y) {
  IbVisibility visibility = IB_VISIBILITY_CLEAR;
  for (int i = 0; i < 9; i++) {
    const IbInkPixel *pixel = ib_ink_buffer_pixel(path->buffer, x + i % 3 - 1, y + i / 3 - 1);
    IbVisibility own = ib_ink_visibility(pixel, path->fills);
    if (own == IB_VISIBILITY_HIDDEN ||
        (own == IB_VISIBILITY_UNCERTAIN && pixel->previous_top <= path->last_outline))
      return IB_VISIBILITY_HIDDEN;
    visibility = MAX(visibility, own);
  }
  return visibility;
}

/* `others` are the path's regions that overlap this one's bounds. They point into one array that is
 * sorted by area, so a greater pointer is a smaller region, which may be a hole in this one. */
static void add_sample(const Path *path, const Region *region, const GPtrArray *others, int x,
                       int y, Samples *samples) {
  IbVisibility visibility = visibility_around(path, x, y);
  gboolean in_fill = FALSE;
  for (guint i = 0; i < others->len; i++) {
    const Region *other = others->pdata[i];
    if (other > region && other->stroke->line->closed && contains(other, x, y))
      return;
    if (other < region && ib_style_has_fill(&other->stroke->style) && contains(other, x, y)) {
      in_fill = !in_fill;
      samples->outer_fill = other->stroke->style.fill;
    }
  }
  samples->total++;
  samples->in_fill += in_fill;
  if (visibility == IB_VISIBILITY_CLEAR && path->buffer->is_svg)
    g_array_append_vals(samples->placed,
                        &(IbInkSample){x, y, ib_ink_buffer_pixel(path->buffer, x, y)}, 1);
  if (visibility != IB_VISIBILITY_HIDDEN)
    g_ptr_array_add(visibility == IB_VISIBILITY_CLEAR ? samples->clear : samples->uncertain,
                    ib_ink_buffer_pixel(path->buffer, x, y));
}

static void sample_region(const Path *path, const Region *region, const GPtrArray *others,
                          Samples *samples) {
  IbRect rect = ib_rect_intersect(region->bounds, path->buffer->pixels->rect);
  double size = (double)ib_rect_area(rect);
  int step = 1 + (int)sqrt(fmax(fmin(region->area, size) / TARGET_SAMPLES, size / MAX_GRID_POINTS));
  for (int y = rect.y + step / 2; y < rect.y + rect.height; y += step)
    for (int x = rect.x + step / 2; x < rect.x + rect.width; x += step)
      if (contains_whole(region, x, y))
        add_sample(path, region, others, x, y, samples);
}

static gboolean explains(IbColor fill, const GPtrArray *pixels, float tolerance) {
  guint agreed = 0;
  for (guint i = 0; i < pixels->len; i++) {
    const IbInkPixel *pixel = pixels->pdata[i];
    agreed += ib_colors_within(pixel->ink, ib_color_over(fill, pixel->drawn), tolerance);
  }
  return agreed >= MIN_AGREEMENT * pixels->len;
}

static IbColor fill_of(const GPtrArray *pixels, float tolerance) {
  if (explains((IbColor){0}, pixels, tolerance))
    return (IbColor){0};
  IbColor fill = ib_ink_color(pixels, NULL, tolerance, 0.5f);
  return explains(fill, pixels, MAX(tolerance, SAME_FILL)) ? fill : (IbColor){0};
}

/* Finds the fill from the pixels where nothing is drawn yet, since paths lower in the stack may
 * have been painted later, over most of this one. */
static IbColor fill_beside_others(const GPtrArray *pixels, float tolerance) {
  g_autoptr(GPtrArray) beside = g_ptr_array_new();
  for (guint i = 0; i < pixels->len; i++)
    if (!((const IbInkPixel *)pixels->pdata[i])->top)
      g_ptr_array_add(beside, pixels->pdata[i]);
  return beside->len >= MAX(MIN_SAMPLES, MIN_VISIBLE * pixels->len) ? fill_of(beside, tolerance)
                                                                    : (IbColor){0};
}

/* The visible pixel inside a small shape that is furthest from its outline, or NULL. */
static IbInkPixel *find_deepest(const Path *path, const IbStroke *stroke) {
  IbRect rect = ib_line_bounds(stroke->line, 0);
  IbInkPixel *deepest = NULL;
  float most = 0;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      IbPoint point = ib_point(x + 0.5f, y + 0.5f);
      IbInkPixel *pixel = ib_ink_buffer_pixel(path->buffer, x, y);
      if (ib_ink_visibility(pixel, path->last_outline) != IB_VISIBILITY_CLEAR ||
          !ib_line_contains(stroke->line, point))
        continue;
      const IbMeasure *edge = stroke->measure;
      float depth = ib_distance(point, ib_measure_point(edge, ib_measure_nearest(edge, point)));
      if (depth > most) {
        most = depth;
        deepest = pixel;
      }
    }
  return deepest;
}

static IbInkPixel *find_middle(const Path *path, const IbLine *line) {
  IbPoint middle = ib_line_centroid(line);
  IbInkPixel *pixel = ib_ink_buffer_pixel_at(path->buffer, middle);
  return ib_line_contains(line, middle) &&
                 ib_ink_visibility(pixel, path->last_outline) == IB_VISIBILITY_CLEAR
             ? pixel
             : NULL;
}

static gboolean is_small(const IbLine *line) {
  return ib_rect_area(ib_line_bounds(line, 0)) <= SMALL_AREA;
}

/* A shape as small as a pupil is mostly covered by its own outline, so one pixel in its middle
 * decides. If that has ink, a fill looks the same as an outline that is thick enough to close the
 * shape. */
static IbColor fill_at_middle(const Path *path, const IbStroke *stroke) {
  if (!stroke->line->closed)
    return (IbColor){0};
  IbInkPixel *pixel = find_middle(path, stroke->line);
  if (!pixel && is_small(stroke->line))
    pixel = find_deepest(path, stroke);
  if (!pixel)
    return (IbColor){0};
  g_autoptr(GPtrArray) pixels = g_ptr_array_new();
  g_ptr_array_add(pixels, pixel);
  return fill_of(pixels, path->buffer->tolerance);
}

static IbColor choose_fill(const Path *path, const Samples *samples, const IbStroke *stroke) {
  const IbLine *line = stroke->line;
  float tolerance = path->buffer->tolerance;
  const IbColor none = {0};
  const GPtrArray *pixels =
      samples->clear->len >= MIN_SAMPLES ? samples->clear : samples->uncertain;
  gboolean seen =
      pixels->len >= MIN_SAMPLES && (pixels == samples->clear || 3 * pixels->len > samples->total);

  /* Fill Path makes a hole of a stroke within another, unless the ink shows otherwise. */
  if (2 * samples->in_fill > samples->total)
    return (seen ? explains(none, pixels, tolerance) : line->closed) ? samples->outer_fill : none;
  if (!seen)
    return fill_at_middle(path, stroke);
  IbColor fill = fill_of(pixels, tolerance);
  if (fill.a == 0 && line->closed)
    fill = fill_beside_others(pixels, tolerance);
  return fill.a == 0 && is_small(line) && !explains(none, pixels, tolerance)
             ? fill_at_middle(path, stroke)
             : fill;
}

/* Whether the ink changes abruptly between two pixels, and not gradually as under a soft brush. */
static gboolean is_edge(const IbInkPixel *a, const IbInkPixel *b, float tolerance) {
  float stronger = MAX(ib_color_distance(a->ink, a->drawn), ib_color_distance(b->ink, b->drawn));
  return ib_color_distance(a->ink, b->ink) > MAX(tolerance, stronger / 2);
}

/* A filled open stroke has an edge along the chord between its ends. Returns TRUE if the ink is
 * mostly the same on both sides of the chord, which rules out a fill. */
static gboolean lacks_chord_edge(const Path *path, const IbLine *line) {
  IbPoint from = line->points[0], to = line->points[line->n - 1];
  IbPoint normal = ib_perpendicular(ib_unit(ib_sub(to, from)));
  if (ib_distance(from, to) < MIN_CHORD)
    return FALSE;
  int balance = 0;
  for (int i = 1; i <= CHORD_SAMPLES; i++) {
    IbPoint point = ib_lerp(from, to, i / (CHORD_SAMPLES + 1.0f));
    const IbInkPixel *left = ib_ink_buffer_pixel_at(path->buffer, ib_step(point, normal, 1));
    const IbInkPixel *right = ib_ink_buffer_pixel_at(path->buffer, ib_step(point, normal, -1));
    if (ib_ink_visibility(left, path->last_outline) == IB_VISIBILITY_CLEAR &&
        ib_ink_visibility(right, path->last_outline) == IB_VISIBILITY_CLEAR)
      balance += is_edge(left, right, path->buffer->tolerance) ? -2 : 1;
  }
  return balance > 0;
}

/* Returns whether the grid found enough of the region in clear view. */
static gboolean read_fill(const Path *path, const Region *regions, guint n, guint index) {
  const Region *region = &regions[index];
  region->stroke->style.fill = (IbColor){0};
  region->stroke->style.shading = (IbShading){0};
  if (!region->stroke->line->closed && lacks_chord_edge(path, region->stroke->line))
    return FALSE;

  g_autoptr(GPtrArray) others = g_ptr_array_new();
  for (guint i = 0; i < n; i++)
    if (i != index && !ib_rect_is_empty(ib_rect_intersect(regions[i].bounds, region->bounds)))
      g_ptr_array_add(others, (gpointer)&regions[i]);

  g_autoptr(GPtrArray) clear = g_ptr_array_new();
  g_autoptr(GPtrArray) uncertain = g_ptr_array_new();
  g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(IbInkSample));
  Samples samples = {.clear = clear, .uncertain = uncertain, .placed = placed};
  sample_region(path, region, others, &samples);
  region->stroke->style.fill = choose_fill(path, &samples, region->stroke);
  if (2 * samples.in_fill <= samples.total)
    ib_ink_read_gradient(placed, region->stroke);
  return clear->len >= MIN_SAMPLES;
}

/* A minified file leaves out the command that closes a filled shape. */
static gboolean ends_where_it_starts(const IbLine *line) {
  return line->closed || ib_distance(line->points[0], line->points[line->n - 1]) < 1;
}

/* An SVG file draws lines as thin shapes, and hides all but the rim of others, which the grid of
 * samples misses. So a path in which that found no fill in clear view is read from every pixel that
 * shows. */
static void read_slivers(const Path *path, IbStroke *const *strokes, guint n) {
  g_autofree const IbLine **lines = g_new(const IbLine *, n);
  IbRect bounds = {0};
  for (guint i = 0; i < n; i++) {
    if (!ends_where_it_starts(strokes[i]->line))
      return;
    lines[i] = strokes[i]->line;
    bounds = ib_rect_union(bounds, ib_line_bounds(lines[i], 0));
  }
  bounds = ib_rect_intersect(bounds, path->buffer->pixels->rect);
  if (ib_rect_is_empty(bounds))
    return;
  g_autoptr(IbCoverage) coverage = ib_coverage_new(bounds);
  ib_coverage_fill(coverage, lines, n, 1);
  g_autoptr(GPtrArray) pixels = g_ptr_array_new();
  for (int y = bounds.y; y < bounds.y + bounds.height; y++)
    for (int x = bounds.x; x < bounds.x + bounds.width; x++) {
      IbInkPixel *pixel = *ib_coverage_pixel(coverage, x, y) == G_MAXUINT8
                              ? ib_ink_buffer_pixel(path->buffer, x, y)
                              : NULL;
      if (pixel && ib_ink_visibility(pixel, path->last_outline) == IB_VISIBILITY_CLEAR)
        g_ptr_array_add(pixels, pixel);
    }
  IbColor fill =
      pixels->len >= MIN_SAMPLES ? fill_of(pixels, path->buffer->tolerance) : (IbColor){0};
  for (guint i = 0; fill.a > 0 && i < n; i++)
    strokes[i]->style.fill = fill;
}

void ib_ink_read_fills(IbInkBuffer *buffer, IbPaintOp op, IbStroke *const *strokes, guint n) {
  g_autofree Region *regions = g_new(Region, n);
  for (guint i = 0; i < n; i++) {
    const IbLine *line = strokes[i]->line;
    regions[i] = (Region){strokes[i], ib_line_bounds(line, 0), fabs(ib_line_area(line))};
  }
  Path path = {buffer, op, ib_outline_op(ib_op_position(op) + n - 1)};
  qsort(regions, n, sizeof *regions, larger_first);
  gboolean is_found = FALSE;
  for (guint i = 0; i < n; i++)
    is_found |= read_fill(&path, regions, n, i) && ib_style_has_fill(&regions[i].stroke->style);
  if (buffer->is_svg && !is_found)
    read_slivers(&path, strokes, n);
  if (buffer->is_svg)
    ib_ink_read_fill_rule(buffer, op, strokes, n);
}
