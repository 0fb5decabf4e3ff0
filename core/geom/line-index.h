/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"

/* A spatial index that finds which of many polylines pass near a point. */
typedef struct IbLineIndex IbLineIndex;

/* `reach` is the radius of every query, in pixels. The index keeps no pointer to the lines. */
IbLineIndex *ib_line_index_new(const IbLine *const *lines, guint n, float reach);
void ib_line_index_free(IbLineIndex *index);

/* Writes the indices of the lines that may be within reach, nearest first, and returns how many.
 * Distances are to sampled points, so the caller must make the exact test. */
#define IB_MOST_NEAR_LINES 8
guint ib_line_index_near(const IbLineIndex *index, IbPoint point, guint lines[IB_MOST_NEAR_LINES]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLineIndex, ib_line_index_free)
