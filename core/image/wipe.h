/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* Sweeps one mask into another by shape-based interpolation (Raya and Udupa, 1990): the signed
 * distances to the two edges are blended, and turned back into coverage. Only the edge matters, so
 * a mask may run off its layer, or cover all of it. A mask here is the alpha of some pixels, and
 * NULL is one that hides everything. */

/* Whether one of the two shows all that the other does within `rect`. */
gboolean ib_masks_are_nested(const IbPixels *a, const IbPixels *b, IbRect rect);

typedef struct IbWipe IbWipe;

/* The masks are nested. It takes a reference to each. */
IbWipe *ib_wipe_new(IbPixels *from, IbPixels *to, IbRect rect, const Babl *format);
void ib_wipe_free(IbWipe *wipe);

/* New white pixels that cover the rectangle, whose alpha is the mask when it is `t` of the way,
 * from 0 to 1. If neither mask has an edge, one fades into the other. Any thread may call it. */
IbPixels *ib_wipe_at(const IbWipe *wipe, float t);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbWipe, ib_wipe_free)
