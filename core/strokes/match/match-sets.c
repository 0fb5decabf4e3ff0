/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/match-sets.h"

#include "core/strokes/match/pairing.h"
#include "core/strokes/match/pieces.h"
#include "core/strokes/match/rematch.h"
#include "core/strokes/match/unchanged.h"

static int count_hinges(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                        gboolean reversed) {
  return ib_is_hinge(a, 0, b, reversed) + ib_is_hinge(a, 1, b, !reversed);
}

/* Ends that are joints in both keys decide the direction. Without any, it is left to
 * strokes/align. */
static IbDirection direction_by_joints(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                                       IbSimilarity warp) {
  int same = count_hinges(a, b, FALSE), reversed = count_hinges(a, b, TRUE);
  if (same + reversed == 0)
    return IB_DIRECTION_AUTO;
  IbMatchCost best = ib_match_cost(a, warp, b, G_MAXFLOAT);
  for (int end = 0; end < 2; end++) {
    gboolean stays = MIN(ib_distance(a->ends[end], b->ends[0]),
                         ib_distance(a->ends[end], b->ends[1])) < IB_SAME_POSITION;
    IbMatchCost hinged = ib_match_cost_hinged(
        a, warp.turn, end, stays ? a->ends[end] : ib_similarity_apply(warp, a->ends[end]), b);
    if (hinged.cost < best.cost || (stays && hinged.hinged && !best.hinged && same != reversed))
      best = hinged;
  }
  return best.reversed ? IB_DIRECTION_REVERSED : IB_DIRECTION_SAME;
}

IbStrokeMatch ib_match_two(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                           IbSimilarity warp, IbDirection direction) {
  return (IbStrokeMatch){
      .strokes = {a->stroke, b->stroke},
      .direction = direction != IB_DIRECTION_AUTO ? direction : direction_by_joints(a, b, warp),
      .warp = warp,
      .is_limb = count_hinges(a, b, FALSE) + count_hinges(a, b, TRUE) > 0,
  };
}

/* Open strokes that meet end to end would seem to swing about the points that they share, so a
 * shifted copy's direction is taken from its shape. */
static IbStrokeMatch match_copy(const IbStrokeDescriptor *a, IbPoint shift,
                                const IbStrokeDescriptor *b) {
  IbSimilarity warp = {ib_point(1, 0), shift};
  if (a->ring || b->ring || ib_norm(shift) == 0)
    return ib_match_two(a, b, warp, IB_DIRECTION_AUTO);
  gboolean reversed = ib_match_cost(a, warp, b, G_MAXFLOAT).reversed;
  return ib_match_two(a, b, warp, reversed ? IB_DIRECTION_REVERSED : IB_DIRECTION_SAME);
}

/* Unchanged strokes are paired first, so that a still background does not bias the estimate of the
 * motion. The others are added to `rest`. */
static void pair_unchanged(GPtrArray *const descriptors[2], GPtrArray *const rest[2],
                           GArray *found) {
  g_autoptr(IbStrokeSet) from = ib_stroke_set_new(descriptors[0]);
  g_autoptr(IbStrokeSet) to = ib_stroke_set_new(descriptors[1]);
  g_autofree IbStrokeCopy *copies = ib_find_unchanged(from, to);
  g_autofree gboolean *taken = g_new0(gboolean, to->n);
  for (guint i = 0; i < from->n; i++) {
    int same = copies[i].partner;
    if (same < 0) {
      g_ptr_array_add(rest[0], from->descriptors[i]);
      continue;
    }
    IbStrokeMatch pair = match_copy(from->descriptors[i], copies[i].shift, to->descriptors[same]);
    g_array_append_val(found, pair);
    taken[same] = TRUE;
  }
  for (guint j = 0; j < to->n; j++)
    if (!taken[j])
      g_ptr_array_add(rest[1], to->descriptors[j]);
}

/* A limb that is still attached keeps the direction in which it is so. */
static IbStrokeMatch stroke_match_of(const IbCosts *costs, const IbMatch *matches, guint i) {
  IbStrokeMatch pair =
      ib_match_two(costs->from->descriptors[i], costs->to->descriptors[matches[i].partner],
                   matches[i].warp, IB_DIRECTION_AUTO);
  if (pair.is_limb && matches[i].is_attached)
    pair.direction = matches[i].match_cost.reversed ? IB_DIRECTION_REVERSED : IB_DIRECTION_SAME;
  return pair;
}

static void pair_changed(GPtrArray *const descriptors[2], const IbSimilarity *known,
                         GArray *found) {
  g_autoptr(IbStrokeSet) from = ib_stroke_set_new(descriptors[0]);
  g_autoptr(IbStrokeSet) to = ib_stroke_set_new(descriptors[1]);
  IbCosts costs = ib_costs_new(from, to);
  g_autofree IbMatch *matches = ib_pair_sets(&costs, known);
  if (!known)
    ib_rematch_by_cluster(&costs, matches);

  g_autofree gboolean *flags = g_new0(gboolean, from->n + to->n);
  gboolean *const taken[2] = {flags, flags + from->n};
  for (guint i = 0; i < from->n; i++)
    if (matches[i].partner >= 0)
      taken[0][i] = taken[1][matches[i].partner] = TRUE;
  ib_find_pieces(&costs, matches, taken, found);

  for (guint i = 0; i < from->n; i++)
    if (matches[i].partner >= 0) {
      /* With no neighbours the warp is the stroke's own guess, and so no evidence for it. */
      if (from->n < IB_FEW_STROKES)
        matches[i].warp = known ? *known : ib_similarity_identity();
      IbStrokeMatch pair = stroke_match_of(&costs, matches, i);
      g_array_append_val(found, pair);
    }
}

GArray *ib_match_sets(GPtrArray *const descriptors[2], const IbSimilarity *known) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(IbStrokeMatch));
  g_autoptr(GPtrArray) from = g_ptr_array_new();
  g_autoptr(GPtrArray) to = g_ptr_array_new();
  GPtrArray *const changed[2] = {from, to};
  if (descriptors[0]->len > 0 && descriptors[1]->len > 0)
    pair_unchanged(descriptors, changed, found);
  if (from->len > 0 && to->len > 0)
    pair_changed(changed, known, found);
  return found;
}
