/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"

/* Layer decomposition: a limb that passes over the body cannot be warped in one sheet with it, so
 * this lifts such limbs off two flat drawings, and leaves the body whole behind them (after Sýkora
 * and others 2010, and Zhu and others 2016). The stages are:
 *
 * 1. Divide each key into segments by colour and outline (segments.h).
 * 2. Pair the segments that keep their shape (segment-pairs.h).
 * 3. Grow each pair that the single sheet failed on into a limb (limbs.h, with outline.h).
 * 4. Order the limbs and the body in depth (depth-order.h).
 * 5. From the back, matte each layer, and complete it where others hide it (completion.h). */

/* One layer of a drawing, in both keys. */
typedef struct {
  IbPixels *pictures[2];
  IbAffine map; /* its motion, roughly */
} IbDrawingLayer;

/* Returns a new array that owns its IbDrawingLayer, from back to front.
 * Returns NULL if there is no limb to lift. `sheet` is the flow between the whole pictures. With
 * `is_hard`, the layers have only the pictures' own colours. */
GArray *ib_drawing_layers_find(IbPixels *const pictures[2], const IbFlow *sheet, gboolean is_hard);
