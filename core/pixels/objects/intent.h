/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/match-state.h"

/* An ib_affine_effort() below this, in radians, counts as no rotation, flip or squash. */
#define IB_NO_EFFORT 0.1f

/* Whether that many objects, each only translated, could by chance look rotated or flipped by
 * `map`. Two always can, and a few can when they swap places. */
gboolean ib_could_be_chance(guint n_objects, IbAffine map);

/* Like ib_copy_find(), but accepts only a copy that the artist can have intended: one that agrees
 * with the guides on it, and rotates only if its shapes or its guides show a rotation. A symmetric
 * line that is flipped about its own length is no copy. */
gboolean ib_copy_find_intended(const IbMatchState *state, IbObject *const objects[2], IbCopy *copy);
