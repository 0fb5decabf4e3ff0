/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/stack-order.h"

#include <string.h>

#include "core/geom/assignment.h"
#include "core/strokes/match/match-cost.h"
#include "core/strokes/match/unchanged.h"

/* The gain of two shapes that are just alike, and what being in order adds in a stack that is all
 * in order. Both are on the scale of unlikeness(). */
#define BASE_GAIN 2.5f
#define ORDER_GAIN 0.6f

/* The unlikeness of two shapes with different numbers of anchors, as neither is the other's copy.
 */
#define REDRAWN_COST 0.25f

/* A shape is compared with those within so many places of where it would be in the other stack. */
#define REACH 24

/* The filled shapes of both keys, from the back, and their pairs. */
typedef struct {
  GPtrArray *shapes[2];  /* IbStrokeDescriptor */
  IbStrokeMatch **pairs; /* for each of the first key, its entry among the matches; or NULL */
  int *partners;         /* likewise, the index of its partner; or -1 */
  IbSimilarity *warps;   /* likewise, its motion, or that of the last shape under it that has one */
} Stacks;

static float unlikeness(const Stacks *stacks, guint i, guint j) {
  const IbStrokeDescriptor *a = stacks->shapes[0]->pdata[i], *b = stacks->shapes[1]->pdata[j];
  float style = 2 * ib_style_difference(&a->stroke->style, &b->stroke->style);
  if (style > 1.5f) /* nearly another colour altogether */
    return 10 * BASE_GAIN;
  float distance = ib_distance(ib_similarity_apply(stacks->warps[i], a->centre), b->centre);
  float growth = fabsf(logf((b->length + 1) / (ib_norm(stacks->warps[i].turn) * a->length + 1)));
  gboolean is_redrawn = ib_stroke_source(a->stroke)->n != ib_stroke_source(b->stroke)->n;
  return style + ib_match_cost_of_shape(a, b).cost + growth / 2 + is_redrawn * REDRAWN_COST +
         log1pf(distance / (a->radius + b->radius + 1));
}

/* From 0 if the longest rising run of partners is no longer than by chance, to 1 if it has them
 * all. */
static float orderliness(const Stacks *stacks, const gboolean *ignored) {
  guint n = stacks->shapes[0]->len, count = 0, longest = 0;
  g_autofree double *ends = g_new0(double, n + 2);
  for (guint i = 0; i < n; i++) {
    if (stacks->partners[i] < 0 || (ignored && ignored[i]))
      continue;
    guint length = ib_bracket(ends, longest + 2, stacks->partners[i] + 1) + 1;
    ends[length] = stacks->partners[i] + 1;
    longest = MAX(longest, length);
    count++;
  }
  /* A random order of n things has a rising run of about this length (Ulam's problem). */
  float chance = 2 * sqrtf(count) - 1.5f;
  return count < (ignored ? IB_FEW_STROKES : 2) ? 0
                                                : ib_clamp01((longest - chance) / (count - chance));
}

/* Flags the shapes that share a style and a number of anchors with another. Matching may have
 * confused those, so the rest are better evidence of whether the order was kept. */
static gboolean *find_doubles(const GPtrArray *shapes) {
  gboolean *doubles = g_new0(gboolean, shapes->len + 1);
  for (guint i = 0; i < shapes->len; i++)
    for (guint j = 0; j < shapes->len && !doubles[i]; j++) {
      const IbStroke *a = ((IbStrokeDescriptor *)shapes->pdata[i])->stroke,
                     *b = ((IbStrokeDescriptor *)shapes->pdata[j])->stroke;
      doubles[i] = i != j && ib_stroke_source(a)->n == ib_stroke_source(b)->n &&
                   ib_color_distance(a->style.fill, b->style.fill) == 0;
    }
  return doubles;
}

/* The alignment of most gain that keeps the order (Needleman and Wunsch 1970), within a band.
 * Returns the index of each shape's partner in it, or -1. */
