/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/palette.h"

/* An index into a palette, or IB_CLEAR. */
typedef guint16 IbIndex;
#define IB_CLEAR IB_PALETTE_SIZE

/* Maps colours to palette indices, with optional ordered dithering. The index depends only on the
 * colour and its position on the canvas, so nothing that stands still can flicker. */
typedef struct IbIndexer IbIndexer;

IbIndexer *ib_indexer_new(const IbPalette *palette, gboolean dithers);
void ib_indexer_free(IbIndexer *indexer);

IbIndex ib_indexer_look_up(IbIndexer *indexer, IbRgb color, int x, int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbIndexer, ib_indexer_free)
