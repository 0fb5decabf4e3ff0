/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* An item of a binary min-heap, which is kept in a GArray. */
typedef struct {
  double key;
  guint value;
} IbHeapItem;

static inline GArray *ib_heap_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(IbHeapItem));
}

void ib_heap_push(GArray *heap, double key, guint value);

/* The heap must not be empty. */
IbHeapItem ib_heap_pop(GArray *heap);
