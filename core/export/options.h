/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/settings.h"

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

/* How the format counts time. */
const IbClock *ib_format_clock(IbFormat format);

/* The path without its last extension, if it has one. */
char *ib_path_stem(const char *path);
