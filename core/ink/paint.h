/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"
#include "core/ink/order.h"

/* Draws strokes into the buffer as the renderer would. Where one operation covers another, a vote
 * for the one that the ink shows is added to `order`, which may be NULL. */

void ib_ink_paint_outline(IbInkBuffer *buffer, IbPaintOp op, const IbStroke *stroke,
                          IbInkOrder *order);

/* Draws the fills of the `n` strokes of one path. Those of one colour are filled together, by the
 * rule of the first. */
void ib_ink_paint_fills(IbInkBuffer *buffer, IbPaintOp op, IbStroke *const *strokes, guint n,
                        IbInkOrder *order);
