/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Divides one list of unnamed paths into drawings by their shapes. This works because artists tend
 * to draw the same parts in the same order each time. Lists are of IbClassifiedPath, bottom
 * first. */

/* The difference in shape between two paths, whatever their positions on the canvas. It is about 0
 * for copies, and 1 or more between a closed and an open stroke. */
double ib_path_difference(const IbClassifiedPath *first, const IbClassifiedPath *second);

/* The mean of that between each path and the one `step` later in the list. */
double ib_paths_difference(const GPtrArray *paths, guint step);

/* The number of paths after which the shapes repeat; 0 if they do not, or if all are alike. */
guint ib_paths_period(const GPtrArray *paths);

/* Returns the index of each path's drawing, starting a new drawing at each path that has the shape
 * of the first. NULL unless that makes exactly `drawings` of them. Free with g_free(). */
guint *ib_paths_split_at_first_shape(const GPtrArray *paths, guint drawings);

/* Returns the index of each path's drawing. The number of paths must be a multiple of `drawings`.
 * The shapes show whether the list runs drawing by drawing, or part by part as it does when each
 * path was duplicated. Free with g_free(). */
guint *ib_paths_split_equally(const GPtrArray *paths, guint drawings);
