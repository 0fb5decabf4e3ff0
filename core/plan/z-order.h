/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/track-art.h"

/* Where each part lies in the stack at each key, even at a key that lacks it. There it stays just
 * above the part that it lay above before, so the stack changes only when the artist changes it. */
typedef struct IbZOrder IbZOrder;

IbZOrder *ib_z_order_new(const IbTrackArt *art);
void ib_z_order_free(IbZOrder *z_order);

/* Turns the mark's depth, a rank in a key of its own, into one among the strokes of `key`. In a
 * cycle the first key is also counted after the last. */
void ib_z_order_place(const IbZOrder *z_order, guint key, IbDrawnStroke *drawn);
