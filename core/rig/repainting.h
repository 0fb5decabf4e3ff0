/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bound-pixels.h"

/* A morph between the painted art of two keys that are both bound to a skeleton. The second is put
 * in the pose of the first, and the two are registered there (core/pixels/flow), where they differ
 * only in what was repainted. Each is then warped towards the other before the bones move it. */
typedef struct {
  GPtrArray
      *offsets[2]; /* for each key, as ib_bound_pixels_pose() takes them; NULL if nothing matches */
  gboolean cuts;   /* some art has no match, and would be a ghost in a cross-fade */
} IbRepainting;

/* `skins` lead from each key's rest pose to the first's. `back` leads from there to the second's.
 */
IbRepainting *ib_repainting_new(const IbBoundPixels *const bound[2], const IbSkin *const skins[2],
                                const IbSkin *back);
void ib_repainting_free(IbRepainting *repainting);
