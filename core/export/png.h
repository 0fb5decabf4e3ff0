/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/spool.h"
#include "core/geom/rect.h"

/* Writes the parts of PNG and APNG files, in 8-bit sRGB with alpha. */

/* The signature, and the chunks that describe the picture. Together they have this many bytes. */
#define IB_PNG_HEADER_SIZE 46
void ib_png_write_header(IbSpool *spool, IbRect size);

/* The last chunk. It ends the spool's file. */
void ib_png_write_end(IbSpool *spool);

void ib_png_write_chunk(IbSpool *spool, const char *name, gconstpointer data, gsize size);

/* Filters and compresses a picture, a row at a time. */
typedef struct IbPngRows IbPngRows;

/* With no `sequence` it writes IDAT chunks. Otherwise it writes an APNG's fdAT chunks, and counts
 * them there. */
IbPngRows *ib_png_rows_new(IbSpool *spool, int width, guint32 *sequence);
void ib_png_rows_add(IbPngRows *rows, const guint8 *pixels);

/* Writes what is left, and frees it. */
void ib_png_rows_finish(IbPngRows *rows);
