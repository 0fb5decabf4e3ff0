/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A table of lazily computed results. Each is made when it is first asked for, and can be dropped
 * again. Any number of threads may share the table. */
typedef struct IbOnDemand IbOnDemand;

/* `make` may be called on any thread, and must always give the same result for an index. */
IbOnDemand *ib_on_demand_new(guint n, gpointer (*make)(guint index, gpointer data),
                             GDestroyNotify destroy, gpointer data);
void ib_on_demand_free(IbOnDemand *results);

/* Marks the result as one that will be asked for, so that an idle thread may make it early. */
void ib_on_demand_expect(IbOnDemand *results, guint index);

/* Makes all that are expected, on every processor. */
void ib_on_demand_make_expected(IbOnDemand *results);

/* From now on, a result is only made when it is asked for. Those already begun are finished. */
void ib_on_demand_expect_none(IbOnDemand *results);

/* Returns a new reference that keeps the result alive; read it with ib_on_demand_value(). If
 * another thread is making the result, this one makes later expected results while it waits. */
GBytes *ib_on_demand_get(IbOnDemand *results, guint index);

static inline gconstpointer ib_on_demand_value(GBytes *reference) {
  return g_bytes_get_data(reference, NULL);
}

/* Frees the result once no reference keeps it, and no longer expects it. */
void ib_on_demand_drop(IbOnDemand *results, guint index);

/* How many times a result has been made. */
guint ib_on_demand_count_made(IbOnDemand *results);
