/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/track-art.h"

/* The depth of each part at each key, including keys that lack it. There it stays just above the
 * part that it was above before, so the order changes only when the artist changes it. */
typedef struct IbZOrder IbZOrder;

IbZOrder *ib_z_order_new(const IbTrackArt *art);
void ib_z_order_free(IbZOrder *z_order);

/* Converts the drawn stroke's depth from a rank in its own key to a fractional rank among the
 * strokes of `key`. In a cycle the first key is also counted after the last. */
void ib_z_order_place(const IbZOrder *z_order, guint key, IbDrawnStroke *drawn);
