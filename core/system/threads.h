/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Threads that all run one function, and cooperate with memory-guard.h. Failing to start one counts
 * as running out of memory, and joining them does not hang if memory runs out. */
typedef struct IbThreads IbThreads;

IbThreads *ib_threads_start(guint n, void (*work)(gpointer data), gpointer data);

/* Waits until they have all returned, and frees them. */
void ib_threads_join(IbThreads *threads);

/* Calls `work` once for each index from 0 to before `n`, on every processor, and waits for all. */
void ib_parallel_for(guint n, void (*work)(guint index, gpointer data), gpointer data);
