/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/corners.h"

/* Radians. A gentler bend is part of the curve. */
#define LEAST_TURN 0.35f

/* How far a corner's two sides are followed, as a share of the line's length. */
#define REACH 0.03

/* An even arc turns half as much when followed half as far; a corner turns just as much. */
#define SHARPNESS 0.72f

/* A hand strays by this many pixels, or this share of a long line. */
#define TREMOR 1.5
#define TREMOR_SHARE 0.002

/* The most of a typical side that is followed, and the share of that within which corners are one.
 */
#define SIDE_SHARE 0.6
#define ONE_CORNER 0.75

static float turn_at(const IbMeasure *measure, double place, double reach) {
  IbPoint here = ib_measure_point(measure, place);
  return ib_angle_between(ib_sub(here, ib_measure_point(measure, place - reach)),
                          ib_sub(ib_measure_point(measure, place + reach), here));
}

/* The turn at a place if it is that of a corner, else 0. */
static float corner_at(const IbMeasure *measure, double place, double reach) {
  if (!measure->line->closed && MIN(place, 1 - place) < reach / 2)
    return 0;
  float wide = turn_at(measure, place, reach);
  if (fabsf(wide) < LEAST_TURN)
    return 0;
  return ib_angle_near(turn_at(measure, place, reach / 2), wide) / wide >= SHARPNESS ? wide : 0;
}

/* Sides of a many-pointed shape are shorter than REACH, so it is cut to a typical side. */
static double reach_for(const IbMeasure *measure) {
  g_autoptr(IbLine) rough =
      ib_line_simplify(measure->line, MAX(TREMOR, TREMOR_SHARE * measure->length));
  return MIN(REACH, SIDE_SHARE / rough->n);
}

static void keep_sharper(IbCorner *kept, IbCorner other) {
  if (fabsf(other.turn) > fabsf(kept->turn))
    *kept = other;
}

GArray *ib_corners_find(const IbMeasure *measure) {
  GArray *corners = g_array_new(FALSE, FALSE, sizeof(IbCorner));
  if (measure->length == 0)
    return corners;

  double reach = reach_for(measure);
  IbCorner *last = NULL;
  for (guint i = 0; i < measure->line->n; i++) {
    IbCorner corner = {measure->places[i], corner_at(measure, measure->places[i], reach)};
    if (corner.turn == 0)
      continue;
    if (last && corner.place - last->place < ONE_CORNER * reach) {
      keep_sharper(last, corner);
    } else {
      g_array_append_val(corners, corner);
      last = &g_array_index(corners, IbCorner, corners->len - 1);
    }
  }

  const IbCorner *first = (IbCorner *)corners->data;
  if (measure->line->closed && corners->len > 1 &&
      first->place + 1 - last->place < ONE_CORNER * reach)
    g_array_remove_index(corners, fabsf(first->turn) >= fabsf(last->turn) ? corners->len - 1 : 0);
  return corners;
}

double ib_corners_snap(const GArray *corners, double place, double reach) {
  double nearest = place;
  for (guint i = 0; i < corners->len; i++) {
    double way = remainder(g_array_index(corners, IbCorner, i).place - place, 1);
    if (fabs(way) < reach) {
      reach = fabs(way);
      nearest = place + way;
    }
  }
  return nearest;
}
