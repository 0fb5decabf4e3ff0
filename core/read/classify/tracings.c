/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/tracings.h"

#include <stdlib.h>

#include "core/geom/gaps.h"
#include "core/geom/measure.h"

/* The samples along a whole path, and the fewest on one stroke that can show agreement. */
#define PATH_SAMPLES 32
#define MIN_STROKE_SAMPLES 8

/* Pixels: half of the widest line that is recognised. */
#define MAX_REACH 48

/* A colour distance above this is an edge, and not grain or shading. */
#define EDGE_CONTRAST 0.12f

/* Pixels by which a line's middle or an area's edge may miss the path. */
#define EDGE_TOLERANCE 1.5f

/* Two contrasts agree if the cosine of their angle in colour space is above this. */
#define MIN_COSINE 0.5f

/* The share of a path that must lie on a layer's ink. Later fills may hide the rest. */
#define MIN_TRACED_SHARE 0.55f

/* Pixels of a stroke that are searched for dashes, which is two periods of a wide line's. */
#define DASH_SEARCH 512

/* Layers whose shares are this close have the same ink there. */
#define SAME_SHARE 0.1f

/* Two paths coincide if their bounds differ by no more than this many pixels. */
#define SAME_POSITION 2

static IbColor color_at(const IbPixels *pixels, IbPoint point) {
  return ib_pixels_color(pixels, (int)floorf(point.x), (int)floorf(point.y));
}

/* The distance in pixels to the first colour that differs from `own`; 0 if none is within reach. */
static int find_edge(const IbPixels *pixels, IbPoint start, IbPoint direction, IbColor own) {
  for (int distance = 1; distance <= MAX_REACH; distance++)
    if (ib_color_distance(color_at(pixels, ib_step(start, direction, distance)), own) >
        EDGE_CONTRAST)
      return distance;
  return 0;
}

/* Of the angle between two contrasts; 0 if either is none. */
static float cosine(IbColor a, IbColor b) {
  return ib_color_dot(a, b) / MAX(sqrtf(ib_color_dot(a, a) * ib_color_dot(b, b)), G_MINFLOAT);
}

/* The colour difference between a line centred on the point and its surroundings, or else across an
 * edge at the point. Zero if there is neither. An outline has other colours on its two sides, but
 * unlike a blurred edge it is not between them. */
static IbColor contrast_at(const IbPixels *pixels, IbPoint point, IbPoint normal) {
  IbColor left = color_at(pixels, ib_step(point, normal, EDGE_TOLERANCE));
  IbColor right = color_at(pixels, ib_step(point, normal, -EDGE_TOLERANCE)),
          own = color_at(pixels, point);
  if (own.a > 0) {
    int to_left = find_edge(pixels, point, normal, own);
    int to_right = to_left ? find_edge(pixels, point, ib_scale(normal, -1), own) : 0;
    IbColor a = ib_color_sub(own, color_at(pixels, ib_step(point, normal, to_left + 1)));
    IbColor b = ib_color_sub(own, color_at(pixels, ib_step(point, normal, -to_right - 1)));
    if (to_right && abs(to_left - to_right) <= EDGE_TOLERANCE + to_left / 4.0f &&
        cosine(a, b) > -MIN_COSINE)
      return ib_color_mix(a, b, 0.5f);
  }
  return ib_color_distance(left, right) > EDGE_CONTRAST ? ib_color_sub(left, right) : (IbColor){0};
}

/* The most contrasts that agree with any one of them. A photograph or a texture has edges
 * everywhere, but their contrasts do not agree. */
static guint count_alike(const GArray *contrasts) {
  const IbColor *all = (IbColor *)contrasts->data;
  guint most = 0;
  for (guint i = 0; i < contrasts->len; i++) {
    guint alike = 0;
    for (guint j = 0; j < contrasts->len; j++)
      alike += cosine(all[i], all[j]) > MIN_COSINE;
    most = MAX(most, alike);
  }
  return most;
}

/* The contrasts (IbColor) at `n` evenly spaced points of the curve, except those off the canvas. */
static GArray *sample_contrasts(const IbCurve *curve, guint n, const IbPixels *pixels,
                                IbRect canvas) {
  g_autoptr(IbLine) line = ib_curve_flatten(curve, IB_FLATNESS);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  GArray *contrasts = g_array_new(FALSE, FALSE, sizeof(IbColor));
  for (guint i = 0; i < n; i++) {
    double u = (i + 0.5) / n;
    IbPoint point = ib_measure_point(measure, u);
    IbPoint along =
        measure->length > 0 ? ib_measure_direction(measure, u, 1) : ib_polar(1, IB_PI * u);
    if (!ib_rect_has(canvas, (int)floorf(point.x), (int)floorf(point.y)))
      continue;
    IbColor contrast = contrast_at(pixels, point, ib_perpendicular(along));
    g_array_append_val(contrasts, contrast);
  }
  return contrasts;
}

