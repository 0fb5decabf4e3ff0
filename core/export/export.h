/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/writer.h"

/* Export writes a plan as files. Each format is one IbWriter (writer.h), which takes the frames one
 * at a time (frame-stream.h) and writes to a spool (spool.h). The files replace their targets only
 * once they are all whole (draft.h).
 *
 * - gif.c takes two passes. The first chooses a palette (palette-builder.h) by variance-minimising
 *   colour quantisation (Wu 1991, in palette.c). The second keeps only what changes
 *   (gif-encoder.h), with a local palette (palette-picker.h) or ordered dither (indexer.h) where
 *   they are needed, and lossy LZW coding (lzw.h).
 * - webp.c calls libwebp, and video.c pipes the frames to ffmpeg.
 * - apng.c, sequence.c and sheet.c share png.h. A sheet is laid out by sheet-layout.h, and has a
 *   JSON index (sheet-index.h).
 * - svg.c writes the plan's strokes and pictures, with the help of the other svg- files. */

/* How the format counts time: its unit, and its shortest frame. */
const IbClock *ib_format_clock(IbFormat format);

/* Fails, before any frame is drawn, if the format cannot hold the animation. */
gboolean ib_export_check(const IbPlan *plan, const IbExportOptions *options, GError **error);

/* The existing files that an export to `path` would replace or remove. Fails, naming the file, if
 * one cannot be written, or is in the way but is not from such an export. */
GStrv ib_export_find_old_files(const char *path, IbFormat format, GError **error);

/* Draws and encodes the frames, several times if that is needed to meet `max_size`. It changes no
 * file, and may run on any thread. */
IbSpool *ib_export_write(const IbExportJob *job, GError **error);

/* Puts the files in place, or fails and changes none. */
gboolean ib_export_commit(const IbExportJob *job, IbSpool *spool, GError **error);
