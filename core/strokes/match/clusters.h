/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/stroke.h"

/* Sorts strokes (IbStroke) into the things that they draw: those that overlap or lie close together
 * are one. Returns, for each thing, a GArray of the strokes' numbers (guint). */
GPtrArray *ib_stroke_clusters_find(const GPtrArray *strokes);

/* The same for items that each have a stroke. Returns, for each thing, a GPtrArray of its items. */
GPtrArray *ib_stroke_clusters_of(const GPtrArray *items,
                                 const IbStroke *(*stroke_of)(gconstpointer item));
