/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/indexer.h"

/* A pixel that a cutout does not change can be clear or be drawn again, and looks the same either
 * way. The packer chooses what will compress best, by running the GIF's LZW coder in advance. */
typedef struct IbLzwOptimizer IbLzwOptimizer;

/* For a palette of so many colours. */
IbLzwOptimizer *ib_lzw_optimizer_new(int colors);
void ib_lzw_optimizer_free(IbLzwOptimizer *optimizer);

/* Whether a GIF has an index to spare for IB_CLEAR, beside the colours among these. */
gboolean ib_indices_leave_room(const IbIndex *indices, gsize n);

/* Makes clear some of the `n` indices that are the same as those `under` them, but none if that
 * would leave no unused index to stand for clear. */
void ib_lzw_optimizer_choose(IbLzwOptimizer *optimizer, const IbIndex *under, gsize n, IbIndex *indices);
