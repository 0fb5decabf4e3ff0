/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

#include "core/geom/digest.h"

/* What was worked out for one scene, kept for the next, so that an edit redoes only what it
 * touched. An answer is found by a digest of all that it depends on, and is never changed. Any
 * thread may use a memo, and NULL is one that keeps nothing. */
typedef struct IbCache IbCache;

/* It can recall what `previous`, which may be NULL, used, until it is closed. */
IbCache *ib_cache_new(const IbCache *previous);
void ib_cache_free(IbCache *cache);

/* Forgets what it has not been asked for. */
void ib_cache_close(IbCache *cache);

/* The caller's own copy of the answer, or NULL if there is none. */
gpointer ib_cache_lookup(IbCache *cache, IbDigest digest);

/* Keeps a copy of the answer. `copy` may just take a reference. */
void ib_cache_insert(IbCache *cache, IbDigest digest, gconstpointer value, GBoxedCopyFunc copy,
                     GDestroyNotify destroy);

/* How many answers it was given, as it could not recall them. */
guint ib_cache_count_new(const IbCache *cache);
