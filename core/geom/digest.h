/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A 64-bit hash to which values are added in turn, to detect changes. It is not cryptographic. Some
 * digests are stored in images, so the same input must give the same digest on every machine and in
 * every release. */
typedef guint64 IbDigest;

static inline IbDigest ib_digest_word(IbDigest digest, guint64 word) {
  digest = (digest ^ word) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return digest ^ (digest >> 29);
}

IbDigest ib_digest_bytes(IbDigest digest, gconstpointer bytes, gsize size);

/* Seeds a digest with a label, so that equal data of different kinds hashes differently. */
IbDigest ib_digest_new(const char *kind);

/* Adds the array's length, and then its elements. */
IbDigest ib_digest_array(IbDigest digest, const GArray *array);

/* Adds a variable's bytes. Its type must have no padding. */
#define IB_DIGEST_ADD(digest, value) ((digest) = ib_digest_bytes(digest, &(value), sizeof(value)))
