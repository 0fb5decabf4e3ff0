/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plugin/read-pixels.h"

/* Reads the layers of a new snapshot, and tells the untouched in-betweens and kept paths of an
 * earlier run from retouched ones. Untouched layers keep no pixels. `progress` and
 * `cancellable` may be NULL. Once that is cancelled, no more layers are read. */
void ib_read_pixels_and_origins(IbSnapshot *snapshot, GimpImage *image, gboolean in_use,
                                gboolean (*progress)(double share), GCancellable *cancellable);
