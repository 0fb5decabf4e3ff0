/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/frame-stream.h"
#include "core/export/palette.h"

/* The first pass over a GIF's frames, which builds their histogram and chooses its global
 * palette. */
typedef struct IbPaletteBuilder IbPaletteBuilder;

IbPaletteBuilder *ib_palette_builder_new(IbRect canvas);
void ib_palette_builder_free(IbPaletteBuilder *builder);

/* Takes each frame of one stream in turn. */
void ib_palette_builder_add(IbPaletteBuilder *builder, const IbFrameStream *stream);

/* Call it after the last frame. Transparency counts as one of the `colors`. It warns if the GIF
 * will lose translucency, or under `pixel_art` any colour. */
IbPalette ib_palette_builder_finish(const IbPaletteBuilder *builder, int colors, gboolean pixel_art,
                                    IbWarnings *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPaletteBuilder, ib_palette_builder_free)
