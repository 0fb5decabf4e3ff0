/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A thread that does only the latest job that it is given. Call it from the main thread. */
typedef struct IbWorker IbWorker;

typedef struct {
  /* Called on the worker's thread. */
  void (*run)(gpointer job);
  /* Then called from the main loop, unless a later job has ended by then. */
  void (*done)(gpointer job, gpointer data);
  GDestroyNotify free;
} IbJobKind;

IbWorker *ib_worker_new(const IbJobKind *kind, gpointer data);

/* Waits for a job that is running, and drops it. */
void ib_worker_free(IbWorker *worker);

/* Takes ownership of the job, and frees any earlier one that has not started. */
void ib_worker_submit(IbWorker *worker, gpointer job);

/* Blocks until the last job submitted has run, and its `done` has been called. */
void ib_worker_wait(IbWorker *worker);
