/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/object.h"

/* Ways to gather islands into objects by the gaps between them (single linkage). Each takes an
 * object that has all the islands, and returns an array of IbObject. */

/* Every set that stands clear of the rest, heaviest first: the whole, a line of text, a word, a
 * letter. Any two are either apart or one within the other. */
GPtrArray *ib_clusters_nested(const IbObject *all);

/* Separate things: islands are together when the gap between them is small for their size. */
GPtrArray *ib_clusters_separate(const IbObject *all);
