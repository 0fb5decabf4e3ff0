/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"

/* One painting operation: the outline of a stroke, or the fill of a shape. The rasteriser and the
 * SVG writer both work from these, so that they paint in the same order. */
typedef struct {
  const IbDrawnStroke *drawn;
  GPtrArray *lines; /* IbLine: those of a filled shape; NULL for an outline */
  IbColor color;    /* opaque */
  float opacity, softness;
  gboolean is_hard; /* with no anti-aliasing */
  IbRect bounds;
  const IbShading *shading; /* of a fill; NULL for an outline */

  /* The rest are for outlines. */
  IbPen pen; /* it keeps its dashes only if they describe `dashes` exactly */

  /* IbLine: the dashes, or NULL to draw the stroke's whole line. If the stroke has pressure they
   * are the dashes' edges, to be filled by the nonzero rule. */
  GPtrArray *dashes;

  /* IbPaintOp: later outlines of the same shape and translucent paint that may overlap this one; or
   * NULL. This one is left out where they are, so that the paint is laid once. */
  GPtrArray *in_front;
} IbPaintOp;

/* Lists the operations (IbPaintOp) for the drawing's visible strokes, from the back. Within a path,
 * all fills come before all outlines. The new array borrows from the drawing. */
GArray *ib_paint_ops_list(const IbDrawing *drawing);
