/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Numbered results, each of which is made when it is first asked for, and can be dropped again. Any
 * number of threads may share them. */
typedef struct IbOnDemand IbOnDemand;

/* `make` may be called on any thread, and must always give the same for an index. */
IbOnDemand *ib_on_demand_new(guint n, gpointer (*make)(guint index, gpointer data),
                             GDestroyNotify destroy, gpointer data);
void ib_on_demand_free(IbOnDemand *results);

/* Says that the result will be asked for. */
void ib_on_demand_expect(IbOnDemand *results, guint index);

/* Makes all that are expected, on every processor. */
void ib_on_demand_make_expected(IbOnDemand *results);

/* A reference that keeps the result, which ib_on_demand_value() gives. While another thread is
 * making it, this one makes later results that are expected, and does not just wait. */
GBytes *ib_on_demand_get(IbOnDemand *results, guint index);

static inline gconstpointer ib_on_demand_value(GBytes *reference) {
  return g_bytes_get_data(reference, NULL);
}

/* Frees the result once no reference keeps it, and no longer expects it. */
void ib_on_demand_drop(IbOnDemand *results, guint index);

/* How many times a result has been made. */
guint ib_on_demand_count_made(IbOnDemand *results);
