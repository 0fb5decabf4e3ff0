/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/match/board.h"

/* Whether the second object is a copy of the first, in a way that the artist can have meant: one
 * that goes where the guides on it go, and turns only if its shapes or its guides show a turn. */
gboolean ib_copy_find_meant(const IbBoard *board, IbObject *const objects[2], IbCopy *copy);
