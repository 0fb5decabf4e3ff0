/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Turns running out of memory into a result, where GLib would abort the process. memory.h makes the
 * system refuse an allocation in good time, and threads.h starts threads that cooperate with the
 * guard.
 *
 * The guarded function runs on a thread of its own while the caller waits. A thread whose
 * allocation is refused is suspended for good, and so is the guarded thread when it next waits for
 * another. The caller then gets control back. Nothing is unwound or freed, so threads that are
 * still running find their data intact, and no function in between needs a path for the failure.
 * The process should report the error and exit. */

/* Returns FALSE if `work` was abandoned for lack of memory. A process can have one guard at a
 * time. */
gboolean ib_run_with_memory_guard(void (*work)(gpointer data), gpointer data);

/* Abandons the guarded function, after a failed allocation that GLib does not know of. Outside a
 * guard it aborts, as GLib does. */
G_NORETURN void ib_out_of_memory(void);

/* Use this in place of g_cond_wait() to wait for another thread's results, which may never come if
 * memory has run out. It too can return early, so call it in a loop. */
void ib_guarded_wait(GCond *condition, GMutex *mutex);
