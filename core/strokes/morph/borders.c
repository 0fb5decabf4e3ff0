/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/borders.h"

#include "core/geom/order.h"

/* A line lies along an edge if it keeps within this share of its width, plus this many pixels. */
#define REACH_SHARE 0.6f
#define REACH 1

/* A line that is shorter than this many times that reach has no direction to follow. */
#define LEAST_LENGTH 4

/* Pixels by which a line may stray further from the edge than it does in its keys. */
#define SLACK 0.75f

static float reach_of(const IbMorph *line) {
  return REACH + REACH_SHARE * ib_morph_stroke(line)->style.pen.width;
}

static double wrapped(double along) {
  return along - floor(along);
}

static double range_at(const double range[2], double share) {
  return range[0] + share * (range[1] - range[0]);
}

/* Follows the line along the fill's edge in one key. Returns whether it stays within reach. */
static gboolean find_range(const IbMorph *line, const IbMorph *fill, int side, double range[2]) {
  for (int i = 0; i <= IB_BORDER_STEPS; i++) {
    double along = 0;
    IbPoint point = ib_morph_point(line, (double)i / IB_BORDER_STEPS).at[side];
    if (ib_morph_nearest(fill, side, point, &along) > reach_of(line))
      return FALSE;
    range[0] = i == 0 ? along : range[0];
    range[1] = i == 0 ? along : range[1] + remainder(along - range[1], 1);
  }
  return fabs(range[1] - range[0]) * fill->length > LEAST_LENGTH * reach_of(line);
}

/* Returns the greatest of them, in pixels. */
static float find_offsets(const IbMorph *line, const IbMorph *fill, int side, const double range[2],
                          IbPoint *offsets) {
  float most = 0;
  for (int i = 0; i <= IB_BORDER_STEPS; i++) {
    double along = 0;
    IbPoint edge =
        ib_morph_point(fill, wrapped(range_at(range, (double)i / IB_BORDER_STEPS))).at[side];
    float distance = ib_morph_nearest(line, side, edge, &along);
    offsets[i] = ib_sub(ib_morph_point(line, along).at[side], edge);
    most = MAX(most, distance);
  }
  return most;
}

/* Makes the second range run the way of the first, and start the short way round from it. Where a
 * closed line starts means nothing, so that does not slide. */
static void align_ranges(double ranges[2][2], gboolean is_closed) {
  double *first = ranges[0], *second = ranges[1];
  gboolean is_reversed = (first[1] - first[0]) * (second[1] - second[0]) < 0;
  double laps = round(range_at(first, 0.5) - range_at(second, 0.5));
  double from = second[is_reversed] + laps, to = second[!is_reversed] + laps;
  second[0] = is_closed ? first[0] : from;
  second[1] = is_closed ? first[1] : to;
}

/* Fills in the border's ranges and offsets. Returns the greatest offset, or a negative number if
 * the line is no border of that fill. */
static float measure_border(const IbMorph *line, const IbMorph *fill, IbBorder *border) {
  int sides[2] = {!line->partners.strokes[0], line->partners.strokes[1] != NULL};
  for (int i = 0; i < 2; i++)
    if (!find_range(line, fill, sides[i], border->ranges[i]))
      return -1;
  align_ranges(border->ranges, ib_morph_is_closed(line));
  float most = 0;
  for (int i = 0; i < 2; i++) {
    float own = find_offsets(line, fill, sides[i], border->ranges[i], border->offsets[i]);
    most = MAX(most, own);
  }
  return most <= reach_of(line) ? most : -1;
}

static gboolean strays(const IbMorphSample *line, const IbMorphSample *fill, float allowed) {
  const IbPoint *edge = (IbPoint *)fill->points->data;
  for (int i = 0; i <= IB_BORDER_STEPS; i++) {
    IbPoint point = ib_morph_sample_point(line, (double)i / IB_BORDER_STEPS);
    guint e = 1;
    while (e < fill->points->len && ib_segment_distance(point, edge[e - 1], edge[e]) > allowed)
      e++;
    if (e == fill->points->len)
      return TRUE;
  }
  return FALSE;
}

static gboolean is_fill(const IbMorph *morph) {
  return ib_morph_is_paired(morph) && ib_morph_is_closed(morph) &&
         ib_style_has_fill(&morph->partners.strokes[0]->style) &&
         ib_style_has_fill(&morph->partners.strokes[1]->style);
}

