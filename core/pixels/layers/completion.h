/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/labeled-key.h"

/* What one key shows of a layer. The raster and the masks cover the same pixels, and are owned. */
typedef struct {
  const IbLabeledKey *key; /* borrowed */
  IbRaster *colors;
  IbMask *hidden;   /* by the layers in front, or mixed with their edges */
  IbMask *doubtful; /* fringes and spurs, which may be scraps of other layers */
} IbPartlyHidden;

/* Takes over `colors`. */
IbPartlyHidden ib_partly_hidden_new(const IbLabeledKey *key, guint layer, IbRaster *colors);
void ib_partly_hidden_clear(IbPartlyHidden *picture);

/* Amodal completion: returns a new raster of the picture with its hidden part filled in. A pixel is
 * copied from the other picture, to which `map` leads, if that shows it. Where neither does, the
 * shape is closed by a smooth curve, filled with the colours round it, and given the drawing's
 * outline. A doubtful pixel is kept only if the other picture has it too. With `is_hard`, no
 * colours are mixed. */
IbRaster *ib_complete(const IbPartlyHidden *picture, const IbPartlyHidden *other, IbSimilarity map,
                      gboolean is_hard);
