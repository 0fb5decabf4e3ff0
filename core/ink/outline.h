/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"
#include "core/model/stroke.h"

typedef enum {
  IB_OUTLINE_UNSEEN, /* hidden, or off the canvas, from end to end */
  IB_OUTLINE_NONE,
  IB_OUTLINE_FOUND,
} IbOutline;

/* Sets the stroke's colour, pen and pressure from cross-sections of its ink. Its fill must be in
 * the buffer already. If `rough` is set it takes fewer sections, which are enough to tell what the
 * stroke hides. If it `is_bordered` by other paths, only ink that is clear of them can be its own.
 */
IbOutline ib_ink_read_outline(IbInkBuffer *buffer, IbPaintOp op, IbStroke *stroke, gboolean rough,
                              gboolean is_bordered);
