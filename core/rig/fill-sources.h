/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/cut.h"

/* Chooses the colours that are painted in behind a limb. A colour that lies on both sides of the
 * limb is carried straight across, so that a belt or a waist goes on under a hand. Elsewhere the
 * nearest is taken. */

/* Returns, for each pixel of the cut's window, the index of a pixel there that shows the body's
 * fill alone. Only the pixels in `shape` get more than the nearest. Free it with g_free(). */
guint *ib_find_fill_sources(const IbCut *cut, const IbMask *shape);
