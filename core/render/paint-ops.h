/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"

/* One outline, or one shape's fill. */
typedef struct {
  const IbDrawnStroke *drawn;
  GPtrArray *lines; /* of the shape; NULL for an outline */
  IbColor color;    /* opaque */
  float opacity, softness;
  gboolean is_hard; /* with no anti-aliasing */
  IbRect bounds;
} IbPaintOp;

/* What the drawing's marks lay down (IbPaintOp), from the back. It borrows from the drawing. */
GArray *ib_paint_ops_list(const IbDrawing *drawing);
