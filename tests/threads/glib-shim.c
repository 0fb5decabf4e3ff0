/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Lets ThreadSanitizer see how GLib orders threads. GLib is not instrumented and locks with
 * futexes, so without this every use of a GMutex looks like a race. These functions take the place
 * of GLib's in the tests of a ThreadSanitizer build, and nowhere else. */

#define _GNU_SOURCE

#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* GLib's own function. */
#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

/* So that work is shared out on any machine. */
#define PROCESSORS 4

guint g_get_num_processors(void) {
  return PROCESSORS;
}

void g_mutex_lock(GMutex *mutex) {
  REAL(g_mutex_lock)(mutex);
  __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex) {
  __tsan_release(mutex);
  REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex) {
  __tsan_release(mutex);
  REAL(g_cond_wait)(cond, mutex);
  __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time) {
  __tsan_release(mutex);
  gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
  __tsan_acquire(mutex);
  return signalled;
}

gboolean(g_once_init_enter)(volatile void *location) {
  gboolean is_first = REAL(g_once_init_enter)(location);
  __tsan_acquire((void *)location);
  return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result) {
  __tsan_release((void *)location);
  REAL(g_once_init_leave)(location, result);
}

/* Whoever drops the last reference comes after all who dropped theirs, and nobody else does. */

static _Thread_local GDestroyNotify clear_box;

static void acquire_and_clear(gpointer box) {
  __tsan_acquire(box);
  if (clear_box)
    clear_box(box);
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func) {
  __tsan_release(mem_block);
  clear_box = clear_func;
  REAL(g_atomic_rc_box_release_full)(mem_block, acquire_and_clear);
}
