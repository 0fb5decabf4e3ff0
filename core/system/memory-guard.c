/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/system/memory-guard.h"

#include <string.h>

#include "core/system/memory.h"

/* Milliseconds between checks of whether memory has run out, and of how much is left. */
#define INTERVAL 200

/* Bytes that are held back, so that there is room to report the failure. */
#define RESERVE (4 << 20)

typedef enum {
  RUNNING,
  FAILING,   /* a thread has run out of memory, but the guarded one has yet to stop */
  ABANDONED, /* the guarded thread is suspended */
  FINISHED,
} State;

static struct {
  GMutex lock;
  GCond changed;
  State state;
  GThread *thread; /* the guarded one; NULL outside a guard */
  void (*work)(gpointer data);
  gpointer data;
} guard;

static gint64 next_check(void) {
  return g_get_monotonic_time() + INTERVAL * G_TIME_SPAN_MILLISECOND;
}

void ib_out_of_memory(void) {
  g_mutex_lock(&guard.lock);
  if (!guard.thread)
    g_abort();
  guard.state = MAX(guard.state, g_thread_self() == guard.thread ? ABANDONED : FAILING);
  g_cond_broadcast(&guard.changed);
  for (;;)
    g_cond_wait(&guard.changed, &guard.lock);
}

static gboolean has_run_out(void) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard.lock);
  return guard.state == FAILING || guard.state == ABANDONED;
}

void ib_guarded_wait(GCond *condition, GMutex *mutex) {
  if (has_run_out()) {
    g_mutex_unlock(mutex);
    ib_out_of_memory();
  }
  g_cond_wait_until(condition, mutex, next_check());
}

/* A window's main loop waits for other threads too, so it must also check. */
static gboolean check_from_main_loop(gpointer unused G_GNUC_UNUSED) {
  if (has_run_out())
    ib_out_of_memory();
  return G_SOURCE_CONTINUE;
}

/* GLib has no other hook for a refused allocation than the error that it logs before it aborts. */
static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                          gpointer unused G_GNUC_UNUSED) {
  if (strstr(message, "failed to allocate"))
    ib_out_of_memory();
  g_log_default_handler(domain, level, message, NULL);
}

static gpointer run_work(gpointer unused G_GNUC_UNUSED) {
  guard.work(guard.data);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard.lock);
  guard.state = FINISHED;
  g_cond_broadcast(&guard.changed);
  return NULL;
}

static gboolean supervise(void) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guard.lock);
  guard.state = RUNNING;
  guard.thread = g_thread_try_new("work", run_work, NULL, NULL);
  while (guard.thread && guard.state < ABANDONED)
    if (!g_cond_wait_until(&guard.changed, &guard.lock, next_check()))
      ib_memory_limit_to_available();
  if (guard.state != FINISHED)
    return FALSE;
  g_thread_unref(g_steal_pointer(&guard.thread));
  return TRUE;
}

gboolean ib_run_with_memory_guard(void (*work)(gpointer data), gpointer data) {
#ifdef __APPLE__
  /* Only the first thread may open a window there, and no allocation is ever refused. */
  work(data);
  return TRUE;
#endif
  guard.work = work;
  guard.data = data;
  g_autofree gpointer reserve = g_try_malloc(RESERVE);
  guint handler =
      g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
  guint timer = g_timeout_add_full(G_PRIORITY_HIGH, INTERVAL, check_from_main_loop, NULL, NULL);
  ib_memory_limit_to_available();
  if (!reserve || !supervise())
    return FALSE;
  g_source_remove(timer);
  g_log_remove_handler("GLib", handler);
  return TRUE;
}
