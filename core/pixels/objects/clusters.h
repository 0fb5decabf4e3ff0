/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/object.h"

/* Single-linkage clustering of islands by the gaps between their bounding boxes. Each function
 * takes an object that has all the islands, and returns a new array that owns its IbObject,
 * heaviest first. */

/* The distinct clusters at every scale: the whole, a line of text, a word, a letter. Any two are
 * either disjoint or nested. */
GPtrArray *ib_clusters_nested(const IbObject *all);

/* Disjoint clusters, in which islands are together when the gap between them is small for their
 * size. */
GPtrArray *ib_clusters_separate(const IbObject *all);
