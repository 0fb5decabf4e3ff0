/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/stacking.h"

#include "core/geom/order.h"
#include "core/geom/sets.h"

/* A step in depth, small enough that many unmatched strokes fit between two ranks. */
#define NUDGE 1e-7

typedef struct {
  guint rank, morph;
} Ranked;

static const IbStroke *stroke_of(const GPtrArray *morphs, guint index, int side) {
  return ((IbMorph *)morphs->pdata[index])->partners.strokes[side];
}

static int by_rank(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Ranked *)a)->rank, ((const Ranked *)b)->rank);
}

static GArray *rank_morphs(const GPtrArray *morphs, int side) {
  GArray *order = g_array_new(FALSE, FALSE, sizeof(Ranked));
  for (guint i = 0; i < morphs->len; i++)
    if (stroke_of(morphs, i, side)) {
      Ranked ranked = {stroke_of(morphs, i, side)->rank, i};
      g_array_append_val(order, ranked);
    }
  g_array_sort(order, by_rank);
  return order;
}

/* A stroke that this key lacks goes just above the stroke that is below it in the other key. */
static void stack_side(const GPtrArray *morphs, int side, IbStacking *stacking) {
  g_autoptr(GArray) own = rank_morphs(morphs, side);
  g_autoptr(GArray) other = rank_morphs(morphs, !side);
  for (guint i = 0; i < own->len; i++) {
    guint m = g_array_index(own, Ranked, i).morph;
    stacking[m].depths[side] = stroke_of(morphs, m, side)->rank;
    stacking[m].paths[side] = stroke_of(morphs, m, side)->path;
  }

  double depth = own->len > 0 ? g_array_index(own, Ranked, 0).rank - 1.0 : 0;
  const IbPath *below[2] = {NULL, NULL};
  for (guint i = 0; i < other->len; i++) {
    guint m = g_array_index(other, Ranked, i).morph;
    const IbPath *path = stroke_of(morphs, m, !side)->path;
    if (stroke_of(morphs, m, side)) {
      depth = stacking[m].depths[side];
      below[side] = stacking[m].paths[side];
      below[!side] = path;
    } else {
      stacking[m].depths[side] = depth += NUDGE;
      stacking[m].paths[side] = path == below[!side] ? below[side] : path;
    }
  }
}

static void find_shapes(const GPtrArray *morphs, IbStacking *stacking) {
  g_autofree guint *shapes = ib_sets_new(morphs->len);
  g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < morphs->len; i++)
    for (int side = 0; side < 2; side++) {
      const IbStrokeMatch *match = &((IbMorph *)morphs->pdata[i])->partners;
      const IbStroke *stroke = match->is_copy[side] ? NULL : match->strokes[side];
      gpointer member;
      if (stroke && g_hash_table_lookup_extended(members, stroke->shape, NULL, &member))
        ib_sets_join(shapes, i, GPOINTER_TO_UINT(member));
      else if (stroke)
        g_hash_table_insert(members, (gpointer)stroke->shape, GUINT_TO_POINTER(i));
    }
  for (guint i = 0; i < morphs->len; i++)
    stacking[i].shape = morphs->pdata[ib_sets_find(shapes, i)];
}

IbStacking *ib_stacking_find(const GPtrArray *morphs) {
  IbStacking *stacking = g_new0(IbStacking, morphs->len);
  for (int side = 0; side < 2; side++)
    stack_side(morphs, side, stacking);
  find_shapes(morphs, stacking);
  return stacking;
}
