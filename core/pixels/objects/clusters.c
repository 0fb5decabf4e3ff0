/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/clusters.h"

#include "core/geom/order.h"
#include "core/geom/sets.h"

/* A cluster is distinct when the gap round it is this many times the widest gap within it. */
#define SEPARATION 1.3f

/* The widest gap within one cluster, as a share of its longer side. It allows for a hand that is
 * drawn a little off its arm. */
#define MAX_INNER_GAP 0.15f

typedef struct {
  guint ends[2];
  float gap;
} Edge;

static gboolean are_near(IbRect a, IbRect b) {
  return ib_rect_gap(a, b) <=
         MAX_INNER_GAP * MAX(MAX(a.width, a.height), MAX(b.width, b.height)) + 1;
}

static IbIsland *island_of(const IbObject *all, guint index) {
  return all->islands->pdata[index];
}

static int compare_gaps(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Edge *)a)->gap, ((const Edge *)b)->gap);
}

/* The edges between islands, narrowest gap first, by Prim's algorithm. */
static GArray *minimum_spanning_tree(const IbObject *all) {
  GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
  for (guint i = 1; i < all->islands->len; i++)
    g_array_append_val(edges, ((Edge){{0, i}, G_MAXFLOAT}));

  Edge *list = (Edge *)edges->data;
  for (guint built = 0, latest = 0; built < edges->len; latest = list[built++].ends[1]) {
    guint next = built;
    for (guint i = built; i < edges->len; i++) {
      float gap = ib_rect_gap(island_of(all, latest)->rect, island_of(all, list[i].ends[1])->rect);
      if (gap < list[i].gap)
        list[i] = (Edge){{latest, list[i].ends[1]}, gap};
      next = list[i].gap < list[next].gap ? i : next;
    }
    Edge narrowest = list[next];
    list[next] = list[built];
    list[built] = narrowest;
  }
  g_array_sort(edges, compare_gaps);
  return edges;
}

static void add_set(GPtrArray *objects, const IbObject *all, guint *sets, guint set) {
  IbObject *object = ib_object_new(all->source, all->surface);
  for (guint i = set; i < all->islands->len; i++)
    if (ib_sets_find(sets, i) == set)
      ib_object_add(object, island_of(all, i));
  g_ptr_array_add(objects, object);
}

static int compare_masses(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbObject *const *)b)->moments.mass, (*(IbObject *const *)a)->moments.mass);
}

static GPtrArray *finish(GPtrArray *objects, const IbObject *all, guint *sets) {
  for (guint i = 0; i < all->islands->len; i++)
    if (ib_sets_find(sets, i) == i)
      add_set(objects, all, sets, i);
  g_ptr_array_sort(objects, compare_masses);
  return objects;
}

GPtrArray *ib_clusters_nested(const IbObject *all) {
  GPtrArray *objects = g_ptr_array_new_with_free_func((GDestroyNotify)ib_object_free);
  g_autoptr(GArray) edges = minimum_spanning_tree(all);
  g_autofree guint *sets = ib_sets_new(all->islands->len);
  g_autofree float *separating_gap = g_new0(float, all->islands->len); /* for each set */
  for (guint i = 0; i < edges->len; i++) {
    Edge edge = g_array_index(edges, Edge, i);
    for (int end = 0; end < 2; end++) {
      guint set = ib_sets_find(sets, edge.ends[end]);
      if (edge.gap >= separating_gap[set])
        add_set(objects, all, sets, set);
    }
    ib_sets_join(sets, edge.ends[0], edge.ends[1]);
    separating_gap[ib_sets_find(sets, edge.ends[0])] = SEPARATION * edge.gap + 1;
  }
  return finish(objects, all, sets);
}

GPtrArray *ib_clusters_separate(const IbObject *all) {
  g_autoptr(GArray) edges = minimum_spanning_tree(all);
  g_autofree guint *sets = ib_sets_new(all->islands->len);
  g_autofree IbRect *rects = g_new0(IbRect, all->islands->len);
  for (guint i = 0; i < all->islands->len; i++)
    rects[i] = island_of(all, i)->rect;

  for (gboolean grew = TRUE; grew;) {
    grew = FALSE;
    for (guint i = 0; i < edges->len; i++) {
      Edge edge = g_array_index(edges, Edge, i);
      IbRect a = rects[ib_sets_find(sets, edge.ends[0])],
             b = rects[ib_sets_find(sets, edge.ends[1])];
      if (are_near(a, b) && ib_sets_join(sets, edge.ends[0], edge.ends[1])) {
        rects[ib_sets_find(sets, edge.ends[0])] = ib_rect_union(a, b);
        grew = TRUE;
      }
    }
  }
  return finish(g_ptr_array_new_with_free_func((GDestroyNotify)ib_object_free), all, sets);
}
