/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/pixels/flow/mask.h"
#include "core/pixels/layers/segments.h"

/* Where one layer of a drawing shows. A limb is some segments that move together, with their
 * details and their outline. The body is all the rest. Two layers that meet both have the outline
 * between them. */
typedef struct {
  IbMask *masks[2]; /* in each key, over the same pixels as its segmentation */
  IbAffine map;     /* its motion, roughly */
  gboolean is_body;
} IbLayerMask;

/* Returns a new array that owns its IbLayerMask: the limbs, and then the body.
 * `sheet` is the flow that warps each key as a whole, and only limbs that it fails to match are
 * lifted. If there are none, the array is empty. */
GArray *ib_limbs_find(IbSegmentation *const keys[2], const IbFlow *sheet);

/* Pixels round a mask in which its anti-aliased edge is mixed with what lies behind. */
#define IB_SOFT_EDGE 2
