/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/measure.h"

/* Travel at even speed along a drawn line, from one point to another that lie at or near it. */
typedef struct IbRoute IbRoute;

/* The line is followed in whichever direction leads from `from` to `to`. A closed one is followed
 * as drawn, and all the way round if the two are at one place on it. */
IbRoute *ib_route_new(const IbLine *line, IbPoint from, IbPoint to);
void ib_route_free(IbRoute *route);

/* Exactly `from` at 0 and `to` at 1, and straight on past them. */
IbPoint ib_route_at(const IbRoute *route, float t);
