/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Finds the layer that each path was stroked or filled on, by sampling the contrast across the
 * path: along a traced line or edge, the samples agree. Returns, for each of `paths`
 * (IbClassifiedPath), one of `layers` (IbClassifiedLayer, all painted) or NULL. Free with
 * g_free(). */
IbClassifiedLayer **ib_find_traced_layers(const GPtrArray *paths, const GPtrArray *layers,
                                          IbRect canvas);

/* The share of the path, from 0 to 1, that runs along a line or an edge in the pixels. */
float ib_traced_share(const IbPath *path, const IbPixels *pixels, IbRect canvas);

/* Whether two paths with these bounds lie in the same place. */
gboolean ib_bounds_coincide(IbRect a, IbRect b);
