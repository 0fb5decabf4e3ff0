/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/labeled-key.h"

/* A layer that was cut through its fill has no outline there. This returns an outline all round the
 * fill of the `whole` layer, as far as the key covers it, or NULL if there is none. It is drawn
 * behind all the layers, and so shows only where such a cut comes to the silhouette. */
IbPixels *ib_backing_new(const IbLabeledKey *key, const IbRaster *whole, const Babl *format,
                         gboolean is_hard);
