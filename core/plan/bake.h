/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/pixels/objects/link.h"

/* What the links (IbLink) of a bent picture give at their end, as new pixels; NULL if that is
 * nothing. It is cropped to three times the size of the canvas. */
IbPixels *ib_links_bake(const GPtrArray *links, const IbTrackArt *art);
