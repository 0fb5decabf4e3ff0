/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/stroke.h"

/* Votes on the order in which paths were painted, which need not be their order in GIMP's stack. */
typedef struct IbInkOrder IbInkOrder;

/* Borrows an array of a key's strokes, from the back, which ib_ink_order_apply() reorders. */
IbInkOrder *ib_ink_order_new(GPtrArray *strokes);
void ib_ink_order_free(IbInkOrder *order);

/* Counts one pixel where the strokes at two positions overlap, and the ink is that of `front`. */
void ib_ink_order_vote(IbInkOrder *order, guint back, guint front);

/* Sorts whole paths topologically by the votes, and otherwise keeps their order. Returns whether
 * any moved. The strokes' ranks are not updated. */
gboolean ib_ink_order_apply(IbInkOrder *order);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbInkOrder, ib_ink_order_free)
