/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/joins.h"

#include "core/geom/sets.h"
#include "core/geom/springs.h"
#include "core/strokes/morph/blend.h"

/* The stiffness that keeps a stroke where its own motion puts it, against 1 for an exact joint. It
 * stops loose contacts from dragging a drawing about. */
#define STIFFNESS 0.001

/* Each pass of nudging halves what is left of a gap. */
#define NUDGES 12

static IbPoint locate(const IbAttachment *attachment, const GPtrArray *morphs,
                      const GPtrArray *samples, float t, double *along) {
  t = attachment->morph < 0 ? t : ib_morph_clock(morphs->pdata[attachment->morph], t);
  IbPoint offset =
      ib_lerp_turning(attachment->offset[0], attachment->offset[1], attachment->turn, t);
  if (attachment->morph < 0)
    return offset;
  *along = attachment->along[0] + ib_clamp01(t) * (attachment->along[1] - attachment->along[0]);
  if (ib_morph_is_closed(morphs->pdata[attachment->morph]))
    *along -= floor(*along);
  return ib_add(ib_morph_sample_point(samples->pdata[attachment->morph], *along), offset);
}

/* A contact at one moment. */
typedef struct {
  const IbContact *contact;
  double along[2]; /* on its own morph, and on its host */
  IbPoint gap;     /* from the one to the other, before any shift */
} Joint;

/* Fixes the still strokes, and the longest in each set of joined strokes that has none and is not
 * pinned. The canvas counts as one more stroke, which is still. */
static void fix_leaders(IbSprings *springs, const GPtrArray *morphs, guint *sets) {
  guint n = morphs->len;
  g_autofree int *leaders = g_new0(int, n + 1); /* counted from 1; -1 for a set that needs none */
  leaders[ib_sets_find(sets, n)] = -1;
  ib_springs_fix(springs, n, ib_point(0, 0));
  for (guint m = 0; m < n; m++) {
    const IbMorph *morph = morphs->pdata[m];
    int *leader = &leaders[ib_sets_find(sets, m)];
    if (morph->still) {
      ib_springs_fix(springs, m, ib_point(0, 0));
      *leader = -1;
    } else if (*leader == 0 ||
               (*leader > 0 && morph->length > ((IbMorph *)morphs->pdata[*leader - 1])->length)) {
      *leader = (int)m + 1;
    }
    ib_springs_tie(springs, m, ib_point(0, 0), STIFFNESS);
  }
  for (guint set = 0; set < n; set++)
    if (leaders[set] > 0)
      ib_springs_fix(springs, leaders[set] - 1, ib_point(0, 0));
}

/* Returns the shift of each paired morph. */
static IbPoint *solve_shifts(const Joint *joints, guint n, const GPtrArray *morphs) {
  g_autoptr(IbSprings) springs = ib_springs_new(morphs->len + 1);
  g_autofree guint *sets = ib_sets_new(morphs->len + 1);
  for (const Joint *joint = joints; joint < joints + n; joint++) {
    const IbContact *contact = joint->contact;
    guint host = contact->host.morph < 0 ? morphs->len : (guint)contact->host.morph;
    if (ib_morph_is_paired(morphs->pdata[contact->own.morph])) {
      ib_springs_link(springs, contact->own.morph, host, joint->gap, contact->weight);
      ib_sets_join(sets, contact->own.morph, host);
    }
  }
  fix_leaders(springs, morphs, sets);
  return ib_springs_settle(springs);
}

/* The shifts of a morph's two ends. Those of the points between are interpolated. */
typedef struct {
  IbPoint ends[2];
  gboolean is_held[2];
} Shift;

/* A stroke goes wholly with its host, unless it has one at each end. */
static void nudge(const Joint *joint, const GPtrArray *morphs, Shift *shifts) {
  const IbContact *contact = joint->contact;
  gboolean is_paired = ib_morph_is_paired(morphs->pdata[contact->own.morph]);
  Shift *own = &shifts[contact->own.morph],
        host = contact->host.morph < 0 ? (Shift){0} : shifts[contact->host.morph];
  int end = joint->along[0] > 0.5;
  IbPoint left = ib_sub(ib_add(joint->gap, ib_lerp(host.ends[0], host.ends[1], joint->along[1])),
                        own->ends[end]);
  if (is_paired && !contact->is_junction)
    return;
  own->ends[end] = ib_step(own->ends[end], left, 0.5f);
  if (!own->is_held[!end])
    own->ends[!end] = own->ends[end];
}

void ib_joins_enforce(const GArray *contacts, const GPtrArray *morphs, float t,
                      const GPtrArray *samples) {
  if (contacts->len == 0)
    return;
  g_autofree Joint *joints = g_new0(Joint, contacts->len);
  g_autofree Shift *shifts = g_new0(Shift, morphs->len);
  for (guint i = 0; i < contacts->len; i++) {
    const IbContact *contact = joints[i].contact = &g_array_index(contacts, IbContact, i);
    joints[i].gap = ib_sub(locate(&contact->host, morphs, samples, t, &joints[i].along[1]),
                           locate(&contact->own, morphs, samples, t, &joints[i].along[0]));
    shifts[contact->own.morph].is_held[joints[i].along[0] > 0.5] |= contact->is_junction;
  }
  g_autofree IbPoint *whole = solve_shifts(joints, contacts->len, morphs);
  for (guint m = 0; m < morphs->len; m++)
    shifts[m].ends[0] = shifts[m].ends[1] = whole[m];
  for (guint i = 0; i < NUDGES * contacts->len; i++)
    nudge(&joints[i % contacts->len], morphs, shifts);
  for (guint m = 0; m < morphs->len; m++) {
    const IbMorphSample *sample = samples->pdata[m];
    IbPoint *points = (IbPoint *)sample->points->data;
    for (guint i = 0; i < sample->points->len; i++)
      points[i] = ib_add(points[i], ib_lerp(shifts[m].ends[0], shifts[m].ends[1],
                                            g_array_index(sample->along, double, i)));
  }
}
