/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/edge-alignment.h"

/* A limb has no rigid match if one drawing hides it, or if it was drawn afresh. This finds the
 * paint whose edges no part explains and that the part beside it would carry into the air, and
 * appends a part for each such limb. The limb turns about its root on to a limb of its colours in
 * the other drawing, or else to where that drawing would hide it. Returns whether it found any. */
gboolean ib_add_unmatched_limbs(IbEdgeMap *const maps[2], GArray *parts);
