/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* Digests of the squares of a picture, which later tell where it has been changed. */
typedef struct {
  IbRect rect;         /* of the picture */
  const char *digests; /* borrowed: 8 hexadecimal digits for each square, row by row */
} IbTiles;

/* Free the digests with g_free(). Images store them, so they must not change between releases. */
char *ib_tiles_digest(const IbPixels *pixels);

/* Whether there are as many digests as the rectangle has squares. The functions below require it.
 */
gboolean ib_tiles_are_valid(IbTiles tiles);

/* The share of the painted squares that the pixels still have, from 0 to 1. */
float ib_tiles_share_kept(IbTiles tiles, const IbPixels *pixels);

/* A three-way merge. Returns new pixels with the changes that were made to each of two copies of
 * the picture, or NULL if they have changed the same square differently. */
IbPixels *ib_tiles_merge(IbTiles tiles, const IbPixels *a, const IbPixels *b);
