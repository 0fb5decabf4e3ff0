/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/stroke.h"

/* Evidence of the order in which paths were inked, which need not be that of their stack. */
typedef struct IbInkOrder IbInkOrder;

/* Borrows a key's strokes, from the back. */
IbInkOrder *ib_ink_order_new(GPtrArray *strokes);
void ib_ink_order_free(IbInkOrder *order);

/* Counts a pixel where the strokes at two positions overlap, and the ink is that of `front`. */
void ib_ink_order_vote(IbInkOrder *order, guint back, guint front);

/* Moves whole paths in the list of strokes, just so far as the evidence asks. Returns whether any
 * moved. Ranks are left as they are. */
gboolean ib_ink_order_apply(IbInkOrder *order);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbInkOrder, ib_ink_order_free)
