/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/motion/detour.h"

#include "core/art/key-shape.h"

/* Radians. The keys may turn by this much more or less than the route does, and still follow it. A
 * route must turn by twice this for that to be evidence. */
#define TURN_TOLERANCE 0.45f

/* The sine of the angle within which a long drawing lies along its route. */
#define ALONG 0.17f

/* The keys face along the route if they turn from one end to the other as it does. If it ends as it
 * began, as a lap does, the drawing must also be long, and lie along it. */
IbDetour ib_detour_new(const IbKeyArt *key, IbPoint from, IbPoint to, float turn) {
  IbDetour detour = {.turns = key->gap.turns};
  if (!key->route)
    return detour;
  detour.route = ib_route_new(key->route, key->route_part, from, to);
  IbPoint start = ib_route_heading(detour.route, 0), end = ib_route_heading(detour.route, 1);
  float swing = ib_angle_between(start, end), miss = ib_angle_near(swing - turn, 0);
  detour.own_turn = turn + miss;
  detour.steers = ib_norm(start) > 0 && fabsf(miss) < TURN_TOLERANCE;
  if (detour.steers && fabsf(swing) < 2 * TURN_TOLERANCE) {
    IbPoint axis = key->bones ? ib_point(0, 0) : ib_key_shape(key).axis;
    detour.steers =
        ib_norm(axis) > 0 && fabsf(ib_cross(axis, start)) < ALONG && fabsf(sinf(miss)) < ALONG;
  }
  return detour;
}

IbPoint ib_detour_steering(const IbDetour *detour, float t) {
  if (!detour->steers)
    return ib_point(1, 0);
  float swing =
      ib_angle_between(ib_route_heading(detour->route, 0), ib_route_heading(detour->route, t));
  return ib_polar(1, swing - t * detour->own_turn);
}
