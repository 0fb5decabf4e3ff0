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

/* Sweeps from left to right, and returns the disjoint sets of strokes whose boxes overlap. */
static guint *join_overlapping(const GPtrArray *strokes) {
  guint n = strokes->len, *sets = ib_sets_new(n);
  g_autoptr(GArray) list = g_array_sized_new(FALSE, FALSE, sizeof(Box), n);
  for (guint i = 0; i < n; i++) {
    const IbStroke *stroke = strokes->pdata[i];
    Box box = {ib_line_bounds(stroke->line, MARGIN * stroke->measure->length + 1), i};
    g_array_append_val(list, box);
  }
  g_array_sort(list, by_left_edge);

  const Box *boxes = (Box *)list->data;
  for (guint i = 0; i < n; i++) {
    int right = boxes[i].bounds.x + boxes[i].bounds.width;
    for (guint j = i + 1; j < n && boxes[j].bounds.x < right; j++)
      if (!ib_rect_is_empty(ib_rect_intersect(boxes[i].bounds, boxes[j].bounds)))
        ib_sets_join(sets, boxes[i].index, boxes[j].index);
  }
  return sets;
}

GPtrArray *ib_stroke_clusters_find(const GPtrArray *strokes) {
  g_autofree guint *sets = join_overlapping(strokes);
  g_autofree GArray **members = g_new0(GArray *, strokes->len);
  GPtrArray *clusters = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint i = 0; i < strokes->len; i++) {
    guint first = ib_sets_find(sets, i);
    if (first == i)
      g_ptr_array_add(clusters, members[i] = g_array_new(FALSE, FALSE, sizeof(guint)));
    g_array_append_val(members[first], i);
  }
  return clusters;
}

GPtrArray *ib_stroke_clusters_of(const GPtrArray *items,
                                 const IbStroke *(*stroke_of)(gconstpointer item)) {
  g_autoptr(GPtrArray) strokes = g_ptr_array_new();
  for (guint i = 0; i < items->len; i++)
    g_ptr_array_add(strokes, (gpointer)stroke_of(items->pdata[i]));
  g_autoptr(GPtrArray) found = ib_stroke_clusters_find(strokes);

  GPtrArray *clusters = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < found->len; i++) {
    const GArray *indices = found->pdata[i];
    GPtrArray *cluster = g_ptr_array_new();
    for (guint k = 0; k < indices->len; k++)
      g_ptr_array_add(cluster, items->pdata[g_array_index(indices, guint, k)]);
    g_ptr_array_add(clusters, cluster);
  }
  return clusters;
}
