/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/limbs.h"

/* Sorts an array of IbLayerMask from back to front, by what each key hides: a layer is behind
 * another if its own motion takes parts of it that show in one key to where the other shows in the
 * other key. That also happens at a T-junction, where its edge slides under the other's. */
void ib_layer_masks_sort(GArray *layers, IbSegmentation *const keys[2]);
