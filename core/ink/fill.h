/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"
#include "core/model/stroke.h"

/* Sets the fill of the `n` strokes of one path, which is not yet drawn on the sheet. Open strokes
 * count as closed, as in GIMP's Fill Path. A hole gets the fill of the stroke around it. */
void ib_ink_read_fills(IbInkBuffer *buffer, IbPaintOp op, IbStroke *const *strokes, guint n);
