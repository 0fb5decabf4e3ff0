/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/clusters.h"

#include "core/geom/order.h"
#include "core/geom/sets.h"

/* A stroke's bounding box is enlarged by this share of its length. */
#define MARGIN 0.05

typedef struct {
  IbRect bounds;
  guint index;
} Box;

static int by_left_edge(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Box *)a)->bounds.x, ((const Box *)b)->bounds.x);
}

GPtrArray *ib_stroke_clusters_of(gpointer *items, guint n,
                                 const IbStroke *(*stroke_of)(gconstpointer item)) {
  g_autofree Box *boxes = g_new(Box, n + 1);
  for (guint i = 0; i < n; i++) {
    const IbStroke *stroke = stroke_of(items[i]);
    boxes[i] = (Box){ib_line_bounds(stroke->line, MARGIN * stroke->measure->length + 1), i};
  }
  qsort(boxes, n, sizeof *boxes, by_left_edge);

  g_autofree guint *sets = ib_sets_new(n);
  for (guint i = 0; i < n; i++) {
    int right = boxes[i].bounds.x + boxes[i].bounds.width;
    for (guint j = i + 1; j < n && boxes[j].bounds.x < right; j++)
      if (!ib_rect_is_empty(ib_rect_intersect(boxes[i].bounds, boxes[j].bounds)))
        ib_sets_join(sets, boxes[i].index, boxes[j].index);
  }

  g_autofree GPtrArray **members = g_new0(GPtrArray *, n + 1);
  GPtrArray *clusters = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < n; i++) {
    guint first = ib_sets_find(sets, i);
    if (first == i)
      g_ptr_array_add(clusters, members[i] = g_ptr_array_new());
    g_ptr_array_add(members[first], items[i]);
  }
  return clusters;
}
