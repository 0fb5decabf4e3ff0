/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/snapshot.h"

/* Gives the layers of a new snapshot their pixels as GIMP shows them. */
typedef struct IbPixelReader IbPixelReader;

/* GIMP kills a plug-in that asks for the pixels of a layer that has gone, so an image `in_use` is
 * read from a copy. The reader borrows the snapshot. */
IbPixelReader *ib_pixel_reader_new(IbSnapshot *snapshot, GimpImage *image, gboolean in_use);
void ib_pixel_reader_free(IbPixelReader *reader);

/* Reads the top-level layer at `index` and all that is in it, unless it has its pixels already. */
void ib_pixel_reader_read(IbPixelReader *reader, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPixelReader, ib_pixel_reader_free)
