/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/palette.h"

/* Maps colours to palette indices, with ordered dithering. The index depends only on the colour and
 * its position on the canvas, so what is covered and shows again looks as it did. */
typedef struct IbIndexer IbIndexer;

/* It copies the palette. Unless it `dithers_all`, only colours that would band are dithered. */
IbIndexer *ib_indexer_new(const IbPalette *palette, gboolean dithers_all);
void ib_indexer_free(IbIndexer *indexer);

const IbPalette *ib_indexer_palette(const IbIndexer *indexer);

/* The colour must be opaque. The first does not dither. */
int ib_indexer_nearest(IbIndexer *indexer, IbRgb color);
int ib_indexer_look_up(IbIndexer *indexer, IbRgb color, int x, int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbIndexer, ib_indexer_free)
