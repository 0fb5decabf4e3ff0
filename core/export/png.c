/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/png.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/system/memory-guard.h"
#include "core/system/simd.h"

#define SIGNATURE "\x89PNG\r\n\x1a\n"

/* Bytes: of a pixel, and of the most data in a chunk. */
#define PIXEL 4
#define CHUNK_SIZE 65536

typedef enum {
  NONE,
  SUB,
  UP,
  AVERAGE,
  PAETH,
  N_FILTERS
} Filter;

struct IbPngRows {
  IbSpool *spool;
  guint32 *sequence;
  gsize length;         /* of a row, in bytes */
  guint8 *row, *above;  /* each starts with a pixel of zeros */
  guint8 *trial, *best; /* each starts with its filter */
  z_stream deflater;
  guint8 chunk[sizeof(guint32) + CHUNK_SIZE]; /* a sequence number, and compressed data */
};

void ib_png_write_chunk(IbSpool *spool, const char *name, gconstpointer data, gsize size) {
  guint32 head[2] = {GUINT32_TO_BE(size)};
  memcpy(&head[1], name, sizeof head[1]);
  guint32 sum = crc32(crc32(0, (const guint8 *)name, sizeof head[1]), data, size);
  ib_spool_write(spool, head, sizeof head);
  ib_spool_write(spool, data, size);
  ib_spool_write(spool, &(guint32){GUINT32_TO_BE(sum)}, sizeof sum);
}

void ib_png_write_header(IbSpool *spool, IbRect size) {
  guint8 header[13] = {[8] = 8, [9] = 6}; /* 8 bits for each of red, green, blue and alpha */
  memcpy(header, (guint32[]){GUINT32_TO_BE(size.width), GUINT32_TO_BE(size.height)}, 8);
  ib_spool_write(spool, SIGNATURE, strlen(SIGNATURE));
  ib_png_write_chunk(spool, "IHDR", header, sizeof header);
  ib_png_write_chunk(spool, "sRGB", "", 1);
}

void ib_png_write_end(IbSpool *spool) {
  ib_png_write_chunk(spool, "IEND", "", 0);
  ib_spool_end_file(spool);
}

IbPngRows *ib_png_rows_new(IbSpool *spool, int width, guint32 *sequence) {
  IbPngRows *rows = g_new0(IbPngRows, 1);
  rows->spool = spool;
  rows->sequence = sequence;
  rows->length = (gsize)width * PIXEL;
  rows->row = g_malloc0(PIXEL + rows->length);
  rows->above = g_malloc0(PIXEL + rows->length);
  rows->trial = g_malloc(1 + rows->length);
  rows->best = g_malloc(1 + rows->length);
  if (deflateInit(&rows->deflater, Z_DEFAULT_COMPRESSION) != Z_OK)
    ib_out_of_memory();
  rows->deflater.next_out = rows->chunk + sizeof(guint32);
  rows->deflater.avail_out = CHUNK_SIZE;
  return rows;
}

static void write_data(IbPngRows *rows) {
  gsize size = CHUNK_SIZE - rows->deflater.avail_out;
  if (rows->sequence) {
    guint32 number = (*rows->sequence)++;
    memcpy(rows->chunk, &(guint32){GUINT32_TO_BE(number)}, sizeof number);
    ib_png_write_chunk(rows->spool, "fdAT", rows->chunk, sizeof number + size);
  } else {
    ib_png_write_chunk(rows->spool, "IDAT", rows->chunk + sizeof(guint32), size);
  }
  rows->deflater.next_out = rows->chunk + sizeof(guint32);
  rows->deflater.avail_out = CHUNK_SIZE;
}

static inline int predict(Filter filter, int left, int up, int corner) {
  int to_left = abs(up - corner), to_up = abs(left - corner),
      to_corner = abs(left + up - 2 * corner);
  int nearest = to_left <= MIN(to_up, to_corner) ? left : to_up <= to_corner ? up : corner;
  return filter == NONE      ? 0
         : filter == SUB     ? left
         : filter == UP      ? up
         : filter == AVERAGE ? (left + up) / 2
                             : nearest;
}

/* Returns the sum of the sizes of the differences, by which the PNG standard picks a filter. */
IB_SIMD_FUNCTION(guint64, apply_filter,
                 (Filter filter, const guint8 *restrict row, const guint8 *restrict above,
                  gsize length, guint8 *restrict filtered),
                 (filter, row, above, length, filtered)) {
  guint64 sum = 0;
  for (gsize i = 0; i < length; i++) {
    filtered[i] = row[PIXEL + i] - predict(filter, row[i], above[PIXEL + i], above[i]);
    sum += MIN(filtered[i], 256 - filtered[i]);
  }
  return sum;
}

static void swap(guint8 **a, guint8 **b) {
  guint8 *first = *a;
  *a = *b;
  *b = first;
}

void ib_png_rows_add(IbPngRows *rows, const guint8 *pixels) {
  swap(&rows->row, &rows->above);
  memcpy(rows->row + PIXEL, pixels, rows->length);
  guint64 least = G_MAXUINT64;
  for (Filter filter = 0; filter < N_FILTERS && least > 0; filter++) {
    rows->trial[0] = filter;
    guint64 sum = apply_filter(filter, rows->row, rows->above, rows->length, rows->trial + 1);
    if (sum < least)
      swap(&rows->trial, &rows->best);
    least = MIN(least, sum);
  }

  rows->deflater.next_in = rows->best;
  rows->deflater.avail_in = 1 + rows->length;
  while (rows->deflater.avail_in > 0) {
    deflate(&rows->deflater, Z_NO_FLUSH);
    if (rows->deflater.avail_out == 0)
      write_data(rows);
  }
}

void ib_png_rows_finish(IbPngRows *rows) {
  for (int status = Z_OK; status == Z_OK; write_data(rows))
    status = deflate(&rows->deflater, Z_FINISH);
  deflateEnd(&rows->deflater);
  g_free(rows->row);
  g_free(rows->above);
  g_free(rows->trial);
  g_free(rows->best);
  g_free(rows);
}