static int *align_stacks(const Stacks *stacks, float bonus) {
  int n = (int)stacks->shapes[0]->len, m = (int)stacks->shapes[1]->len;
  /* Each run is the best alignment of so many shapes of the second stack, by its last pair. */
  typedef struct {
    float gain;
    int i, j, before;
  } Run;
  g_autoptr(GArray) runs =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Run)), &(Run){0}, 1);
  g_autofree int *best = g_new0(int, m + 1);
  int reached = 0;
  for (int i = 0; i < n; i++) {
    int middle = (int)((gint64)i * m / n), first = MAX(middle - REACH, 0),
        end = MIN(middle + REACH, m);
    for (; reached < end; reached++)
      best[reached + 1] = best[reached];
    for (int j = end - 1; j >= first; j--) {
      Run run = {g_array_index(runs, Run, best[j]).gain + BASE_GAIN + bonus -
                     unlikeness(stacks, i, j),
                 i, j, best[j]};
      if (run.gain > g_array_index(runs, Run, best[j + 1]).gain)
        best[j + 1] = (int)g_array_append_val(runs, run)->len - 1;
    }
    for (int j = first; j < end; j++)
      if (g_array_index(runs, Run, best[j]).gain > g_array_index(runs, Run, best[j + 1]).gain)
        best[j + 1] = best[j];
  }
  int *partners = memset(g_new(int, n), -1, n * sizeof(int));
  for (int last = best[reached]; last > 0; last = g_array_index(runs, Run, last).before)
    partners[g_array_index(runs, Run, last).i] = g_array_index(runs, Run, last).j;
  return partners;
}

static const IbStrokeDescriptor *shape_at(const Stacks *stacks, int side, int index) {
  return stacks->shapes[side]->pdata[index];
}

/* Samples are drawn a little way in, as two parts of a limb may share the very outline of a joint.
 */
static gboolean overlap(const Stacks *stacks, int side, int first, int second) {
  const IbStrokeDescriptor *both[] = {shape_at(stacks, side, first),
                                      shape_at(stacks, side, second)};
  for (int i = 0; i < 2 * IB_SAMPLES; i++)
    if (ib_line_contains(both[!(i % 2)]->stroke->line,
                         ib_step(both[i % 2]->centre, both[i % 2]->samples[i / 2], 0.95f)))
      return TRUE;
  return FALSE;
}

/* For each shape, how much less like it the partner in order is than the one that it has. A shin
 * goes with its thigh, so a shape loses no more than a neighbour in the stack that it would part
 * from. */
static float *find_losses(const Stacks *stacks, const int *in_order) {
  int n = (int)stacks->shapes[0]->len;
  const int *old = stacks->partners;
  float *losses = g_new0(float, n);
  for (int i = 0; i < n; i++)
    if (in_order[i] >= 0 && old[i] >= 0)
      losses[i] = unlikeness(stacks, i, in_order[i]) - unlikeness(stacks, i, old[i]);
  for (int step = 1; step >= -1; step -= 2)
    for (int i = step > 0 ? 1 : n - 2; i >= 0 && i < n; i += step) {
      int last = i - step;
      if (losses[i] > losses[last] && old[i] >= 0 && MIN(in_order[i], in_order[last]) >= 0 &&
          overlap(stacks, 0, i, last) && overlap(stacks, 1, in_order[i], in_order[last]) &&
          !overlap(stacks, 1, old[i], in_order[last]))
        losses[i] = losses[last];
    }
  return losses;
}

