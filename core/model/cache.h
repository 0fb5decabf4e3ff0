/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

#include "core/geom/digest.h"

/* Memoises results from one scene to the next, so that an edit recomputes only what it changed. A
 * value is keyed by a digest of all its inputs, and is immutable. Any thread may look up and
 * insert, and both accept a NULL cache, which keeps nothing. */
typedef struct IbCache IbCache;

/* Until it is closed, the new cache also finds the values that `previous` has now. That may be
 * NULL, or still in use. */
IbCache *ib_cache_new(IbCache *previous);
void ib_cache_free(IbCache *cache);

/* Drops the inherited values that have not been looked up. */
void ib_cache_close(IbCache *cache);

/* Returns the caller's own copy of the value, or NULL if there is none. */
gpointer ib_cache_lookup(IbCache *cache, IbDigest digest);

/* Keeps a copy of the value. `copy` may just take a reference. */
void ib_cache_insert(IbCache *cache, IbDigest digest, gconstpointer value, GBoxedCopyFunc copy,
                     GDestroyNotify destroy);

/* The number of insertions, which is how many values had to be computed. */
guint ib_cache_count_new(const IbCache *cache);
