/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Union-find over the numbers below `n`. A set's representative is its least member. Free the
 * result with g_free(). */
static inline guint *ib_sets_new(guint n) {
  guint *sets = g_new0(guint, n + 1);
  for (guint i = 0; i < n; i++)
    sets[i] = i;
  return sets;
}

static inline guint ib_sets_find(guint *sets, guint member) {
  while (sets[member] != member)
    member = sets[member] = sets[sets[member]];
  return member;
}

/* Returns FALSE if the two were in one set already. */
static inline gboolean ib_sets_join(guint *sets, guint a, guint b) {
  a = ib_sets_find(sets, a);
  b = ib_sets_find(sets, b);
  sets[MAX(a, b)] = MIN(a, b);
  return a != b;
}
