/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/cut.h"
#include "core/rig/limb-shape.h"

/* A limb that has been lifted off a flat drawing. The backing lies within the rectangle of the
 * others. */
typedef struct {
  IbRaster *raster;
  IbMask *silhouette;
  /* What the drawing does not show of the limb: its top under a hem, and its outline where none was
   * drawn. It goes behind the body, so that it shows only once the limb has left. Or NULL. */
  IbRaster *backing;
  IbRect guess; /* round the place where the cut may have gone astray (cut-doubts.h); or empty */
} IbCutLimb;

/* Takes the limb out of the art, and completes what it covered. Returns NULL and changes nothing if
 * the limb meets the body only where it starts, and can bend there instead. */
IbCutLimb *ib_limb_cut(IbFlatArt *art, const IbLimbShape *shape);
void ib_cut_limb_free(IbCutLimb *limb);

/* Returns a new mask for the cut's `taken`: the limb, the pixel of the body beside it, and the
 * faint pixels that are nearer to it than to the body. */
IbMask *ib_cut_find_taken(const IbCut *cut);

/* Returns the limb's side of the cut, over that rectangle, with none of the body in its edge. */
IbCutLimb *ib_cut_copy(const IbCut *cut, IbRect rect);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCutLimb, ib_cut_limb_free)
