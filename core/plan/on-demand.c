/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/on-demand.h"

#include "core/system/memory-guard.h"
#include "core/system/threads.h"

typedef struct {
  GBytes *result; /* or NULL */
  gboolean is_expected, is_being_made;
} Slot;

struct IbOnDemand {
  gpointer (*make)(guint index, gpointer data);
  GDestroyNotify destroy;
  gpointer data;
  guint n;

  /* Under the lock. */
  GMutex lock;
  GCond changed;
  Slot *slots;
  guint made;
};

IbOnDemand *ib_on_demand_new(guint n, gpointer (*make)(guint index, gpointer data),
                             GDestroyNotify destroy, gpointer data) {
  IbOnDemand *results = g_new(IbOnDemand, 1);
  *results = (IbOnDemand){make, destroy, data, n, .slots = g_new0(Slot, n)};
  g_mutex_init(&results->lock);
  g_cond_init(&results->changed);
  return results;
}

void ib_on_demand_free(IbOnDemand *results) {
  for (guint i = 0; i < results->n; i++)
    g_bytes_unref(results->slots[i].result);
  g_mutex_clear(&results->lock);
  g_cond_clear(&results->changed);
  g_free(results->slots);
  g_free(results);
}

void ib_on_demand_expect(IbOnDemand *results, guint index) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&results->lock);
  results->slots[index].is_expected = TRUE;
}

/* Call it with the lock held. It releases the lock while it computes. */
static void make(IbOnDemand *results, guint index) {
  results->slots[index].is_being_made = TRUE;
  g_mutex_unlock(&results->lock);
  gpointer value = results->make(index, results->data);
  GBytes *result = g_bytes_new_with_free_func(value, 1, results->destroy, value);
  g_mutex_lock(&results->lock);
  results->slots[index] = (Slot){.result = result};
  results->made++;
  g_cond_broadcast(&results->changed);
}

GBytes *ib_on_demand_get(IbOnDemand *results, guint index) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&results->lock);
  const Slot *slots = results->slots;
  while (!slots[index].result) {
    guint next = index;
    while (next < results->n &&
           (slots[next].is_being_made || (next > index && !slots[next].is_expected)))
      next++;
    if (next < results->n && !slots[next].result)
      make(results, next);
    else
      ib_guarded_wait(&results->changed, &results->lock);
  }
  return g_bytes_ref(slots[index].result);
}

static void make_if_expected(guint index, gpointer data) {
  IbOnDemand *results = data;
  g_mutex_lock(&results->lock);
  gboolean is_expected = results->slots[index].is_expected;
  g_mutex_unlock(&results->lock);
  if (is_expected)
    g_bytes_unref(ib_on_demand_get(results, index));
}

void ib_on_demand_make_expected(IbOnDemand *results) {
  ib_parallel_for(results->n, make_if_expected, results);
}

void ib_on_demand_expect_none(IbOnDemand *results) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&results->lock);
  for (guint i = 0; i < results->n; i++)
    results->slots[i].is_expected = FALSE;
}

void ib_on_demand_drop(IbOnDemand *results, guint index) {
  g_mutex_lock(&results->lock);
  g_autoptr(GBytes) result = g_steal_pointer(&results->slots[index].result);
  results->slots[index].is_expected = FALSE;
  g_mutex_unlock(&results->lock);
}

guint ib_on_demand_count_made(IbOnDemand *results) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&results->lock);
  return results->made;
}
