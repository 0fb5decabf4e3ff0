/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/local-search.h"

/* A touch within this share of a stroke's length from its end is on that end. */
#define END_SHARE 0.1f

/* Other partners tried for a stroke that has come loose, and passes over the drawing. */
#define CANDIDATES 12
#define PASSES 4

/* Pixels of cost that a swap must save, so that rounding makes none. */
#define LEAST_GAIN 0.01f

typedef struct {
  const IbCosts *costs;
  IbMatch *fates;
  float worth;       /* of one end's touches, as a share of leaving its pair apart */
  int *holders;      /* for each stroke of the second crowd, its partner or -1 */
  GSList **visitors; /* for each of the first, the numbers of those whose ends touch it */
} Mender;

/* 0 if the end of stroke `i` keeps none of its touches; from a half to 1 as it keeps more. */
static float kept_touches(const Mender *mender, guint i, int end) {
  const IbMatch *fate = &mender->fates[i];
  const IbStrokeSet *from = mender->costs->from, *to = mender->costs->to;
  const IbTouches *before = &from->sketches[i]->touches[end];
  if (fate->partner < 0)
    return 0;

  const IbTouches *after = &to->sketches[fate->partner]->touches[end != fate->likeness.reversed];
  float kept = 0;
  for (guint k = 0; k < before->n; k++) {
    int row = ib_stroke_set_find(from, before->sketches[k]),
        partner = row >= 0 ? mender->fates[row].partner : -1;
    for (guint m = 0; partner >= 0 && m < after->n; m++)
      kept += after->sketches[m] == to->sketches[partner];
  }
  return kept > 0 ? 0.5f + 0.5f * kept / MAX(before->n, after->n) : 0;
}

/* Whether the end meets the end of another, as at an elbow, and does not lie somewhere along it. */
static gboolean is_end_to_end(const IbStrokeDescriptor *sketch, int end) {
  for (guint k = 0; k < sketch->touches[end].n; k++) {
    const IbStrokeDescriptor *other = sketch->touches[end].sketches[k];
    float distance = MIN(ib_distance(sketch->ends[end], other->ends[0]),
                         ib_distance(sketch->ends[end], other->ends[1]));
    if (!other->ring && distance < END_SHARE * other->length)
      return TRUE;
  }
  return FALSE;
}

/* A limb that stays on its joint pays only for its swing, however far the joint has gone. */
static IbMatchCost present_likeness(const Mender *mender, guint i, const float kept[2]) {
  const IbMatch *fate = &mender->fates[i];
  const IbStrokeDescriptor *a = mender->costs->from->sketches[i],
                           *b = mender->costs->to->sketches[fate->partner];
  if (a->ring || b->ring)
    return ib_match_cost(a, fate->warp, b, G_MAXFLOAT);

  gboolean reversed = fate->likeness.reversed;
  IbMatchCost best = ib_match_cost_directed(a, fate->warp, b, reversed);
  for (int end = 0; end < 2; end++) {
    gboolean stays = ib_distance(a->ends[end], b->ends[end != reversed]) < IB_SAME_PLACE;
    if (stays || (kept[end] > 0 && ib_is_hinge(a, end, b, end != reversed))) {
      IbMatchCost swung = ib_match_cost_swung(a, fate->warp.turn, end, b, end != reversed);
      if (!stays && !(is_end_to_end(a, end) && is_end_to_end(b, end != reversed)))
        swung.cost += IB_JOINT_WEIGHT * ib_distance(ib_similarity_apply(fate->warp, a->ends[end]),
                                                    b->ends[end != reversed]);
      best = swung.cost < best.cost ? swung : best;
    }
  }
  return best;
}

static float gain_of(const Mender *mender, guint i) {
  const IbMatch *fate = &mender->fates[i];
  if (fate->partner < 0)
    return 0;
  const IbStrokeDescriptor *a = mender->costs->from->sketches[i],
                           *b = mender->costs->to->sketches[fate->partner];
  float kept[2] = {kept_touches(mender, i, 0), kept_touches(mender, i, 1)};
  return ib_costs_apart(mender->costs, a, fate->warp, b) *
             (1 + mender->worth * (kept[0] + kept[1])) -
         ib_costs_style(mender->costs, a, b) - present_likeness(mender, i, kept).cost;
}

