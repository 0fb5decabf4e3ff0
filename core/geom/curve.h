/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"

/* The flattening tolerance in pixels, which is too small to see even in anti-aliasing. */
#define IB_FLATNESS 0.04f

typedef struct {
  IbPoint in, anchor, out;
} IbNode;

/* A cubic Bézier stroke as GIMP keeps it: at least one anchor, each between its two handles. */
typedef struct {
  guint n;
  gboolean closed;
  IbNode nodes[];
} IbCurve;

/* Copies `nodes`, or leaves room for them when that is NULL. */
IbCurve *ib_curve_new(const IbNode *nodes, guint n, gboolean closed);
void ib_curve_free(IbCurve *curve);

/* Returns a new curve with straight segments between the line's points. */
IbCurve *ib_curve_from_line(const IbLine *line);

/* Returns a new polyline within `tolerance` pixels of the curve, through every anchor, with no edge
 * of zero length. A curve of no length gives one point. */
IbLine *ib_curve_flatten(const IbCurve *curve, float tolerance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCurve, ib_curve_free)
