/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/stroke.h"

/* Groups strokes (IbStroke) into clusters, which approximate the separate objects in a drawing: the
 * connected components of their slightly enlarged bounding boxes. Returns a new array that owns,
 * for each cluster, a GArray of stroke indices (guint) in rising order. */
GPtrArray *ib_stroke_clusters_find(const GPtrArray *strokes);

/* The same for items that each have a stroke. Each cluster is a GPtrArray of borrowed items. */
GPtrArray *ib_stroke_clusters_of(const GPtrArray *items,
                                 const IbStroke *(*stroke_of)(gconstpointer item));
