/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Where a key's art lies on the canvas, as it was drawn and without its paper. */
typedef struct {
  gboolean is_empty; /* it has no art, and the rest is zeros */
  IbPoint centroid;
  IbPoint axis; /* the unit direction in which it is clearly longest, either way; or zero */
} IbKeyShape;

/* This reads all the key's pixels. */
IbKeyShape ib_key_shape(const IbKeyArt *key);

/* Its bounds, which is quick. Returns FALSE if the key has no art. */
gboolean ib_key_box(const IbKeyArt *key, IbBox *box);