/* A line that is drawn on, or is flattened from an outline, has points that do not show. */
static gboolean could_be_border(const IbMorph *morph) {
  return ib_style_has_outline(&ib_morph_stroke(morph)->style) && !morph->partners.extends &&
         morph->closed[0] == morph->closed[1] && !morph->folded[0] && !morph->folded[1];
}

/* A line that is filled too may only follow one that is lower, so that two never follow each other.
 */
static gboolean may_follow(const IbMorph *line, const IbMorph *fill, const IbRect bounds[2]) {
  int side = !line->partners.strokes[0];
  IbPoint start = line->points[0].at[side];
  return ib_rect_has(ib_rect_grow(bounds[side], (int)ceilf(reach_of(line))), (int)floorf(start.x),
                     (int)floorf(start.y)) &&
         !(line->still && fill->still) &&
         (!is_fill(line) || ib_morph_stroke(fill)->rank < ib_morph_stroke(line)->rank);
}

typedef struct {
  guint morph;
  IbRect bounds[2];
} Fill;

static GArray *list_fills(const GPtrArray *morphs) {
  GArray *fills = g_array_new(FALSE, FALSE, sizeof(Fill));
  for (guint m = 0; m < morphs->len; m++) {
    const IbMorph *morph = morphs->pdata[m];
    if (!is_fill(morph))
      continue;
    Fill fill = {m,
                 {ib_line_bounds(morph->partners.strokes[0]->line, 1),
                  ib_line_bounds(morph->partners.strokes[1]->line, 1)}};
    g_array_append_val(fills, fill);
  }
  return fills;
}

GArray *ib_borders_find(const GPtrArray *morphs, const GPtrArray *halfway) {
  GArray *borders = g_array_new(FALSE, FALSE, sizeof(IbBorder));
  g_autoptr(GArray) fills = list_fills(morphs);
  for (guint m = 0; m < morphs->len; m++) {
    const IbMorph *line = morphs->pdata[m];
    for (guint f = could_be_border(line) ? fills->len : 0; f-- > 0;) {
      const Fill *fill = &g_array_index(fills, Fill, f);
      if (!may_follow(line, morphs->pdata[fill->morph], fill->bounds))
        continue;
      IbBorder border = {.line = m, .fill = fill->morph};
      float offset = measure_border(line, morphs->pdata[fill->morph], &border);
      if (offset < 0)
        continue;
      if (strays(halfway->pdata[m], halfway->pdata[fill->morph], offset + SLACK))
        g_array_append_val(borders, border);
      break;
    }
  }
  return borders;
}

/* The line gets a point at each step of its offsets, and at each corner of the fill. */
static void follow(const IbBorder *border, float t, const IbMorphSample *fill,
                   IbMorphSample *line) {
  double range[2];
  for (int end = 0; end < 2; end++)
    range[end] = border->ranges[0][end] + t * (border->ranges[1][end] - border->ranges[0][end]);
  GArray *shares = g_array_set_size(line->along, IB_BORDER_STEPS + 1);
  for (int i = 0; i <= IB_BORDER_STEPS; i++)
    g_array_index(shares, double, i) = (double)i / IB_BORDER_STEPS;
  double span = range[1] - range[0];
  for (guint i = 1; i < fill->along->len; i++) {
    double share = wrapped((g_array_index(fill->along, double, i) - range[0]) * copysign(1, span)) /
                   fabs(span);
    if (share > 0 && share < 1)
      g_array_append_val(shares, share);
  }
  g_array_sort(shares, ib_compare_doubles);

  g_array_set_size(line->points, shares->len);
  for (guint i = 0; i < shares->len; i++) {
    double share = g_array_index(shares, double, i);
    int step = MIN((int)(share * IB_BORDER_STEPS), IB_BORDER_STEPS - 1);
    IbPoint offsets[2];
    for (int side = 0; side < 2; side++)
      offsets[side] = ib_lerp(border->offsets[side][step], border->offsets[side][step + 1],
                              share * IB_BORDER_STEPS - step);
    g_array_index(line->points, IbPoint, i) =
        ib_add(ib_morph_sample_point(fill, wrapped(range_at(range, share))),
               ib_lerp(offsets[0], offsets[1], t));
  }
}

void ib_borders_enforce(const GArray *borders, float t, const GPtrArray *samples) {
  for (guint i = 0; i < borders->len; i++) {
    const IbBorder *border = &g_array_index(borders, IbBorder, i);
    follow(border, ib_clamp01(t), samples->pdata[border->fill], samples->pdata[border->line]);
  }
}
