/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/corners.h"

/* Radians. A gentler bend is part of the curve. */
#define MIN_ANGLE 0.35f

/* The angle is measured between chords of this fraction of the line's length on each side. */
#define WINDOW 0.03

/* The least ratio of the angle over half the window to that over all of it. The ratio is 0.5 on a
 * circular arc, and 1 at a corner. */
#define SHARPNESS 0.72f

/* A hand-drawn line wobbles by this many pixels, or by this fraction of its length if it is
 * long. */
#define JITTER_PIXELS 1.5
#define JITTER_FRACTION 0.002

/* The window is at most the first fraction of a mean side. Corners within the second fraction of a
 * window are merged. */
#define SIDE_FRACTION 0.6
#define MERGE_FRACTION 0.75

static float angle_at(const IbMeasure *measure, double u, double window) {
  IbPoint here = ib_measure_point(measure, u);
  return ib_angle_between(ib_sub(here, ib_measure_point(measure, u - window)),
                          ib_sub(ib_measure_point(measure, u + window), here));
}

/* The angle at `u` if there is a corner there, or else 0. */
static float corner_at(const IbMeasure *measure, double u, double window) {
  if (!measure->line->closed && MIN(u, 1 - u) < window / 2)
    return 0;
  float wide = angle_at(measure, u, window);
  if (fabsf(wide) < MIN_ANGLE)
    return 0;
  return ib_angle_near(angle_at(measure, u, window / 2), wide) / wide >= SHARPNESS ? wide : 0;
}

/* A shape with many points has sides shorter than WINDOW, so the window shrinks to fit them. */
static double choose_window(const IbMeasure *measure) {
  g_autoptr(IbLine) rough =
      ib_line_simplify(measure->line, MAX(JITTER_PIXELS, JITTER_FRACTION * measure->length));
  return MIN(WINDOW, SIDE_FRACTION / rough->n);
}

static void keep_sharper(IbCorner *kept, IbCorner other) {
  if (fabsf(other.turn) > fabsf(kept->turn))
    *kept = other;
}

GArray *ib_corners_find(const IbMeasure *measure) {
  GArray *corners = g_array_new(FALSE, FALSE, sizeof(IbCorner));
  if (measure->length == 0)
    return corners;

  double window = choose_window(measure);
  IbCorner *last = NULL;
  for (guint i = 0; i < measure->line->n; i++) {
    IbCorner corner = {measure->places[i], corner_at(measure, measure->places[i], window)};
    if (corner.turn == 0)
      continue;
    if (last && corner.place - last->place < MERGE_FRACTION * window) {
      keep_sharper(last, corner);
    } else {
      g_array_append_val(corners, corner);
      last = &g_array_index(corners, IbCorner, corners->len - 1);
    }
  }

  const IbCorner *first = (IbCorner *)corners->data;
  if (measure->line->closed && corners->len > 1 &&
      first->place + 1 - last->place < MERGE_FRACTION * window)
    g_array_remove_index(corners, fabsf(first->turn) >= fabsf(last->turn) ? corners->len - 1 : 0);
  return corners;
}

double ib_corners_snap(const GArray *corners, double u, double window) {
  double nearest = u;
  for (guint i = 0; i < corners->len; i++) {
    double offset = remainder(g_array_index(corners, IbCorner, i).place - u, 1);
    if (fabs(offset) < window) {
      window = fabs(offset);
      nearest = u + offset;
    }
  }
  return nearest;
}
