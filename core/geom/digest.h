/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A 64-bit hash that values are added to in turn, to notice a change. It does not resist forgery.
 * Images store some, so the same input must always give the same digest, on every machine. */
typedef guint64 IbDigest;

static inline IbDigest ib_digest_word(IbDigest digest, guint64 word) {
  digest = (digest ^ word) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return digest ^ (digest >> 29);
}

IbDigest ib_digest_bytes(IbDigest digest, gconstpointer bytes, gsize size);

/* A start, by which digests of different kinds of thing differ. */
IbDigest ib_digest_new(const char *kind);

/* Their number, and then the elements. */
IbDigest ib_digest_array(IbDigest digest, const GArray *array);

/* For a variable whose type has no padding. */
#define IB_DIGEST_ADD(digest, value) ((digest) = ib_digest_bytes(digest, &(value), sizeof(value)))
