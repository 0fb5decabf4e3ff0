/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/cut.h"

/* Amodal completion of what a limb covered. Removes the limb from the art, and paints the body in
 * its place: the shape by bridging the gap and following the bones that pass behind, the colour
 * from the nearest region, and the outline by inking the new edge. */
void ib_complete_body(const IbCut *cut);
