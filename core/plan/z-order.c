/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/z-order.h"

#include "core/geom/order.h"

/* The fraction of a rank into which all the absent parts between two strokes are fitted. */
#define ROOM 0.25

typedef struct {
  GQuark part;
  double bottom, top; /* as ranks in the key */
} DepthRange;

/* The parts at one key. */
typedef struct {
  GPtrArray *order;    /* DepthRange, from the back */
  GHashTable *by_part; /* the same ranges, by GQuark */
} Stack;

struct IbZOrder {
  guint n;
  Stack *stacks;
  guint most_strokes; /* in any key */
};

static DepthRange *find(const Stack *stack, GQuark part) {
  return g_hash_table_lookup(stack->by_part, GUINT_TO_POINTER(part));
}

static void add(Stack *stack, DepthRange range) {
  DepthRange *copy = g_memdup2(&range, sizeof range);
  g_ptr_array_add(stack->order, copy);
  g_hash_table_insert(stack->by_part, GUINT_TO_POINTER(range.part), copy);
}

static Stack stack_as_drawn(const IbKeyArt *key) {
  Stack stack = {g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL)};
  for (guint rank = 0; rank < key->strokes->len; rank++) {
    GQuark part = ((IbStroke *)key->strokes->pdata[rank])->part;
    DepthRange *range = find(&stack, part);
    if (range)
      range->top = rank;
    else
      add(&stack, (DepthRange){part, rank, rank});
  }
  return stack;
}

static int compare_bottoms(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(DepthRange *const *)a)->bottom, (*(DepthRange *const *)b)->bottom);
}

static void add_absent_parts(Stack *stack, const Stack *neighbour) {
  double below = -1, step = ROOM / (neighbour->order->len + 1);
  for (guint i = 0; i < neighbour->order->len; i++) {
    GQuark part = ((DepthRange *)neighbour->order->pdata[i])->part;
    if (!find(stack, part))
      add(stack, (DepthRange){part, below + step, below + 2 * step});
    below = find(stack, part)->top;
  }
  g_ptr_array_sort(stack->order, compare_bottoms);
}

IbZOrder *ib_z_order_new(const IbTrackArt *art) {
  IbZOrder *z_order = g_new0(IbZOrder, 1);
  z_order->n = ib_art_gaps(art) + 1;
  z_order->stacks = g_new(Stack, z_order->n);
  for (guint k = 0; k < z_order->n; k++) {
    const IbKeyArt *key = ib_art_key_at(art, k);
    z_order->most_strokes = MAX(z_order->most_strokes, key->strokes->len);
    z_order->stacks[k] = stack_as_drawn(key);
    if (k > 0)
      add_absent_parts(&z_order->stacks[k], &z_order->stacks[k - 1]);
  }
  /* Strokes grow in before the first key that has their part. */
  for (guint k = z_order->n - 1; k > 0; k--)
    add_absent_parts(&z_order->stacks[k - 1], &z_order->stacks[k]);
  return z_order;
}

void ib_z_order_free(IbZOrder *z_order) {
  for (guint k = 0; k < z_order->n; k++) {
    g_ptr_array_unref(z_order->stacks[k].order);
    g_hash_table_unref(z_order->stacks[k].by_part);
  }
  g_free(z_order->stacks);
  g_free(z_order);
}

void ib_z_order_place(const IbZOrder *z_order, guint key, IbDrawnStroke *drawn) {
  const DepthRange *range =
      find(&z_order->stacks[key], (drawn->from ? drawn->from : drawn->to)->part);
  double share = (drawn->depth + 1) / (z_order->most_strokes + 1);
  drawn->depth = range->bottom + share * MIN(range->top - range->bottom, ROOM);
}
