/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/motion/route.h"

/* Ends that are less than this share of a closed line apart mean a whole lap. */
#define SAME_U 0.03

/* A tangent is measured over the route's length divided by this, to each side. */
#define STEPS 64

/* A heading whose x is within this of 0 goes neither left nor right. */
#define UPRIGHT 0.05f

struct IbRoute {
  IbLine *line;
  IbMeasure *measure;
};

static IbLine *slice_closed(const IbMeasure *drawn, double share, IbPoint from, IbPoint to) {
  double start = ib_measure_nearest(drawn, from), distance = ib_measure_nearest(drawn, to) - start;
  /* A whole journey is at most a lap, so a part of it is within half a lap of half its share. */
  if (share < 1)
    distance = share / 2 + remainder(distance - share / 2, 1);
  else
    distance = fabs(remainder(distance, 1)) < SAME_U ? 1 : distance - floor(distance);
  return ib_measure_slice(drawn, start, start + distance);
}

/* The sum of the squared distances by which the ends of that slice miss the two points. */
static float misfit(const IbMeasure *drawn, double start, double end, IbPoint from, IbPoint to) {
  return ib_distance2(ib_measure_point(drawn, start), from) +
         ib_distance2(ib_measure_point(drawn, end), to);
}

static IbLine *travelled_part(const IbLine *line, const double shares[2], IbPoint from,
                              IbPoint to) {
  g_autoptr(IbMeasure) drawn = ib_measure_new(line);
  double start = CLAMP(shares[0], 0, 1), end = CLAMP(shares[1], 0, 1);
  if (line->closed)
    return slice_closed(drawn, end - start, from, to);
  if (misfit(drawn, 1 - start, 1 - end, from, to) < misfit(drawn, start, end, from, to))
    return ib_measure_slice(drawn, 1 - start, 1 - end);
  return ib_measure_slice(drawn, start, end);
}

IbRoute *ib_route_new(const IbLine *line, const double shares[2], IbPoint from, IbPoint to) {
  g_autoptr(IbLine) part = travelled_part(line, shares, from, to);
  g_autoptr(IbMeasure) drawn = ib_measure_new(part);
  IbPoint offsets[2] = {ib_sub(from, part->points[0]), ib_sub(to, part->points[part->n - 1])};

  IbRoute *route = g_new(IbRoute, 1);
  route->line = ib_line_copy(part);
  for (guint i = 0; i < part->n; i++)
    route->line->points[i] = ib_add(
        part->points[i], ib_lerp(offsets[0], offsets[1], i + 1 == part->n ? 1 : drawn->places[i]));
  route->measure = ib_measure_new(route->line);
  return route;
}

void ib_route_free(IbRoute *route) {
  ib_measure_free(route->measure);
  ib_line_free(route->line);
  g_free(route);
}

IbPoint ib_route_at(const IbRoute *route, float t) {
  float within = ib_clamp01(t), length = route->measure->length;
  return ib_step(ib_measure_point(route->measure, within),
                 ib_measure_direction(route->measure, within, length / STEPS),
                 (t - within) * length);
}

IbPoint ib_route_heading(const IbRoute *route, float t) {
  double u = ib_clamp01(t), reach = route->measure->length / STEPS;
  IbPoint heading = ib_measure_direction(route->measure, u, reach);
  /* Where a line turns straight back on itself, the chord across that point has no length. */
  return ib_norm(heading) > 0.5f ? heading
                                 : ib_measure_direction(route->measure, u - 1.0 / STEPS, reach);
}

gboolean ib_route_doubles_back(const IbRoute *route, float side, float t) {
  for (int back = 0; back <= ib_clamp01(t) * STEPS; back++) {
    float across = ib_route_heading(route, ib_clamp01(t) - (float)back / STEPS).x;
    if (fabsf(across) > UPRIGHT)
      return across * side < 0;
  }
  return FALSE;
}
