/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/match-state.h"

/* Radians of effort that pass for none. */
#define IB_NO_EFFORT 0.1f

/* Whether that many things, each only shifted, may come to look turned or flipped so by chance. Two
 * always do, and a few do when they change places. */
gboolean ib_could_be_chance(guint n_objects, IbAffine map);

/* Whether the second object is a copy of the first, in a way that the artist can have meant: one
 * that goes where the guides on it go, and turns only if its shapes or its guides show a turn. */
gboolean ib_copy_find_intended(const IbMatchState *state, IbObject *const objects[2], IbCopy *copy);
