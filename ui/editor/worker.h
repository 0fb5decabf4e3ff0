/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A thread that does only the latest job that it is given. Call it from the main thread. */
typedef struct IbWorker IbWorker;

typedef struct {
  void (*run)(gpointer job); /* on the worker's thread */
  void (*done)(gpointer job,
               gpointer data); /* then from the main loop, unless a later one is done */
  GDestroyNotify free;
} IbJobKind;

IbWorker *ib_worker_new(const IbJobKind *kind, gpointer data);

/* Waits for a job that is running, and drops it. */
void ib_worker_free(IbWorker *worker);

/* Takes over the job, in place of any that has not started. */
void ib_worker_submit(IbWorker *worker, gpointer job);

/* Returns when the last job given is done. */
void ib_worker_wait(IbWorker *worker);
