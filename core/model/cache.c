/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/cache.h"

/* An entry is shared by all the caches that have used it. */
typedef struct {
  IbDigest digest;
  gpointer value;
  GBoxedCopyFunc copy;
  GDestroyNotify destroy;
} Entry;

/* Both tables are sets of entries, found by the digest that each starts with. */
struct IbCache {
  GMutex lock;
  GHashTable *used, *inherited;
  guint n_inserted;
};

static void clear_entry(gpointer data) {
  Entry *entry = data;
  entry->destroy(entry->value);
}

static void release_entry(gpointer entry) {
  g_atomic_rc_box_release_full(entry, clear_entry);
}

static GHashTable *new_entries(void) {
  return g_hash_table_new_full(g_int64_hash, g_int64_equal, release_entry, NULL);
}

static void share_entry(gpointer entry, gpointer value G_GNUC_UNUSED, gpointer entries) {
  g_hash_table_add(entries, g_atomic_rc_box_acquire(entry));
}

static GHashTable *list_entries(IbCache *cache) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
  GHashTable *entries = new_entries();
  if (cache->inherited)
    g_hash_table_foreach(cache->inherited, share_entry, entries);
  g_hash_table_foreach(cache->used, share_entry, entries);
  return entries;
}

IbCache *ib_cache_new(IbCache *previous) {
  IbCache *cache = g_new0(IbCache, 1);
  g_mutex_init(&cache->lock);
  cache->used = new_entries();
  cache->inherited = previous ? list_entries(previous) : NULL;
  return cache;
}

void ib_cache_close(IbCache *cache) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
  g_clear_pointer(&cache->inherited, g_hash_table_unref);
}

void ib_cache_free(IbCache *cache) {
  ib_cache_close(cache);
  g_hash_table_unref(cache->used);
  g_mutex_clear(&cache->lock);
  g_free(cache);
}

static const Entry *find_entry(IbCache *cache, IbDigest digest) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
  Entry *entry = g_hash_table_lookup(cache->used, &digest);
  if (entry || !cache->inherited)
    return entry;
  entry = g_hash_table_lookup(cache->inherited, &digest);
  if (entry)
    g_hash_table_add(cache->used, g_atomic_rc_box_acquire(entry));
  return entry;
}

gpointer ib_cache_lookup(IbCache *cache, IbDigest digest) {
  const Entry *entry = cache ? find_entry(cache, digest) : NULL;
  return entry ? entry->copy(entry->value) : NULL;
}

void ib_cache_insert(IbCache *cache, IbDigest digest, gconstpointer value, GBoxedCopyFunc copy,
                     GDestroyNotify destroy) {
  if (!cache)
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
  cache->n_inserted++;
  /* Another thread may have inserted the same value, and a third may be reading it. */
  if (g_hash_table_contains(cache->used, &digest))
    return;
  Entry *entry = g_atomic_rc_box_new(Entry);
  *entry = (Entry){digest, copy((gpointer)value), copy, destroy};
  g_hash_table_add(cache->used, entry);
}

guint ib_cache_count_new(const IbCache *cache) {
  return cache->n_inserted;
}
