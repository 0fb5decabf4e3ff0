/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"
#include "core/model/stroke.h"

/* Sets the fills of the `n` strokes of one path, which must not be drawn in the buffer yet. Open
 * strokes count as closed, as in GIMP's Fill Path. A hole gets the fill of the stroke around it, so
 * that the even-odd rule leaves it empty. */
void ib_ink_read_fills(IbInkBuffer *buffer, IbPaintOp op, IbStroke *const *strokes, guint n);
