/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/system/threads.h"

#include "core/system/memory-guard.h"

struct IbThreads {
  void (*work)(gpointer data);
  gpointer data;
  GPtrArray *started; /* GThread */

  GMutex lock;
  GCond changed;
  guint running;
};

static gpointer run_thread(gpointer data) {
  IbThreads *threads = data;
  threads->work(threads->data);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&threads->lock);
  threads->running--;
  g_cond_signal(&threads->changed);
  return NULL;
}

IbThreads *ib_threads_start(guint n, void (*work)(gpointer data), gpointer data) {
  IbThreads *threads = g_new(IbThreads, 1);
  *threads = (IbThreads){work, data, g_ptr_array_new(), .running = n};
  g_mutex_init(&threads->lock);
  g_cond_init(&threads->changed);
  for (guint i = 0; i < n; i++) {
    GThread *thread = g_thread_try_new("worker", run_thread, threads, NULL);
    if (!thread)
      ib_out_of_memory();
    g_ptr_array_add(threads->started, thread);
  }
  return threads;
}

void ib_threads_join(IbThreads *threads) {
  g_mutex_lock(&threads->lock);
  while (threads->running > 0)
    ib_guarded_wait(&threads->changed, &threads->lock);
  g_mutex_unlock(&threads->lock);

  for (guint i = 0; i < threads->started->len; i++)
    g_thread_join(threads->started->pdata[i]);
  g_ptr_array_unref(threads->started);
  g_mutex_clear(&threads->lock);
  g_cond_clear(&threads->changed);
  g_free(threads);
}

typedef struct {
  void (*work)(guint index, gpointer data);
  gpointer data;
  guint n;
  int next; /* atomic */
} Loop;

static void run_loop(gpointer data) {
  Loop *loop = data;
  for (guint index; (index = g_atomic_int_add(&loop->next, 1)) < loop->n;)
    loop->work(index, loop->data);
}

void ib_parallel_for(guint n, void (*work)(guint index, gpointer data), gpointer data) {
  Loop loop = {work, data, n, 0};
  guint processors = g_get_num_processors();
  IbThreads *others = ib_threads_start(CLAMP(n, 1, processors) - 1, run_loop, &loop);
  run_loop(&loop);
  ib_threads_join(others);
}
