/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/z-order.h"

#include "core/geom/order.h"

/* The share of a rank that all the parts passing between two strokes have to themselves. */
#define ROOM 0.25

typedef struct {
  GQuark part;
  double bottom, top; /* as ranks in the key */
} Level;

/* The parts at one key. */
typedef struct {
  GPtrArray *order;    /* Level, from the back */
  GHashTable *by_part; /* the same */
} Stack;

struct IbZOrder {
  guint n;
  Stack *stacks;
  guint most_strokes; /* in any key */
};

static Level *find(const Stack *stack, GQuark part) {
  return g_hash_table_lookup(stack->by_part, GUINT_TO_POINTER(part));
}

static void add(Stack *stack, Level level) {
  Level *copy = g_memdup2(&level, sizeof level);
  g_ptr_array_add(stack->order, copy);
  g_hash_table_insert(stack->by_part, GUINT_TO_POINTER(level.part), copy);
}

static Stack stack_as_drawn(const IbKeyArt *key) {
  Stack stack = {g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL)};
  for (guint rank = 0; rank < key->strokes->len; rank++) {
    GQuark part = ((IbStroke *)key->strokes->pdata[rank])->part;
    Level *level = find(&stack, part);
    if (level)
      level->top = rank;
    else
      add(&stack, (Level){part, rank, rank});
  }
  return stack;
}

static int from_the_back(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(Level *const *)a)->bottom, (*(Level *const *)b)->bottom);
}

static void add_absent_parts(Stack *stack, const Stack *before) {
  double below = -1, step = ROOM / (before->order->len + 1);
  for (guint i = 0; i < before->order->len; i++) {
    GQuark part = ((Level *)before->order->pdata[i])->part;
    if (!find(stack, part))
      add(stack, (Level){part, below + step, below + 2 * step});
    below = find(stack, part)->top;
  }
  g_ptr_array_sort(stack->order, from_the_back);
}

IbZOrder *ib_z_order_new(const IbTrackArt *art) {
  IbZOrder *levels = g_new0(IbZOrder, 1);
  levels->n = ib_art_gaps(art) + 1;
  levels->stacks = g_new(Stack, levels->n);
  for (guint k = 0; k < levels->n; k++) {
    const IbKeyArt *key = ib_art_key_at(art, k);
    levels->most_strokes = MAX(levels->most_strokes, key->strokes->len);
    levels->stacks[k] = stack_as_drawn(key);
    if (k > 0)
      add_absent_parts(&levels->stacks[k], &levels->stacks[k - 1]);
  }
  return levels;
}

void ib_z_order_free(IbZOrder *levels) {
  for (guint k = 0; k < levels->n; k++) {
    g_ptr_array_unref(levels->stacks[k].order);
    g_hash_table_unref(levels->stacks[k].by_part);
  }
  g_free(levels->stacks);
  g_free(levels);
}

void ib_z_order_place(const IbZOrder *levels, guint key, IbDrawnStroke *drawn) {
  const Level *level = find(&levels->stacks[key], (drawn->from ? drawn->from : drawn->to)->part);
  double share = (drawn->depth + 1) / (levels->most_strokes + 1);
  drawn->depth = level->bottom + share * MIN(level->top - level->bottom, ROOM);
}
