/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/laws.h"

#include "core/strokes/morph/blend.h"

/* An area may be this factor outside the range of its keys. */
#define AREA_SLACK 1.25f

/* Outlines are checked at so many moments, once simplified to within this share of their length. */
#define MOMENTS 3
#define TOLERANCE 0.0005f

static IbLine *line_at(const IbMorph *morph, float t) {
  IbLine *line = ib_line_new(NULL, morph->n, FALSE);
  ib_morph_points_at(morph, t, line->points);
  return line;
}

float ib_morph_shrinkage(const IbMorph *morph) {
  g_autoptr(IbLine) halfway = line_at(morph, 0.5f);
  return morph->length > 0 ? MAX(1 - (float)ib_line_length(halfway) / morph->length, 0) : 0;
}

float ib_morph_stretch(const IbMorph *morph) {
  float change = 0;
  for (const IbMorphPoint *point = morph->points + 1; point < morph->points + morph->n; point++)
    change += fabsf(morph->frame.scale * ib_distance(point[-1].at[0], point->at[0]) -
                    ib_distance(point[-1].at[1], point->at[1]));
  return change / MAX(morph->length, 1);
}

static gboolean straddles(IbPoint a, IbPoint b, IbPoint c, IbPoint d) {
  return ib_cross(ib_sub(b, a), ib_sub(c, a)) * ib_cross(ib_sub(b, a), ib_sub(d, a)) < 0;
}

/* Where an outline crosses itself it makes two loops. This is the area of the smaller, at the
 * crossing where that is greatest. The line repeats its first point. */
static float largest_loop(const IbLine *line) {
  const IbPoint *points = line->points;
  float largest = 0, whole = (float)ib_line_area(line);
  for (guint i = 0; i + 3 < line->n; i++) {
    float loop = 0;
    for (guint j = i + 2; j + 1 < line->n; j++) {
      loop += ib_cross(ib_sub(points[j - 1], points[i + 1]), ib_sub(points[j], points[i + 1])) / 2;
      if (straddles(points[i], points[i + 1], points[j], points[j + 1]) &&
          straddles(points[j], points[j + 1], points[i], points[i + 1]))
        largest = MAX(largest, MIN(fabsf(loop), fabsf(whole - loop)));
    }
  }
  return largest;
}

typedef struct {
  float area, loop;
} Outline;

static Outline outline_at(const IbMorph *morph, float t) {
  g_autoptr(IbLine) line = line_at(morph, t);
  g_autoptr(IbLine) rough = ib_line_simplify(line, TOLERANCE * morph->length);
  return (Outline){fabsf((float)ib_line_area(line)),
                   ib_line_crosses(rough, rough) ? largest_loop(rough) : 0};
}

float ib_morph_distortion(const IbMorph *morph) {
  if (!ib_morph_is_closed(morph) || morph->still)
    return 0;
  Outline first = outline_at(morph, 0), last = outline_at(morph, 1);
  float least = MIN(first.area, last.area) / AREA_SLACK,
        most = MAX(first.area, last.area) * AREA_SLACK;
  float worst = 0;
  for (int i = 1; i <= MOMENTS; i++) {
    Outline now = outline_at(morph, (float)i / (MOMENTS + 1));
    worst = MAX(worst,
                MAX(now.loop - MAX(first.loop, last.loop), MAX(least - now.area, now.area - most)));
  }
  /* A band one pixel wide is added, so that a sliver's share is not all noise. */
  return worst / ((first.area + last.area) / 2 + morph->length);
}
