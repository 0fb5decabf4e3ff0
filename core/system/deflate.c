/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/system/deflate.h"

#include <gio/gio.h>

/* Returns the size of the output, or 0 if it does not fit or the input is damaged. */
static gsize convert(gpointer converter, gconstpointer input, gsize size, gpointer output,
                     gsize room) {
  gsize read, written;
  GConverterResult result = g_converter_convert(converter, input, size, output, room,
                                                G_CONVERTER_INPUT_AT_END, &read, &written, NULL);
  g_object_unref(converter);
  return result == G_CONVERTER_FINISHED ? written : 0;
}

GBytes *ib_deflate(gconstpointer data, gsize size) {
  gsize room = size + size / 4 + 64;
  g_autofree guint8 *packed = g_malloc(room);
  return g_bytes_new(packed, convert(g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 1), data,
                                     size, packed, room));
}

gboolean ib_inflate(GBytes *stream, gpointer output, gsize size) {
  return convert(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB),
                 g_bytes_get_data(stream, NULL), g_bytes_get_size(stream), output, size) == size;
}
