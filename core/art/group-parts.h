/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Returns a new array of IbPiece, which own their pixels: the pictures that a group's visible
 * children show, from the back, each with the child that it is or is in. They can move apart, and
 * together they look as the group does before its own filters, mask and opacity.
 *
 * A child that passes through gives a piece for each layer in it. Its opacity, mask and filters go
 * into those one by one, which differs from GIMP only where translucent pieces overlap. Its filters
 * go into the pieces under it too. */
GArray *ib_group_parts(const IbLayer *group);

/* Whether those pieces look the same drawn one by one as in the group. */
gboolean ib_group_is_just_its_parts(const IbLayer *group);

/* Multiplies the pixels of each IbPiece by the mask, which may be NULL, and removes those that it
 * hides. The array must own the pixels. */
void ib_pieces_mask(GArray *pieces, const IbPixels *mask);

/* The same with the mask of the key's group, which the key then keeps: see render/part-masks.h. */
void ib_key_art_mask(IbKeyArt *key, GArray *pieces);
