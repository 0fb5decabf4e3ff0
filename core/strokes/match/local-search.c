/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/local-search.h"

/* A touch within this share of a stroke's length from its end is on that end. */
#define END_SHARE 0.1f

/* Partners tried for a stroke that has lost a touch, and the most passes over the drawing. */
#define CANDIDATES 12
#define PASSES 4

/* The cost in pixels that a swap must save, so that rounding errors cause none. */
#define LEAST_GAIN 0.01f

typedef struct {
  const IbCosts *costs;
  IbMatch *matches;
  float touch_weight;  /* the gain for one end's touches, as a share of the unmatched cost */
  int *owners;         /* for each stroke of the second set, its partner or -1 */
  GSList **touched_by; /* for each of the first set, the indices of those that end on it */
} Search;

/* Scores how well an end of stroke `i` keeps its touches in the second key: 0 if it keeps none, and
 * otherwise from a half to 1. */
static float kept_touches(const Search *search, guint i, int end) {
  const IbMatch *match = &search->matches[i];
  const IbStrokeSet *from = search->costs->from, *to = search->costs->to;
  const IbTouches *before = &from->descriptors[i]->touches[end];
  if (match->partner < 0)
    return 0;

  const IbTouches *after =
      &to->descriptors[match->partner]->touches[end != match->match_cost.reversed];
  float kept = 0;
  for (guint k = 0; k < before->n; k++) {
    int index = ib_stroke_set_find(from, before->descriptors[k]),
        partner = index >= 0 ? search->matches[index].partner : -1;
    for (guint m = 0; partner >= 0 && m < after->n; m++)
      kept += after->descriptors[m] == to->descriptors[partner];
  }
  return kept > 0 ? 0.5f + 0.5f * kept / MAX(before->n, after->n) : 0;
}

/* Whether the end meets the end of another, as at an elbow, and does not lie somewhere along it. */
static gboolean is_end_to_end(const IbStrokeDescriptor *descriptor, int end) {
  for (guint k = 0; k < descriptor->touches[end].n; k++) {
    const IbStrokeDescriptor *other = descriptor->touches[end].descriptors[k];
    float distance = MIN(ib_distance(descriptor->ends[end], other->ends[0]),
                         ib_distance(descriptor->ends[end], other->ends[1]));
    if (!other->ring && distance < END_SHARE * other->length)
      return TRUE;
  }
  return FALSE;
}

/* The cost of stroke `i` with its current partner. A limb that stays attached end to end costs only
 * its swing, however far the joint has moved. */
static IbMatchCost current_cost(const Search *search, guint i, const float kept[2]) {
  const IbMatch *match = &search->matches[i];
  const IbStrokeDescriptor *a = search->costs->from->descriptors[i],
                           *b = search->costs->to->descriptors[match->partner];
  if (a->ring || b->ring)
    return ib_match_cost(a, match->warp, b, G_MAXFLOAT);

  gboolean reversed = match->match_cost.reversed;
  IbMatchCost best = ib_match_cost_directed(a, match->warp, b, reversed);
  for (int end = 0; end < 2; end++) {
    gboolean stays = ib_distance(a->ends[end], b->ends[end != reversed]) < IB_SAME_POSITION;
    if (stays || (kept[end] > 0 && ib_is_hinge(a, end, b, end != reversed))) {
      IbMatchCost swung = ib_match_cost_about_end(a, match->warp.turn, end, b, end != reversed);
      if (!stays && !(is_end_to_end(a, end) && is_end_to_end(b, end != reversed)))
        swung.cost += IB_JOINT_WEIGHT * ib_distance(ib_similarity_apply(match->warp, a->ends[end]),
                                                    b->ends[end != reversed]);
      best = swung.cost < best.cost ? swung : best;
    }
  }
  return best;
}

static float gain_of(const Search *search, guint i) {
  const IbMatch *match = &search->matches[i];
  if (match->partner < 0)
    return 0;
  const IbStrokeDescriptor *a = search->costs->from->descriptors[i],
                           *b = search->costs->to->descriptors[match->partner];
  float kept[2] = {kept_touches(search, i, 0), kept_touches(search, i, 1)};
  return ib_costs_unmatched(search->costs, a, match->warp, b) *
             (1 + search->touch_weight * (kept[0] + kept[1])) -
         ib_costs_pair(search->costs, a, b, current_cost(search, i, kept).cost);
}

