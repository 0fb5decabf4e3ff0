/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/cut.h"

/* Amodal completion of what a limb covered. Removes the limb from the art, and paints the body in
 * its place: the shape by bridging the gap and following the bones that pass behind, the colour
 * from the regions round it (fill-sources.h), and the outline by inking the new edge. */
void ib_complete_body(const IbCut *cut);

/* Leaves room for an outline between a mask over the cut's window and the air. */
void ib_cut_keep_from_air(const IbCut *cut, IbMask *fill);

/* Repaints all that the cut takes within its window. `inner` is the whole body without its outline,
 * and is spoilt. */
void ib_paint_behind(const IbCut *cut, IbMask *inner);

/* Call this after the last cut. What was painted in over a limb that lies behind the body would
 * show while that limb is still. This removes it from the art, and returns it to be drawn behind
 * the limbs, or NULL if there is none. */
IbRaster *ib_take_body_backing(IbFlatArt *art);
