/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/snapshot.h"

/* The image as plain data; it changes nothing. A top-level layer counts as selected if it, its mask
 * or anything in it is among `selected`, which is NULL-terminated or NULL. */
IbSnapshot *ib_read_image(GimpImage *image, GimpDrawable **selected);

/* The same, with nothing selected, for an image that the user may close or change at any moment.
 * GIMP kills a plug-in that asks for the pixels of a layer that has gone, so they are read from a
 * copy. */
IbSnapshot *ib_read_image_in_use(GimpImage *image);

/* The top-level layer that holds a layer or a mask; NULL for a channel. */
GimpLayer *ib_top_level_layer(GimpDrawable *drawable);
