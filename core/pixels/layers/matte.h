/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/labeled-key.h"

/* Returns a new raster of what shows of one layer in the window. Its soft edge is unmixed from
 * `behind`, which has the layers before it, composited over the whole key. With `is_hard`, each
 * pixel is taken whole or not at all. */
IbRaster *ib_matte_layer(const IbLabeledKey *key, guint layer, IbRect window,
                         const IbRaster *behind, gboolean is_hard);
