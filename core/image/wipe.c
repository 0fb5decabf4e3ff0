/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/wipe.h"

/* Coverage that differs by less than this is the same, as a gradient's dithering does. */
#define SAME_COVERAGE 0.02f

/* An edge is straight if the pixels beside it lie within this of one line, as a root mean square,
 * and the side of that line tells what shows with this correlation. */
#define STRAIGHT 0.8
#define MIN_AGREEMENT 0.95

/* Two edges are parallel if the distance between them varies by less than this share of its mean,
 * plus a pixel. */
#define PARALLEL 0.02

typedef struct {
  IbPixels *mask;
  float *depths;  /* in pixels, from each pixel to the edge; negative where the mask hides */
  float softness; /* the edge's width in pixels; 0 if it has none */
} Side;

struct IbWipe {
  IbRect rect;
  const Babl *format;
  Side sides[2];
};

/* Free with g_free(). */
static IbColor *read_row(const IbPixels *mask, IbRect rect, int y) {
  return mask ? ib_pixels_colors(mask, (IbRect){rect.x, y, rect.width, 1})
              : g_new0(IbColor, rect.width);
}

gboolean ib_masks_are_nested(const IbPixels *a, const IbPixels *b, IbRect rect) {
  gboolean grows = FALSE, shrinks = FALSE;
  for (int y = rect.y; !(grows && shrinks) && y < rect.y + rect.height; y++) {
    g_autofree IbColor *first = read_row(a, rect, y), *second = read_row(b, rect, y);
    for (int x = 0; x < rect.width; x++) {
      grows |= second[x].a > first[x].a + SAME_COVERAGE;
      shrinks |= second[x].a < first[x].a - SAME_COVERAGE;
    }
  }
  return !(grows && shrinks);
}

/* One pass of a vector distance transform (Danielsson, 1980). `nearest` has, for each pixel, the
 * nearest known point of the edge. `way` is 1 to go down the rows, and -1 to go up. */
static void spread_nearest(IbPoint *nearest, int width, int height, int way) {
  for (int y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way)
    for (int along = 1; along >= -1; along -= 2)
      for (int x = along > 0 ? 0 : width - 1; x >= 0 && x < width; x += along) {
        IbPoint own = ib_point(x, y), *best = nearest + (gsize)y * width + x;
        const int others[][2] = {{x - along, y}, {x, y - way}, {x - along, y - way}};
        for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
          if (!ib_rect_has((IbRect){0, 0, width, height}, others[i][0], others[i][1]))
            continue;
          IbPoint other = nearest[(gsize)others[i][1] * width + others[i][0]];
          *best = ib_distance2(own, other) < ib_distance2(own, *best) ? other : *best;
        }
      }
}

/* Notes where coverage passes one half between two neighbours. Returns whether it does. */
static gboolean find_crossing(const float *coverage, gsize own, gsize next, IbPoint at,
                              IbPoint step, IbPoint *nearest) {
  if ((coverage[own] >= 0.5f) == (coverage[next] >= 0.5f))
    return FALSE;
  nearest[own] = nearest[next] =
      ib_step(at, step, (0.5f - coverage[own]) / (coverage[next] - coverage[own]));
  return TRUE;
}

/* A straight edge goes on beyond the layer, so its depths are measured from the whole line, which
 * is fitted by total least squares. A slanting wipe would otherwise bend round the edge's ends. */
static void extend_if_straight(float *depths, int width, int height) {
  double n = 0, sx = 0, sy = 0, xx = 0, xy = 0, yy = 0;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (fabsf(depths[(gsize)y * width + x]) <= 1) {
        n++;
        sx += x;
        sy += y;
        xx += (double)x * x;
        xy += (double)x * y;
        yy += (double)y * y;
      }
  if (n == 0)
    return;
  IbPoint middle = ib_point(sx / n, sy / n);
  xx -= sx * sx / n;
  xy -= sx * sy / n;
  yy -= sy * sy / n;
  if ((xx + yy - hypot(xx - yy, 2 * xy)) / 2 > n * STRAIGHT * STRAIGHT)
    return;
  IbPoint normal = ib_perpendicular(ib_polar(1, atan2(2 * xy, xx - yy) / 2));
  double agreement = 0;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      agreement += copysignf(1, ib_dot(ib_sub(ib_point(x, y), middle), normal) *
                                    depths[(gsize)y * width + x]);
  /* A narrow slit fits a line too, but is hidden on both sides of it. */
  if (fabs(agreement) < MIN_AGREEMENT * width * height)
    return;
  normal = ib_scale(normal, agreement > 0 ? 1 : -1);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      depths[(gsize)y * width + x] = ib_dot(ib_sub(ib_point(x, y), middle), normal);
}

