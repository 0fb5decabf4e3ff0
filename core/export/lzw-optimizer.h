/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/indexer.h"

/* A pixel that a delta frame does not change can be transparent or be drawn again, and looks the
 * same either way. This simulates the GIF's LZW coder to choose what will compress best. */
typedef struct IbLzwOptimizer IbLzwOptimizer;

/* `colors` is the size of the palette. */
IbLzwOptimizer *ib_lzw_optimizer_new(int colors);
void ib_lzw_optimizer_free(IbLzwOptimizer *optimizer);

/* Whether the indices leave one of a GIF's 256 unused, which can then stand for IB_CLEAR. */
gboolean ib_indices_leave_room(const IbIndex *indices, gsize n);

/* Replaces with IB_CLEAR some of the `n` indices that equal those `under` them. It replaces none if
 * that would leave no unused index to stand for IB_CLEAR. */
void ib_lzw_optimizer_choose(IbLzwOptimizer *optimizer, const IbIndex *under, gsize n,
                             IbIndex *indices);
