/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/snapshot.h"

/* What an image is read for, which decides the limits that bear on it. */
typedef enum {
  IB_READ_FOR_DOCUMENT, /* no pixels are read */
  IB_READ_FOR_PLAN,     /* no frame will be drawn */
  IB_READ_FOR_DRAW,
} IbReadPurpose;

/* The image as plain data, read under a progress bar; it changes nothing. Fails, before any pixel
 * is read, on an image that is past a limit. A top-level layer counts as selected if it, its mask
 * or anything in it is among `selected`, which is NULL-terminated or NULL. */
IbSnapshot *ib_read_image_for(GimpImage *image, GimpDrawable **selected, IbReadPurpose purpose,
                              GError **error);

/* The same with no progress bar and nothing selected, for an image that the user may close or
 * change at any moment. Returns NULL with no error if `cancellable`, which may be NULL, is
 * cancelled. */
IbSnapshot *ib_read_image_in_use(GimpImage *image, GCancellable *cancellable, GError **error);

/* These check no limits, and are for an image that has already passed them. An outline is a
 * snapshot with no pixels, in which retouched in-betweens are not told from others. */
IbSnapshot *ib_read_image(GimpImage *image);
IbSnapshot *ib_read_outline(GimpImage *image);
