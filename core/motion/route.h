/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/measure.h"

/* A motion path: travel at constant speed along a drawn line, between two points on the canvas. The
 * line is bent to start and end exactly on them. */
typedef struct IbRoute IbRoute;

/* An open line is followed in whichever direction leads from `from` to `to`. A closed one is
 * followed as drawn, and for a whole lap if both are at about the same point on it. `shares` is 0
 * and 1 for the whole journey, or else the shares of it at which `from` and `to` lie. The line is
 * copied. */
IbRoute *ib_route_new(const IbLine *line, const double shares[2], IbPoint from, IbPoint to);
void ib_route_free(IbRoute *route);

/* `from` at 0 and `to` at 1. Beyond those it continues along the tangent. */
IbPoint ib_route_at(const IbRoute *route, float t);

/* The unit direction of travel at `t`, which is limited to 0 to 1. It is zero only on a route of no
 * length. */
IbPoint ib_route_heading(const IbRoute *route, float t);

/* Whether the route has doubled back by `t`, for something that set off heading right, or left if
 * `side` is negative. Going straight up or down changes nothing. */
gboolean ib_route_doubles_back(const IbRoute *route, float side, float t);
