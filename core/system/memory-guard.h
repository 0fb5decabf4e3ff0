/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Turns running out of memory into a result, where GLib would abort the process.
 *
 * The work runs on a thread of its own while the caller waits. A thread whose allocation is refused
 * is suspended for good, and so is the work's own thread when it next waits for another. The caller
 * then gets control back. Nothing is unwound or freed, so threads that are still running find their
 * data intact, and no function in between needs a path for the failure. The process should report
 * the error and exit. */

/* Returns FALSE if the work was abandoned for lack of memory. A process has one at a time. */
gboolean ib_run_with_memory_guard(void (*work)(gpointer data), gpointer data);

/* Abandons the work, for an allocation that failed without GLib knowing of it. Outside a guard it
 * aborts, as GLib does. */
G_NORETURN void ib_out_of_memory(void);

/* g_cond_wait() for a thread that waits for another's results, which may never come if memory has
 * run out. It can return early, as that can. */
void ib_guarded_wait(GCond *condition, GMutex *mutex);