/* The total gain of two strokes and of all that touch them. `second` may be -1. */
static float gain_around(const Search *search, int first, int second) {
  float gain = gain_of(search, first) + (second >= 0 ? gain_of(search, second) : 0);
  for (const GSList *link = search->touched_by[first]; link; link = link->next)
    if (GPOINTER_TO_INT(link->data) != second)
      gain += gain_of(search, GPOINTER_TO_INT(link->data));
  for (const GSList *link = second >= 0 ? search->touched_by[second] : NULL; link;
       link = link->next)
    if (GPOINTER_TO_INT(link->data) != first &&
        !g_slist_find(search->touched_by[first], link->data))
      gain += gain_of(search, GPOINTER_TO_INT(link->data));
  return gain;
}

/* Gives stroke `i` that partner, and its old partner to the previous owner, if this raises the gain
 * in some combination of directions. Returns whether it did. */
static gboolean try_partner(Search *search, int i, int partner) {
  int owner = search->owners[partner] == i ? -1 : search->owners[partner];
  IbMatch unused = {0}, *own = &search->matches[i],
          *other = owner >= 0 ? &search->matches[owner] : &unused;
  IbMatch best[2] = {*own, *other};
  int old_partner = own->partner;
  float before = gain_around(search, i, owner), most = before + LEAST_GAIN;

  own->partner = partner;
  other->partner = old_partner;
  for (int directions = 0; directions < (owner >= 0 ? 4 : 2); directions++) {
    own->match_cost.reversed = directions & 1;
    other->match_cost.reversed = directions >> 1;
    float gain = gain_around(search, i, owner);
    if (gain > most) {
      most = gain;
      best[0] = *own;
      best[1] = *other;
    }
  }
  *own = best[0];
  *other = best[1];
  if (old_partner >= 0 && own->partner != old_partner)
    search->owners[old_partner] = owner;
  if (own->partner >= 0)
    search->owners[own->partner] = i;
  return most > before + LEAST_GAIN;
}

static gboolean has_lost_touch(const Search *search, guint i) {
  const IbStrokeDescriptor *a = search->costs->from->descriptors[i];
  return (a->touches[0].n > 0 && kept_touches(search, i, 0) == 0) ||
         (a->touches[1].n > 0 && kept_touches(search, i, 1) == 0);
}

static gboolean improve_stroke(Search *search, guint i) {
  const IbStrokeDescriptor *a = search->costs->from->descriptors[i];
  IbPoint expected = ib_similarity_apply(search->matches[i].warp, a->centre);
  guint near[CANDIDATES],
      n = ib_point_tree_nearest(search->costs->to->tree, expected, G_MAXFLOAT, CANDIDATES, near);
  gboolean changed = FALSE;
  for (guint k = 0; k < n; k++) {
    const IbStrokeDescriptor *b = search->costs->to->descriptors[near[k]];
    if (b->touches[0].n + b->touches[1].n > 0)
      changed |= try_partner(search, (int)i, (int)near[k]);
  }
  return changed;
}

static void index_matches(Search *search) {
  const IbStrokeSet *from = search->costs->from;
  for (guint j = 0; j < search->costs->to->n; j++)
    search->owners[j] = -1;
  for (guint i = 0; i < from->n; i++) {
    if (search->matches[i].partner >= 0)
      search->owners[search->matches[i].partner] = (int)i;
    const IbTouches *ends = from->descriptors[i]->touches;
    for (const IbTouches *end = ends; end < ends + 2; end++)
      for (guint k = 0; k < end->n; k++) {
        int index = ib_stroke_set_find(from, end->descriptors[k]);
        if (index >= 0 && !g_slist_find(search->touched_by[index], GUINT_TO_POINTER(i)))
          search->touched_by[index] =
              g_slist_prepend(search->touched_by[index], GUINT_TO_POINTER(i));
      }
  }
}

void ib_local_search(const IbCosts *costs, float residual, IbMatch *matches) {
  guint n = costs->from->n;
  g_autofree int *owners = g_new(int, costs->to->n);
  g_autofree GSList **touched_by = g_new0(GSList *, n);
  Search search = {costs, matches, residual, owners, touched_by};
  index_matches(&search);

  gboolean changed = TRUE;
  for (int pass = 0; changed && pass < PASSES; pass++) {
    changed = FALSE;
    for (guint i = 0; i < n; i++)
      changed |= has_lost_touch(&search, i) && improve_stroke(&search, i);
  }

  for (guint i = 0; i < n; i++) {
    float kept[2] = {kept_touches(&search, i, 0), kept_touches(&search, i, 1)};
    if (matches[i].partner >= 0)
      matches[i].match_cost = current_cost(&search, i, kept);
    matches[i].is_attached = kept[0] + kept[1] > 0;
    g_slist_free(touched_by[i]);
  }
}
