/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/symmetry.h"

/* Pairs of points, one on each half, that are compared. */
#define PROBES 24

/* The mean distance allowed between freehand mirrored halves, as a share of the outline's
 * length. */
#define MOST_ASYMMETRY 0.008

/* A corner within this share of the length from the axis is on it. */
#define ON_AXIS 0.015

static double asymmetry(const IbMeasure *outline, double u, IbPoint centre, IbPoint axis) {
  double sum = 0;
  for (int i = 0; i < PROBES; i++) {
    double offset = (i + 0.5) / (2 * PROBES);
    IbPoint one = ib_div(ib_sub(ib_measure_point(outline, u + offset), centre), axis),
            other = ib_div(ib_sub(ib_measure_point(outline, u - offset), centre), axis);
    sum += ib_distance(one, ib_point(other.x, -other.y));
  }
  return sum / (PROBES * outline->length);
}

/* Where the outline crosses the line through `centre`, furthest along `axis`. */
static double find_crossing(const IbMeasure *outline, IbPoint centre, IbPoint axis) {
  double u = 0;
  float furthest = -G_MAXFLOAT;
  for (guint i = 0; i < outline->line->n; i++) {
    IbPoint a = ib_div(ib_sub(outline->line->points[i], centre), axis),
            b = ib_div(ib_sub(ib_line_point(outline->line, i + 1), centre), axis);
    if ((a.y > 0) == (b.y > 0))
      continue;
    float share = a.y / (a.y - b.y);
    if (ib_mix(a.x, b.x, share) > furthest) {
      furthest = ib_mix(a.x, b.x, share);
      u = outline->places[i] + share * (outline->places[i + 1] - outline->places[i]);
    }
  }
  return u;
}

/* Writes the `u` of the two points where the outline meets the axis, and returns whether it is
 * symmetric about that axis. */
static gboolean find_poles(const IbMeasure *outline, const GArray *corners, IbPoint axis,
                           double poles[2]) {
  IbPoint centre = ib_line_centroid(outline->line);
  poles[0] = ib_corners_snap(corners, find_crossing(outline, centre, axis), ON_AXIS);
  poles[1] = ib_corners_snap(corners, poles[0] + 0.5, ON_AXIS);
  return asymmetry(outline, poles[0], centre, axis) < MOST_ASYMMETRY;
}

/* The corners of one half, by their share of the way from `from` to `to`. */
static GArray *corners_between(const GArray *corners, double from, double to, gboolean reversed) {
  GArray *half = g_array_new(FALSE, FALSE, sizeof(IbCorner));
  for (guint i = 0; i < corners->len; i++) {
    IbCorner corner = g_array_index(corners, IbCorner, i);
    double offset = to > from ? corner.place - from : from - corner.place;
    corner.place = (offset - floor(offset)) / fabs(to - from);
    corner.turn *= reversed ? -1 : 1;
    if (corner.place < 1)
      g_array_append_val(half, corner);
  }
  return half;
}

/* Two corners that lie close together may have snapped to the same mirror image. */
static gboolean keep_their_order(const GArray *knots, gboolean reversed) {
  for (guint i = 1; i < knots->len; i++) {
    const IbKnot *knot = &g_array_index(knots, IbKnot, i);
    if (knot->u[0] <= knot[-1].u[0] || (reversed ? -1 : 1) * (knot->u[1] - knot[-1].u[1]) <= 0)
      return FALSE;
  }
  return TRUE;
}

/* Matches corners along the first half, and takes their mirror images for the second. */
static GArray *match_halves(const GArray *const corners[2], double ends[2][3], gboolean reversed) {
  g_autoptr(GArray) first = corners_between(corners[0], ends[0][0], ends[0][1], FALSE);
  g_autoptr(GArray) second = corners_between(corners[1], ends[1][0], ends[1][1], reversed);
  g_autoptr(GArray) half = ib_match_corners((const GArray *[]){first, second}, (IbKnot){0}, FALSE);

  guint last = 2 * (half->len - 1);
  GArray *knots = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(IbKnot)), last + 1);
  for (guint i = 0; i <= last; i++)
    for (int side = 0; side < 2; side++) {
      gboolean is_mirrored = i >= half->len;
      double share = g_array_index(half, IbKnot, MIN(i, last - i)).u[side],
             pole = ends[side][is_mirrored ? 2 : 0], u = pole + share * (ends[side][1] - pole);
      g_array_index(knots, IbKnot, i).u[side] =
          is_mirrored ? ib_corners_snap(corners[side], u, ON_AXIS / 2) : u;
    }
  return knots;
}

GArray *ib_symmetry_knots(const IbMeasure *const lines[2], const GArray *const corners[2],
                          gboolean reversed, float turn) {
  const IbPoint axes[] = {ib_point(0, -1), ib_point(1, 0)};
  for (gsize i = 0; i < G_N_ELEMENTS(axes); i++) {
    double poles[2][2];
    if (!find_poles(lines[0], corners[0], axes[i], poles[0]) ||
        !find_poles(lines[1], corners[1], ib_mul(axes[i], ib_polar(1, turn)), poles[1]))
      continue;
    double ends[2][3] = {{poles[0][0], poles[0][1], poles[0][0] + 1},
                         {poles[1][0], poles[1][1] - reversed, poles[1][0] + (reversed ? -1 : 1)}};
    g_autoptr(GArray) knots = match_halves(corners, ends, reversed);
    if (keep_their_order(knots, reversed))
      return g_steal_pointer(&knots);
  }
  return NULL;
}
