/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/digest.h"

#include <string.h>

IbDigest ib_digest_bytes(IbDigest digest, gconstpointer bytes, gsize size) {
  const guint8 *data = bytes;
  gsize done = 0;
  for (guint64 word; done + sizeof word <= size; done += sizeof word) {
    memcpy(&word, data + done, sizeof word);
    digest = ib_digest_word(digest, GUINT64_FROM_LE(word));
  }
  for (; done < size; done++)
    digest = ib_digest_word(digest, data[done]);
  return digest;
}

IbDigest ib_digest_new(const char *kind) {
  return ib_digest_bytes(1, kind, strlen(kind));
}

IbDigest ib_digest_array(IbDigest digest, const GArray *array) {
  return ib_digest_bytes(ib_digest_word(digest, array->len), array->data,
                         (gsize)array->len * g_array_get_element_size((GArray *)array));
}
