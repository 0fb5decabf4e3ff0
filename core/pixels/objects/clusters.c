/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/clusters.h"

#include "core/geom/order.h"
#include "core/geom/sets.h"

/* A set stands clear when the gap round it is this many times the widest within it. */
#define CLEAR 1.3f

/* A gap within one thing, at most, as a share of its longer side: a hand drawn off its arm. */
#define LOOSE 0.15f

typedef struct {
  guint ends[2];
  float gap;
} Bridge;

static gboolean are_near(IbRect a, IbRect b) {
  return ib_rect_gap(a, b) <= LOOSE * MAX(MAX(a.width, a.height), MAX(b.width, b.height)) + 1;
}

static IbIsland *island_of(const IbObject *all, guint index) {
  return all->islands->pdata[index];
}

static int compare_gaps(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Bridge *)a)->gap, ((const Bridge *)b)->gap);
}

/* The shortest tree of bridges (Prim), narrowest first. */
static GArray *build_bridges(const IbObject *all) {
  GArray *bridges = g_array_new(FALSE, FALSE, sizeof(Bridge));
  for (guint i = 1; i < all->islands->len; i++)
    g_array_append_val(bridges, ((Bridge){{0, i}, G_MAXFLOAT}));

  Bridge *list = (Bridge *)bridges->data;
  for (guint built = 0, latest = 0; built < bridges->len; latest = list[built++].ends[1]) {
    guint next = built;
    for (guint i = built; i < bridges->len; i++) {
      float gap = ib_rect_gap(island_of(all, latest)->rect, island_of(all, list[i].ends[1])->rect);
      if (gap < list[i].gap)
        list[i] = (Bridge){{latest, list[i].ends[1]}, gap};
      next = list[i].gap < list[next].gap ? i : next;
    }
    Bridge narrowest = list[next];
    list[next] = list[built];
    list[built] = narrowest;
  }
  g_array_sort(bridges, compare_gaps);
  return bridges;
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
  g_autoptr(GArray) bridges = build_bridges(all);
  g_autofree guint *sets = ib_sets_new(all->islands->len);
  g_autofree float *clear_from = g_new0(float, all->islands->len); /* for each set, as a gap */
  for (guint i = 0; i < bridges->len; i++) {
    Bridge bridge = g_array_index(bridges, Bridge, i);
    for (int end = 0; end < 2; end++) {
      guint set = ib_sets_find(sets, bridge.ends[end]);
      if (bridge.gap >= clear_from[set])
        add_set(objects, all, sets, set);
    }
    ib_sets_join(sets, bridge.ends[0], bridge.ends[1]);
    clear_from[ib_sets_find(sets, bridge.ends[0])] = CLEAR * bridge.gap + 1;
  }
  return finish(objects, all, sets);
}

GPtrArray *ib_clusters_apart(const IbObject *all) {
  g_autoptr(GArray) bridges = build_bridges(all);
  g_autofree guint *sets = ib_sets_new(all->islands->len);
  g_autofree IbRect *rects = g_new0(IbRect, all->islands->len);
  for (guint i = 0; i < all->islands->len; i++)
    rects[i] = island_of(all, i)->rect;

  for (gboolean grew = TRUE; grew;) {
    grew = FALSE;
    for (guint i = 0; i < bridges->len; i++) {
      Bridge bridge = g_array_index(bridges, Bridge, i);
      IbRect a = rects[ib_sets_find(sets, bridge.ends[0])],
             b = rects[ib_sets_find(sets, bridge.ends[1])];
      if (are_near(a, b) && ib_sets_join(sets, bridge.ends[0], bridge.ends[1])) {
        rects[ib_sets_find(sets, bridge.ends[0])] = ib_rect_union(a, b);
        grew = TRUE;
      }
    }
  }
  return finish(g_ptr_array_new_with_free_func((GDestroyNotify)ib_object_free), all, sets);
}
