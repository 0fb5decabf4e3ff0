/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Unnamed paths of several drawings lie in one list. Their shapes show where each drawing begins,
 * as artists draw the same parts in the same order. Lists are of IbClassifiedPath, bottom first. */

/* The mean difference of each path from the one `step` places on, wherever they lie: about 0 for
 * copies, and 1 or more between a loop and a line. */
double ib_paths_difference(const GPtrArray *paths, guint step);

/* The number of paths after which their shapes come round again; 0 if they do not, or if all are
 * alike. */
guint ib_paths_period(const GPtrArray *paths);

/* For `drawings` drawings of unequal numbers of paths, which one each path is in; NULL unless just
 * that many paths have the shape of the first. Free with g_free(). */
guint *ib_paths_split_at_first_shape(const GPtrArray *paths, guint drawings);

/* Which of `drawings` drawings each path is in; there are as many in each. They come one drawing
 * after another, or part by part, as when each path was duplicated. Free with g_free(). */
guint *ib_paths_split_equally(const GPtrArray *paths, guint drawings);
