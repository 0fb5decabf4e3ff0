/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/worker.h"

#include "core/system/memory-guard.h"
#include "core/system/threads.h"

struct IbWorker {
  const IbJobKind *kind;
  gpointer data;
  IbThreads *thread;

  /* Under the lock. */
  GMutex lock;
  GCond changed;
  gpointer waiting, finished;
  gboolean is_running, is_stopping;
  guint delivery; /* an idle source */
};

static gboolean deliver(gpointer data) {
  IbWorker *worker = data;
  g_mutex_lock(&worker->lock);
  gpointer job = g_steal_pointer(&worker->finished);
  g_clear_handle_id(&worker->delivery, g_source_remove);
  g_mutex_unlock(&worker->lock);
  if (job) {
    worker->kind->done(job, worker->data);
    worker->kind->free(job);
  }
  return G_SOURCE_REMOVE;
}

static void run_next(IbWorker *worker) {
  gpointer job = g_steal_pointer(&worker->waiting);
  worker->is_running = TRUE;
  g_mutex_unlock(&worker->lock);
  worker->kind->run(job);
  g_mutex_lock(&worker->lock);
  worker->is_running = FALSE;
  g_clear_pointer(&worker->finished, worker->kind->free);
  worker->finished = job;
  /* The priority is above that of redrawing, which during playback would starve an idle source. */
  if (!worker->delivery)
    worker->delivery = g_idle_add_full(G_PRIORITY_DEFAULT, deliver, worker, NULL);
  g_cond_broadcast(&worker->changed);
}

static void run_worker(gpointer data) {
  IbWorker *worker = data;
  g_mutex_lock(&worker->lock);
  while (!worker->is_stopping)
    if (worker->waiting)
      run_next(worker);
    else
      g_cond_wait(&worker->changed, &worker->lock);
  g_mutex_unlock(&worker->lock);
}

IbWorker *ib_worker_new(const IbJobKind *kind, gpointer data) {
  IbWorker *worker = g_new0(IbWorker, 1);
  worker->kind = kind;
  worker->data = data;
  g_mutex_init(&worker->lock);
  g_cond_init(&worker->changed);
  worker->thread = ib_threads_start(1, run_worker, worker);
  return worker;
}

void ib_worker_free(IbWorker *worker) {
  g_mutex_lock(&worker->lock);
  worker->is_stopping = TRUE;
  g_cond_broadcast(&worker->changed);
  g_mutex_unlock(&worker->lock);
  ib_threads_join(worker->thread);
  g_clear_handle_id(&worker->delivery, g_source_remove);
  g_clear_pointer(&worker->waiting, worker->kind->free);
  g_clear_pointer(&worker->finished, worker->kind->free);
  g_mutex_clear(&worker->lock);
  g_cond_clear(&worker->changed);
  g_free(worker);
}

void ib_worker_submit(IbWorker *worker, gpointer job) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
  g_clear_pointer(&worker->waiting, worker->kind->free);
  worker->waiting = job;
  g_cond_broadcast(&worker->changed);
}

void ib_worker_wait(IbWorker *worker) {
  g_mutex_lock(&worker->lock);
  while (worker->waiting || worker->is_running)
    ib_guarded_wait(&worker->changed, &worker->lock);
  g_mutex_unlock(&worker->lock);
  deliver(worker);
}
