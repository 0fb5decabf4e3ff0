/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/stroke.h"

/* Groups `n` items that each have a stroke into clusters, which approximate the separate things in
 * a drawing: the connected components of the strokes' slightly enlarged bounding boxes. Returns a
 * new array that owns, for each cluster, a GPtrArray of borrowed items in their given order. */
GPtrArray *ib_stroke_clusters_of(gpointer *items, guint n,
                                 const IbStroke *(*stroke_of)(gconstpointer item));
