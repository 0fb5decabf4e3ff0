/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"
#include "core/model/track-art.h"

/* Recovers the style of a key's paths from its pixels, which are called its ink. GIMP does not
 * record how a path was stroked or filled, so the colour, width, softness, caps, joins, dashes,
 * pressure and paint order must be measured. The method is analysis by synthesis: the strokes are
 * redrawn from the back, each is measured against what is drawn under it, and the passes repeat so
 * that each knows from the last what hides it.
 *
 * 1. buffer.h holds the ink beside the redrawing.
 * 2. fill.h and outline.h measure one path, with color.h, cross-section.h, caps.h, dashes.h,
 *    pressure.h and shading.h.
 * 3. paint.h draws it, and order.h restacks paths where overlaps show another order.
 * 4. comparison.h tests whether the redrawing explains the ink.
 *
 * Keys whose paths were moved after inking get their styles from copied-styles.h or stale-ink.h. */

/* How a key's pixels relate to its strokes. */
typedef enum {
  IB_INK_NONE,    /* there is only paper */
  IB_INK_STROKES, /* the ink is exactly the strokes, stroked or filled */
  IB_INK_CUT_OFF, /* the same, but the strokes continue past the edge of the layer */
  IB_INK_ART,     /* the ink has something that the strokes do not explain */
} IbInk;

/* Whether the names of the key's layer or paths show that they came from an SVG file. */
gboolean ib_key_art_is_svg(const IbKeyArt *key);

/* Sets each stroke's style and pressure from the key's picture, which must have pixels. A stroke
 * with no ink gets no outline and no fill. `paper` may be NULL. `known` is the set of IbPath whose
 * strokes have their style already.
 *
 * Unless the result is IB_INK_ART, the strokes are restacked in the order that the ink shows, and
 * a little ink that lies apart from them all is set aside as the key's `marks`. */
IbInk ib_ink_read(IbKeyArt *key, const IbPaper *paper, IbRect canvas, GHashTable *known);