/* Each shape may keep its partner, or unless it is unchanged take the one that is in order. */
static void reassign(const Stacks *stacks, float bonus, GArray *matches) {
  guint n = stacks->shapes[0]->len;
  g_autofree int *in_order = align_stacks(stacks, bonus);
  g_autofree float *losses = find_losses(stacks, in_order);
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(IbCandidate));
  for (guint i = 0; i < n; i++) {
    int old = stacks->partners[i], known = old >= 0 ? old : in_order[i];
    float gain = known >= 0 ? BASE_GAIN - unlikeness(stacks, i, known) : 0;
    gboolean stays = old >= 0 && ib_is_unchanged(shape_at(stacks, 0, i), shape_at(stacks, 1, old));
    IbCandidate kept = {i, old, stays ? n * BASE_GAIN : MAX(gain, FLT_EPSILON)};
    IbCandidate ordered = {i, in_order[i], MAX(gain + bonus - losses[i], FLT_EPSILON)};
    if (stays || (old >= 0 && old != in_order[i]))
      g_array_append_val(candidates, kept);
    if (!stays && in_order[i] >= 0)
      g_array_append_val(candidates, ordered);
  }
  g_autofree int *won =
      ib_assign(n, stacks->shapes[1]->len, (IbCandidate *)candidates->data, candidates->len);
  g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(IbStrokeMatch));
  for (guint i = 0; i < n; i++) {
    int j = won[i] < 0 ? -1 : (int)g_array_index(candidates, IbCandidate, won[i]).column;
    if (j != stacks->partners[i] && stacks->pairs[i])
      stacks->pairs[i]->strokes[0] = NULL;
    if (j != stacks->partners[i] && j >= 0) {
      IbStrokeMatch pair = ib_match_two(stacks->shapes[0]->pdata[i], stacks->shapes[1]->pdata[j],
                                        stacks->warps[i], IB_DIRECTION_AUTO);
      g_array_append_val(added, pair);
    }
  }
  for (guint i = matches->len; i-- > 0;)
    if (!g_array_index(matches, IbStrokeMatch, i).strokes[0])
      g_array_remove_index(matches, i);
  g_array_append_vals(matches, added->data, added->len);
}

/* Leaves out a shape whose partner is a line. `indices` gets the place of each, counted from 1. */
static GPtrArray *list_shapes(const GPtrArray *descriptors, const GArray *matches, int side,
                              GHashTable *indices) {
  g_autoptr(GHashTable) flattened = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < matches->len; i++) {
    const IbStroke *const *strokes = g_array_index(matches, IbStrokeMatch, i).strokes;
    if (!ib_style_has_fill(&strokes[!side]->style))
      g_hash_table_add(flattened, (gpointer)strokes[side]);
  }
  GPtrArray *shapes = g_ptr_array_new();
  for (guint i = 0; i < descriptors->len; i++) {
    const IbStroke *stroke = ((IbStrokeDescriptor *)descriptors->pdata[i])->stroke;
    if (ib_style_has_fill(&stroke->style) && !g_hash_table_contains(flattened, stroke)) {
      g_ptr_array_add(shapes, descriptors->pdata[i]);
      g_hash_table_insert(indices, (gpointer)stroke, GUINT_TO_POINTER(shapes->len));
    }
  }
  return shapes;
}

void ib_follow_stack_order(GPtrArray *const descriptors[2], GArray *matches) {
  g_autoptr(GHashTable) from = g_hash_table_new(NULL, NULL), to = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) first = list_shapes(descriptors[0], matches, 0, from);
  g_autoptr(GPtrArray) second = list_shapes(descriptors[1], matches, 1, to);
  guint n = first->len;
  g_autofree IbStrokeMatch **pairs = g_new0(IbStrokeMatch *, n + 1);
  g_autofree int *partners = g_new(int, n + 1);
  g_autofree IbSimilarity *warps = g_new(IbSimilarity, n + 1);
  for (guint i = 0; i < matches->len; i++) {
    IbStrokeMatch *pair = &g_array_index(matches, IbStrokeMatch, i);
    if (g_hash_table_contains(from, pair->strokes[0]))
      pairs[GPOINTER_TO_UINT(g_hash_table_lookup(from, pair->strokes[0])) - 1] = pair;
  }
  gboolean is_same_order = n == second->len;
  for (guint i = 0; i < n; i++) {
    partners[i] =
        pairs[i] ? GPOINTER_TO_INT(g_hash_table_lookup(to, pairs[i]->strokes[1])) - 1 : -1;
    warps[i] = pairs[i] ? pairs[i]->warp : i > 0 ? warps[i - 1] : ib_similarity_identity();
    is_same_order &= partners[i] == (int)i;
  }
  Stacks stacks = {{first, second}, pairs, partners, warps};
  g_autofree gboolean *doubles = is_same_order ? NULL : find_doubles(first);
  float bonus = ORDER_GAIN * MAX(orderliness(&stacks, NULL), orderliness(&stacks, doubles));
  if (bonus > 0 && !is_same_order)
    reassign(&stacks, bonus, matches);
}
