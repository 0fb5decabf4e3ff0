/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"
#include "core/ink/order.h"

/* Draws strokes on a sheet as the renderer would. Where a coat goes over another, `order` is told
 * which of them the ink shows; it may be NULL. */

void ib_ink_paint_outline(IbInkBuffer *buffer, IbPaintOp op, const IbStroke *stroke,
                          IbInkOrder *order);

/* The fills of the `n` strokes of one path. Those of one colour fill together, even-odd. */
void ib_ink_paint_fills(IbInkBuffer *buffer, IbPaintOp op, IbStroke *const *strokes, guint n,
                        IbInkOrder *order);
