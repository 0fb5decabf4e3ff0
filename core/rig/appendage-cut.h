/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"
#include "core/rig/skeleton.h"

/* Lifts a figure off its appendages (appendages.h), whose `fill` is given, and paints them in
 * behind it: across whatever they show on both sides of, and as far as the `spine` if they do not
 * reach that. `radius` is a typical limb's. Returns a new raster of the figure, and leaves only the
 * appendages in the art. */
IbRaster *ib_lift_off_appendages(IbFlatArt *art, const IbMask *fill, const IbBone *spine,
                                 float radius);
