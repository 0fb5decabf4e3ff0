/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"
#include "core/model/track-art.h"

/* What a key's ink is, given its strokes. */
typedef enum {
  IB_INK_NONE,    /* there is only paper */
  IB_INK_STROKES, /* just the strokes, stroked or filled */
  IB_INK_CUT_OFF, /* the same, but they run on where the layer ends */
  IB_INK_ART,     /* more than the strokes, or something else */
} IbInk;

/* Reads each stroke's style and pressure from the key's picture, which must have pixels, by drawing
 * the strokes and comparing. A stroke with no ink gets no outline and no fill. `paper` may be NULL.
 * `known` is the set of IbPath whose strokes have their style already.
 *
 * Unless the ink is art, the strokes are restacked in the order that it shows. */
IbInk ib_ink_read(IbKeyArt *key, const IbPaper *paper, IbRect canvas, GHashTable *known);
