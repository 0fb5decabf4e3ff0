/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/snapshot.h"

/* Gives the layers of a new snapshot their pixels as GIMP shows them, and tells untouched
 * in-betweens, which keep none, from retouched ones. `progress` may be NULL. GIMP kills a plug-in
 * that asks for the pixels of a layer that has gone, so an image `in_use` is read from a copy. */
void ib_read_pixels(IbSnapshot *snapshot, GimpImage *image, gboolean in_use,
                    gboolean (*progress)(double share));
