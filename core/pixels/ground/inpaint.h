/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"
#include "core/pixels/flow/mask.h"

/* Replaces the colours in the hole by a membrane that is stretched from those round it. Both cover
 * one rectangle. If the hole is all of it, they become transparent. */
void ib_inpaint(IbRaster *colors, const IbMask *hole);
