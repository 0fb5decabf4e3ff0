/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/order.h"
#include "core/ink/sheet.h"

/* Draws strokes on a sheet as the renderer would. Where a coat goes over another, `order` is told
 * which of them the ink shows; it may be NULL. */

void ib_coat_outline(IbInkSheet *sheet, IbInkCoat coat, const IbStroke *stroke, IbInkOrder *order);

/* The fills of the `n` strokes of one path. Those of one colour fill together, even-odd. */
void ib_coat_fills(IbInkSheet *sheet, IbInkCoat coat, IbStroke *const *strokes, guint n,
                   IbInkOrder *order);