/* Whether the colour along the curve comes and goes at regular steps. */
static gboolean is_dashed(const IbCurve *curve, const IbPixels *pixels) {
  g_autoptr(IbLine) line = ib_curve_flatten(curve, IB_FLATNESS);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  float contrasts[DASH_SEARCH];
  IbWidths along = {contrasts, (guint)MIN(measure->length, DASH_SEARCH), 1};
  IbColor first = color_at(pixels, line->points[0]);
  /* The contrast of an edge stands for one pixel of width. */
  for (guint i = 0; i < along.n; i++)
    contrasts[i] =
        ib_color_distance(color_at(pixels, ib_measure_point(measure, (i + 0.5) / measure->length)),
                          first) /
        EDGE_CONTRAST;
  return ib_gaps_find(&along, &(IbGaps){0});
}

/* The share of the path, 0 to 1, that runs along the middle of a line or the edge of an area in the
 * pixels. What lies off the canvas does not count. With `bridges_gaps`, all of a stroke counts if
 * some of it does and it is dashed. */
static float traced_share(const IbPath *path, const IbPixels *pixels, IbRect canvas,
                          gboolean bridges_gaps) {
  guint traced = 0, seen = 0;
  for (guint i = 0; i < path->curves->len; i++) {
    g_autoptr(GArray) contrasts =
        sample_contrasts(path->curves->pdata[i],
                         MAX(PATH_SAMPLES / path->curves->len, MIN_STROKE_SAMPLES), pixels, canvas);
    guint alike = count_alike(contrasts);
    traced += bridges_gaps && alike > 0 && is_dashed(path->curves->pdata[i], pixels)
                  ? contrasts->len
                  : alike;
    seen += contrasts->len;
  }
  return seen > 0 ? (float)traced / seen : 0;
}

float ib_traced_share(const IbPath *path, const IbPixels *pixels, IbRect canvas) {
  return traced_share(path, pixels, canvas, FALSE);
}

gboolean ib_bounds_coincide(IbRect a, IbRect b) {
  return ib_rect_covers(ib_rect_grow(a, SAME_POSITION), b) &&
         ib_rect_covers(ib_rect_grow(b, SAME_POSITION), a);
}

typedef struct {
  IbRect bounds;
  int layer; /* an index, or -1 */
} Tracing;

static gboolean is_taken(const Tracing *earlier, guint n, int layer, IbRect bounds) {
  for (guint i = 0; i < n; i++)
    if (earlier[i].layer == layer && ib_bounds_coincide(earlier[i].bounds, bounds))
      return TRUE;
  return FALSE;
}

/* Chooses the layer for path `index`, or -1. Several layers may have the same ink there, so it
 * prefers one that has no coinciding path yet. The search starts at the previous path's layer,
 * since layers and paths are usually made in the same order. */
static int choose_traced(const float *shares, guint layers, const Tracing *tracings, guint index) {
  float best = 0;
  for (guint i = 0; i < layers; i++)
    best = MAX(best, shares[i]);
  int start = 0, chosen = -1;
  for (guint i = 0; i < index; i++)
    start = tracings[i].layer >= 0 ? tracings[i].layer : start;

  for (guint i = 0; i < layers; i++) {
    int layer = (int)((start + i) % layers);
    if (shares[layer] < MAX(MIN_TRACED_SHARE, best - SAME_SHARE))
      continue;
    if (!is_taken(tracings, index, layer, tracings[index].bounds))
      return layer;
    chosen = layer;
  }
  return chosen;
}

IbClassifiedLayer **ib_find_traced_layers(const GPtrArray *paths, const GPtrArray *layers,
                                          IbRect canvas) {
  IbClassifiedLayer **traced = g_new0(IbClassifiedLayer *, paths->len + 1);
  g_autofree Tracing *tracings = g_new0(Tracing, paths->len + 1);
  g_autofree float *shares = g_new0(float, layers->len + 1);
  for (guint p = 0; p < paths->len; p++) {
    const IbPath *path = ((IbClassifiedPath *)paths->pdata[p])->path;
    tracings[p] = (Tracing){ib_path_bounds(path), -1};
    /* Dashes are the weaker evidence, since a path across stripes meets them too. */
    for (int bridges_gaps = 0; bridges_gaps < 2 && tracings[p].layer < 0; bridges_gaps++) {
      for (guint i = 0; i < layers->len; i++) {
        const IbPixels *pixels = ((IbClassifiedLayer *)layers->pdata[i])->layer->picture.pixels;
        gboolean meets = !ib_rect_is_empty(ib_rect_intersect(pixels->rect, tracings[p].bounds));
        shares[i] = meets ? traced_share(path, pixels, canvas, bridges_gaps) : 0;
      }
      tracings[p].layer = choose_traced(shares, layers->len, tracings, p);
    }
    traced[p] = tracings[p].layer >= 0 ? layers->pdata[tracings[p].layer] : NULL;
  }
  return traced;
}