/* Of two strokes, the second perhaps -1, and of all that touch them. */
static float gain_around(const Mender *mender, int first, int second) {
  float gain = gain_of(mender, first) + (second >= 0 ? gain_of(mender, second) : 0);
  for (const GSList *link = mender->visitors[first]; link; link = link->next)
    if (GPOINTER_TO_INT(link->data) != second)
      gain += gain_of(mender, GPOINTER_TO_INT(link->data));
  for (const GSList *link = second >= 0 ? mender->visitors[second] : NULL; link; link = link->next)
    if (GPOINTER_TO_INT(link->data) != first && !g_slist_find(mender->visitors[first], link->data))
      gain += gain_of(mender, GPOINTER_TO_INT(link->data));
  return gain;
}

/* Gives stroke `i` that partner, and its old one to whoever had it, if that gains. */
static gboolean try_partner(Mender *mender, int i, int partner) {
  int rival = mender->holders[partner] == i ? -1 : mender->holders[partner];
  IbMatch spare = {0}, *own = &mender->fates[i],
          *other = rival >= 0 ? &mender->fates[rival] : &spare;
  IbMatch best[2] = {*own, *other};
  int given_up = own->partner;
  float before = gain_around(mender, i, rival), most = before + LEAST_GAIN;

  own->partner = partner;
  other->partner = given_up;
  for (int ways = 0; ways < (rival >= 0 ? 4 : 2); ways++) {
    own->likeness.reversed = ways & 1;
    other->likeness.reversed = ways >> 1;
    float gain = gain_around(mender, i, rival);
    if (gain > most) {
      most = gain;
      best[0] = *own;
      best[1] = *other;
    }
  }
  *own = best[0];
  *other = best[1];
  if (given_up >= 0 && own->partner != given_up)
    mender->holders[given_up] = rival;
  if (own->partner >= 0)
    mender->holders[own->partner] = i;
  return most > before + LEAST_GAIN;
}

static gboolean is_loose(const Mender *mender, guint i) {
  const IbStrokeDescriptor *a = mender->costs->from->sketches[i];
  return (a->touches[0].n > 0 && kept_touches(mender, i, 0) == 0) ||
         (a->touches[1].n > 0 && kept_touches(mender, i, 1) == 0);
}

static gboolean mend_stroke(Mender *mender, guint i) {
  const IbStrokeDescriptor *a = mender->costs->from->sketches[i];
  IbPoint expected = ib_similarity_apply(mender->fates[i].warp, a->centre);
  guint near[CANDIDATES],
      n = ib_point_tree_nearest(mender->costs->to->tree, expected, G_MAXFLOAT, CANDIDATES, near);
  gboolean changed = FALSE;
  for (guint k = 0; k < n; k++) {
    const IbStrokeDescriptor *b = mender->costs->to->sketches[near[k]];
    if (b->touches[0].n + b->touches[1].n > 0)
      changed |= try_partner(mender, (int)i, (int)near[k]);
  }
  return changed;
}

static void link_strokes(Mender *mender) {
  const IbStrokeSet *from = mender->costs->from;
  for (guint j = 0; j < mender->costs->to->n; j++)
    mender->holders[j] = -1;
  for (guint i = 0; i < from->n; i++) {
    if (mender->fates[i].partner >= 0)
      mender->holders[mender->fates[i].partner] = (int)i;
    const IbTouches *ends = from->sketches[i]->touches;
    for (const IbTouches *end = ends; end < ends + 2; end++)
      for (guint k = 0; k < end->n; k++) {
        int row = ib_stroke_set_find(from, end->sketches[k]);
        if (row >= 0 && !g_slist_find(mender->visitors[row], GUINT_TO_POINTER(i)))
          mender->visitors[row] = g_slist_prepend(mender->visitors[row], GUINT_TO_POINTER(i));
      }
  }
}

void ib_local_search(const IbCosts *costs, float doubt, IbMatch *fates) {
  guint n = costs->from->n;
  g_autofree int *holders = g_new(int, costs->to->n);
  g_autofree GSList **visitors = g_new0(GSList *, n);
  Mender mender = {costs, fates, doubt, holders, visitors};
  link_strokes(&mender);

  gboolean changed = TRUE;
  for (int pass = 0; changed && pass < PASSES; pass++) {
    changed = FALSE;
    for (guint i = 0; i < n; i++)
      changed |= is_loose(&mender, i) && mend_stroke(&mender, i);
  }

  for (guint i = 0; i < n; i++) {
    float kept[2] = {kept_touches(&mender, i, 0), kept_touches(&mender, i, 1)};
    if (fates[i].partner >= 0)
      fates[i].likeness = present_likeness(&mender, i, kept);
    fates[i].is_attached = kept[0] + kept[1] > 0;
    g_slist_free(visitors[i]);
  }
}
