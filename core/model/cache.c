/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/cache.h"

/* Shared by the memos that have used it. */
typedef struct {
  IbDigest digest;
  gpointer answer;
  GBoxedCopyFunc copy;
  GDestroyNotify destroy;
} Entry;

/* Both tables are sets of entries, found by the digest that each starts with. */
struct IbMemo {
  GMutex lock;
  GHashTable *used, *inherited;
  guint new_answers;
};

static void clear_entry(gpointer data) {
  Entry *entry = data;
  entry->destroy(entry->answer);
}

static void release_entry(gpointer entry) {
  g_atomic_rc_box_release_full(entry, clear_entry);
}

IbMemo *ib_memo_new(const IbMemo *earlier) {
  IbMemo *memo = g_new0(IbMemo, 1);
  g_mutex_init(&memo->lock);
  memo->used = g_hash_table_new_full(g_int64_hash, g_int64_equal, release_entry, NULL);
  memo->inherited = earlier ? g_hash_table_ref(earlier->used) : NULL;
  return memo;
}

void ib_memo_close(IbMemo *memo) {
  g_clear_pointer(&memo->inherited, g_hash_table_unref);
}

void ib_memo_free(IbMemo *memo) {
  ib_memo_close(memo);
  g_hash_table_unref(memo->used);
  g_mutex_clear(&memo->lock);
  g_free(memo);
}

static const Entry *find_entry(IbMemo *memo, IbDigest digest) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
  Entry *entry = g_hash_table_lookup(memo->used, &digest);
  if (entry || !memo->inherited)
    return entry;
  entry = g_hash_table_lookup(memo->inherited, &digest);
  if (entry)
    g_hash_table_add(memo->used, g_atomic_rc_box_acquire(entry));
  return entry;
}

gpointer ib_memo_recall(IbMemo *memo, IbDigest digest) {
  const Entry *entry = memo ? find_entry(memo, digest) : NULL;
  return entry ? entry->copy(entry->answer) : NULL;
}

void ib_memo_keep(IbMemo *memo, IbDigest digest, gconstpointer answer, GBoxedCopyFunc copy,
                  GDestroyNotify destroy) {
  if (!memo)
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
  memo->new_answers++;
  /* Another thread may have given the same answer, and a third be reading it. */
  if (g_hash_table_contains(memo->used, &digest))
    return;
  Entry *entry = g_atomic_rc_box_new(Entry);
  *entry = (Entry){digest, copy((gpointer)answer), copy, destroy};
  g_hash_table_add(memo->used, entry);
}

guint ib_memo_count_new(const IbMemo *memo) {
  return memo->new_answers;
}
