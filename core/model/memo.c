/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/memo.h"

/* Both tables go from a digest to a GBytes that owns the answer. */
struct IbMemo {
  GMutex lock;
  GHashTable *used, *inherited;
  guint new_answers;
};

static GHashTable *new_table(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

IbMemo *ib_memo_new(const IbMemo *earlier) {
  IbMemo *memo = g_new0(IbMemo, 1);
  g_mutex_init(&memo->lock);
  memo->used = new_table();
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

gpointer ib_memo_recall(IbMemo *memo, const char *digest) {
  if (!memo)
    return NULL;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
  GBytes *old = memo->inherited ? g_hash_table_lookup(memo->inherited, digest) : NULL;
  if (old)
    g_hash_table_insert(memo->used, g_strdup(digest), g_bytes_ref(old));
  GBytes *box = g_hash_table_lookup(memo->used, digest);
  return box ? (gpointer)g_bytes_get_data(box, NULL) : NULL;
}

void ib_memo_keep(IbMemo *memo, const char *digest, gpointer answer, GDestroyNotify destroy) {
  g_autoptr(GBytes) box = g_bytes_new_with_free_func(answer, 1, destroy, answer);
  if (!memo)
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
  memo->new_answers++;
  /* Another thread may have given the same answer, and a third be reading it. */
  if (!g_hash_table_contains(memo->used, digest))
    g_hash_table_insert(memo->used, g_strdup(digest), g_steal_pointer(&box));
}

guint ib_memo_count_new(const IbMemo *memo) {
  return memo->new_answers;
}
