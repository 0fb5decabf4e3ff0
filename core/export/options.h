/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/settings.h"

/* Export writes a plan as a GIF, a WebP, a sprite sheet or an SVG. GIMP's own exporters encode the
 * first three (plugin/export.c), and this folder prepares what they are given. check.h refuses what
 * a format cannot hold, and draft.h replaces the target file atomically.
 *
 * - A GIF takes two passes over the frames (frame-stream.h). The first chooses one palette
 *   (palette-builder.h), by variance-minimising colour quantisation (Wu 1991, in palette.c). The
 *   second maps colours to indices (indexer.h), and keeps only what changes (frame-differ.h,
 *   lzw-optimizer.h).
 * - sheet.h lays out a sprite sheet, and writes its JSON index.
 * - webp.h repairs a WebP whose frames are all equal.
 * - svg.h writes an animated SVG directly, with the help of the other svg- files. */

typedef enum {
  IB_FORMAT_GIF,
  IB_FORMAT_WEBP,
  IB_FORMAT_SHEET,
  IB_FORMAT_SVG,
} IbFormat;

/* Each name is the format's extension. */
extern const IbChoice ib_format_choices[];

/* How to write a file. docs/export.md describes each. */
typedef struct {
  IbFormat format;
  gboolean repeat;
  int colors;
  gboolean dither;
  IbColor matte; /* in sRGB */
  gboolean lossless;
  int quality;
  int columns; /* 0 makes the sheet about square */
  int padding;
} IbExportOptions;

IbExportOptions ib_export_options_default(void);

/* The format that a file's extension names, in any letter case. The error lists them. */
gboolean ib_format_of(const char *path, IbFormat *format, GError **error);

/* How the format counts time: its unit, and its shortest frame. */
const IbClock *ib_format_clock(IbFormat format);

/* The path without its last extension, if it has one. */
char *ib_path_stem(const char *path);
