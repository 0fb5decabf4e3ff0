/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/indexer.h"

/* Picks the palette for each frame of a GIF. That is the global one, unless most of the picture
 * changes and another suits it much better, as in a dissolve or a slide show. Such a local palette
 * then serves later frames for as long as it suits them, so that their colours stay steady. */
typedef struct IbPalettePicker IbPalettePicker;

/* With `is_global_only`, it never picks another. */
IbPalettePicker *ib_palette_picker_new(const IbPalette *global, gboolean dithers_all,
                                       gboolean is_global_only);
void ib_palette_picker_free(IbPalettePicker *picker);

/* Returns the indexer for the pixels of `area` in which the frame differs from `before`, which
 * covers the canvas. It is borrowed until the next call. */
IbIndexer *ib_palette_picker_pick(IbPalettePicker *picker, const IbPixels *frame,
                                  const IbRgb *before, IbRect area);

gboolean ib_palette_picker_is_local(const IbPalettePicker *picker);
