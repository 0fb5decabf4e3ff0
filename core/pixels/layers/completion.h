/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/labeled-key.h"

/* What one key shows of a layer. All three cover the same pixels, and are owned. */
typedef struct {
  IbRaster *colors;
  IbMask *hidden;    /* by the layers in front, or mixed with their edges */
  IbRaster *guessed; /* colours for hidden pixels; transparent where there is no guess */
} IbPartlyHidden;

/* Takes over `colors`. The colours beside a layer in front are extruded under it, as far as it will
 * draw away from them, so that no crack opens at a joint. `slides` has an entry for each layer,
 * which takes its points to where they will lie on this one, at the middle of the gap. */
IbPartlyHidden ib_partly_hidden_new(const IbLabeledKey *key, guint layer, IbRaster *colors,
                                    const IbSimilarity *slides);
void ib_partly_hidden_clear(IbPartlyHidden *picture);

/* Amodal completion: returns a new raster of the picture with its hidden part filled in. A pixel is
 * copied from the other picture, to which `map` leads, if that shows it. Otherwise it is guessed,
 * or takes the nearest colour if it lies in a bay of the paint. With `is_hard`, no colours are
 * mixed. */
IbRaster *ib_complete(const IbPartlyHidden *picture, const IbPartlyHidden *other, IbSimilarity map,
                      gboolean is_hard);