static Side measure_side(IbPixels *mask, IbRect rect) {
  gsize n = ib_rect_area(rect), crossings = 0;
  float *values = g_new(float, n);
  g_autofree IbPoint *nearest = g_new(IbPoint, n);
  double partial = 0;
  for (int y = 0; y < rect.height; y++) {
    g_autofree IbColor *row = read_row(mask, rect, rect.y + y);
    for (int x = 0; x < rect.width; x++) {
      gsize i = (gsize)y * rect.width + x;
      IbPoint at = ib_point(x, y);
      values[i] = row[x].a;
      partial += MIN(values[i], 1 - values[i]);
      nearest[i] = ib_point(-1e6f, -1e6f);
      crossings += x > 0 && find_crossing(values, i, i - 1, at, ib_point(-1, 0), nearest);
      crossings += y > 0 && find_crossing(values, i, i - rect.width, at, ib_point(0, -1), nearest);
    }
  }
  spread_nearest(nearest, rect.width, rect.height, 1);
  spread_nearest(nearest, rect.width, rect.height, -1);
  for (gsize i = 0; i < n; i++) {
    gsize row = i / rect.width;
    values[i] = copysignf(ib_distance(ib_point(i % rect.width, row), nearest[i]), values[i] - 0.5f);
  }
  extend_if_straight(values, rect.width, rect.height);
  /* Across an even ramp, coverage is on average a quarter away from 0 or 1. */
  return (Side){ib_pixels_ref(mask), values,
                crossings > 0 ? (float)MAX(4 * partial / crossings, 1) : 0};
}

/* Gives the side the other's edge, moved outwards by that many pixels. */
static void offset_edge(Side *side, const Side *other, gsize n, float travel) {
  for (gsize i = 0; i < n; i++)
    side->depths[i] = other->depths[i] + travel;
}

/* A mask that shows all or nothing gets the other's edge, moved until it has just left. */
static void borrow_edge(Side *side, const Side *other, gsize n) {
  float sign = side->depths[0] > 0 ? 1 : -1, travel = 0;
  for (gsize i = 0; i < n; i++)
    travel = MAX(travel, other->softness / 2 - sign * other->depths[i]);
  offset_edge(side, other, n, sign * travel);
  side->softness = other->softness;
}

/* The distance from the other's edge out to the side's: its mean, and its standard deviation. */
typedef struct {
  double mean, spread;
} Travel;

static Travel measure_travel(const Side *side, const Side *other, gsize n) {
  double count = 0, sum = 0, squares = 0;
  for (gsize i = 0; i < n; i++)
    if (fabsf(side->depths[i]) <= 1) {
      double travel = side->depths[i] - other->depths[i];
      count++;
      sum += travel;
      squares += travel * travel;
    }
  double mean = sum / MAX(count, 1);
  return (Travel){mean, sqrt(MAX(squares / MAX(count, 1) - mean * mean, 0))};
}

/* Distances to an edge that the layer cuts off bend round its ends, and would turn an iris into a
 * lemon. So if the edges are parallel, the distances of the more complete one serve for both. */
static void share_edge(Side sides[2], gsize n) {
  Travel travels[] = {measure_travel(&sides[0], &sides[1], n),
                      measure_travel(&sides[1], &sides[0], n)};
  int side = travels[1].spread < travels[0].spread;
  if (travels[side].spread < 1 + PARALLEL * fabs(travels[side].mean))
    offset_edge(&sides[side], &sides[!side], n, (float)travels[side].mean);
}

IbWipe *ib_wipe_new(IbPixels *from, IbPixels *to, IbRect rect, const Babl *format) {
  IbWipe *wipe = g_new(IbWipe, 1);
  *wipe = (IbWipe){rect, format, {measure_side(from, rect), measure_side(to, rect)}};
  if (wipe->sides[0].softness > 0 && wipe->sides[1].softness > 0)
    share_edge(wipe->sides, ib_rect_area(rect));
  for (int side = 0; side < 2; side++)
    if (wipe->sides[side].softness == 0 && wipe->sides[!side].softness > 0)
      borrow_edge(&wipe->sides[side], &wipe->sides[!side], ib_rect_area(rect));
  return wipe;
}

void ib_wipe_free(IbWipe *wipe) {
  for (int side = 0; side < 2; side++) {
    ib_pixels_unref(wipe->sides[side].mask);
    g_free(wipe->sides[side].depths);
  }
  g_free(wipe);
}

IbPixels *ib_wipe_at(const IbWipe *wipe, float t) {
  IbRect rect = wipe->rect;
  const Side *from = &wipe->sides[0], *to = &wipe->sides[1];
  float softness = ib_mix(from->softness, to->softness, t);
  IbPixels *pixels = ib_pixels_new(rect, wipe->format);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    g_autofree IbColor *row = read_row(from->mask, rect, y), *last = read_row(to->mask, rect, y);
    gsize start = ib_rect_index(rect, rect.x, y);
    for (int x = 0; x < rect.width; x++) {
      float a = row[x].a, b = last[x].a, shown = ib_mix(a, b, t);
      if (softness > 0)
        shown = 0.5f + ib_mix(from->depths[start + x], to->depths[start + x], t) / softness;
      row[x] = ib_color_scale((IbColor){1, 1, 1, 1}, CLAMP(shown, MIN(a, b), MAX(a, b)));
    }
    ib_pixels_set(pixels, rect.x, y, rect.width, row);
  }
  return pixels;
}
