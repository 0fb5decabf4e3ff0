/* SPDX-License-Identifier: GPL-3.0-or-later */

/* With the shim, ThreadSanitizer reports planted races, and not the same code with the lock right.
 */

#include "core/system/threads.h"

static GMutex locks[2];
static int counter;

static gpointer count(gpointer lock) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(lock);
  counter++;
  return NULL;
}

static void count_as_worker(gpointer lock) {
  count(lock);
}

static void on_threads(GMutex *first, GMutex *second) {
  GThread *thread = g_thread_new("count", count, first);
  count(second);
  g_thread_join(thread);
}

static void on_workers(GMutex *first, GMutex *second) {
  IbThreads *one = ib_threads_start(1, count_as_worker, first),
            *other = ib_threads_start(1, count_as_worker, second);
  ib_threads_join(one);
  ib_threads_join(other);
}

static void test_one_lock_is_no_race(void) {
  on_threads(locks, locks);
  on_workers(locks, locks);
  g_assert_cmpint(counter, ==, 4);
}

static void assert_reported(void (*share)(GMutex *first, GMutex *second)) {
  if (g_test_subprocess()) {
    share(locks, locks + 1);
    return;
  }
  g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_failed();
  g_test_trap_assert_stderr("*ThreadSanitizer: data race*");
}

static void test_a_race_of_threads_is_reported(void) {
  assert_reported(on_threads);
}

static void test_a_race_on_workers_is_reported(void) {
  assert_reported(on_workers);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/shim/one-lock-is-no-race", test_one_lock_is_no_race);
  g_test_add_func("/shim/a-race-of-threads-is-reported", test_a_race_of_threads_is_reported);
  g_test_add_func("/shim/a-race-on-workers-is-reported", test_a_race_on_workers_is_reported);
  return g_test_run();
}
