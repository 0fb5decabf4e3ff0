/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/settings.h"

typedef enum {
  IB_FORMAT_GIF,
  IB_FORMAT_WEBP,
  IB_FORMAT_SHEET,
  IB_FORMAT_SEQUENCE,
  IB_FORMAT_APNG,
  IB_FORMAT_SVG,
  IB_FORMAT_MP4,
  IB_FORMAT_WEBM,
} IbFormat;

/* Each name is the format's extension. */
extern const IbChoice ib_format_choices[];

/* The most of `lossy` and of `quality`. */
#define IB_PERCENT 100

/* How to write a file. docs/reference.md describes each. */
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
  double scale;
  int lossy;
  int max_size; /* in kB; 0 sets no limit */
  gboolean packed;
} IbExportOptions;

IbExportOptions ib_export_options_default(void);

/* The format that a file's name asks for, in any letter case. The error lists them. */
gboolean ib_format_of(const char *path, IbFormat *format, GError **error);

/* The path, changed so that it names that format. */
char *ib_path_with_format(const char *path, IbFormat format);

/* The path without its last extension, if it has one. */
char *ib_path_stem(const char *path);

/* The last run of two or more # in the file's own name, which stands for a frame's number; or NULL.
 * `digits` is set to its length. */
const char *ib_path_find_number(const char *path, int *digits);
