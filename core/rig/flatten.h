/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/binding.h"

/* A drawing of a whole figure often has its colours on one layer and its lines on another. They
 * must be cut and bent as one, so they are composited before they are bound. */

/* Returns the key's pieces (IbPiece), with each such run of layers made one, which has the item of
 * the lowest. Sets the index among those of each of the key's own pieces in `indices`. */
GArray *ib_flatten_drawings(const IbBinder *binder, const IbKeyArt *key, guint *indices);
