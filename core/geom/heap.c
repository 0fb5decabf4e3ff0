/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/heap.h"

void ib_heap_push(GArray *heap, double key, guint value) {
  guint slot = heap->len;
  IbHeapItem *items = (IbHeapItem *)g_array_set_size(heap, slot + 1)->data;
  for (; slot > 0 && items[(slot - 1) / 2].key > key; slot = (slot - 1) / 2)
    items[slot] = items[(slot - 1) / 2];
  items[slot] = (IbHeapItem){key, value};
}

IbHeapItem ib_heap_pop(GArray *heap) {
  IbHeapItem *items = (IbHeapItem *)heap->data;
  guint n = heap->len - 1, slot = 0;
  IbHeapItem least = items[0], last = items[n];
  for (guint child; (child = 2 * slot + 1) < n; slot = child) {
    if (child + 1 < n && items[child + 1].key < items[child].key)
      child++;
    if (items[child].key >= last.key)
      break;
    items[slot] = items[child];
  }
  items[slot] = last;
  g_array_set_size(heap, n);
  return least;
}
