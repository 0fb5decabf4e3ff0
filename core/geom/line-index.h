/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"

/* Finds which of many lines pass near a point. */
typedef struct IbLineIndex IbLineIndex;

/* For questions about `reach` pixels. It keeps no pointer to the lines. */
IbLineIndex *ib_line_index_new(const IbLine *const *lines, guint n, float reach);
void ib_line_index_free(IbLineIndex *index);

/* Writes the numbers of the lines that may be within reach, nearest first; returns how many. */
#define IB_MOST_NEAR_LINES 8
guint ib_line_index_near(const IbLineIndex *index, IbPoint point, guint lines[IB_MOST_NEAR_LINES]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLineIndex, ib_line_index_free)
