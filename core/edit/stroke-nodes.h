/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to a part of a stroke, in the key at the edit's time. Coordinates are those in which the
 * track is drawn. */

/* A new curve of the chain as it shows, with the nodes that it has in its key, or fitted ones
 * between keys. NULL if it does not show. */
IbCurve *ib_edit_stroke_curve(const IbEdit *edit, int chain);

/* Gives the chain that curve, and keeps its style and pressure. */
void ib_edit_reshape(IbEdit *edit, int chain, const IbCurve *curve);

/* The three points of a node. */
typedef enum {
  IB_NODE_IN,
  IB_NODE_ANCHOR,
  IB_NODE_OUT,
} IbNodePart;

/* An anchor takes its handles along, but with `breaks` it stays, and new handles are pulled out of
 * it. A handle turns the opposite one with it if the node was smooth, unless it `breaks`. */
void ib_curve_move_node(IbCurve *curve, guint node, IbNodePart part, IbPoint to, gboolean breaks);

/* Returns a new curve of the same shape with one more node, as near as can be to the point. `node`
 * gets its index. The curve must have two nodes or more. */
IbCurve *ib_curve_add_node(const IbCurve *curve, IbPoint near, guint *node);

/* Returns a new curve without that node, or NULL if too few would be left. */
IbCurve *ib_curve_remove_node(const IbCurve *curve, guint node);

/* Cuts away what lies within `radius` pixels of the line, from all strokes that can be edited.
 * Returns FALSE, and changes nothing, if there is none. */
gboolean ib_edit_erase(IbEdit *edit, const IbLine *eraser, float radius);
