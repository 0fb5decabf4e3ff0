/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/joins.h"

#include "core/geom/order.h"
#include "core/geom/springs.h"

/* The stiffness that keeps a stroke in position, relative to that which keeps its shape. Firm
 * strokes keep a correction local; limbs and tips are loose, and follow the body. */
#define FIRM_STIFFNESS 3
#define LOOSE_STIFFNESS 1e-4

/* A stroke that rotates by this many radians within its group is half as stiff, so that strokes
 * which rotate little, such as a torso, lead the others. */
#define LEADING_TURN 0.15f

/* A site at one moment. It moves by its joint's shift plus `offset`. */
typedef struct {
  guint morph, joint;
  double along;
  IbPoint at, offset;
} Anchor;

static void locate_anchors(const GArray *sites, const GPtrArray *morphs, float t,
                           const GPtrArray *samples, Anchor *anchors, IbSprings *springs) {
  for (guint i = 0; i < sites->len; i++) {
    const IbSite *site = &g_array_index(sites, IbSite, i);
    const IbMorph *morph = morphs->pdata[site->morph];
    double along = site->along[0] + ib_clamp01(t) * (site->along[1] - site->along[0]);
    Anchor *anchor = &anchors[i];
    *anchor = (Anchor){.morph = site->morph,
                       .joint = site->joint,
                       .along = ib_morph_is_closed(morph) ? along - floor(along) : along};
    anchor->at = ib_morph_sample_point(samples->pdata[site->morph], anchor->along);

    if (site->parent >= 0) {
      const Anchor *parent = &anchors[site->parent];
      IbPoint gap = ib_lerp_turning(site->gap[0], site->gap[1],
                                    ((IbMorph *)morphs->pdata[parent->morph])->turn, t);
      anchor->offset = ib_sub(ib_add(ib_add(parent->at, parent->offset), gap), anchor->at);
    } else if (site->pinned) {
      IbMorphPoint point = ib_morph_point(morph, anchor->along);
      ib_springs_fix(springs, site->joint,
                     ib_sub(ib_lerp(point.at[0], point.at[1], t), anchor->at));
    }
  }
}

static int along_each_morph(gconstpointer a, gconstpointer b) {
  const Anchor *first = a, *second = b;
  if (first->morph != second->morph)
    return first->morph < second->morph ? -1 : 1;
  return IB_COMPARE(first->along, second->along);
}

static void add_springs(IbSprings *springs, const IbMorph *morph, const Anchor *anchors, guint n,
                        float typical_length) {
  double turn = morph->own.angle / LEADING_TURN;
  gboolean loose = morph->partners.is_limb || morph->partners.is_tip;
  double firmness = (loose ? LOOSE_STIFFNESS : FIRM_STIFFNESS) / (1 + turn * turn);
  double stiffness = firmness * (morph->length + 1) / (typical_length * typical_length) / n;
  for (guint i = 0; i < n; i++) {
    const Anchor *a = &anchors[i], *b = &anchors[(i + 1) % n];
    ib_springs_tie(springs, a->joint, ib_scale(a->offset, -1), stiffness);
    double between = b->along - a->along + (i + 1 == n);
    if (i + 1 < n || ib_morph_is_closed(morph))
      ib_springs_link(springs, a->joint, b->joint, ib_sub(b->offset, a->offset),
                      1 / (between * morph->length + 1));
  }
}

/* Interpolates the shifts between anchors, wrapping round on a closed line. */
static void shift_sample(IbMorphSample *sample, gboolean closed, const Anchor *anchors, guint n,
                         const IbPoint *shifts) {
  for (guint i = 0; i < n; i++)
    ib_morph_sample_split(sample, anchors[i].along);

  const Anchor *before_all = &anchors[closed ? n - 1 : 0],
               *after_all = &anchors[closed ? 0 : n - 1];
  guint next = 0;
  for (guint i = 0; i < sample->points->len; i++) {
    double along = g_array_index(sample->along, double, i);
    while (next < n && anchors[next].along < along)
      next++;
    const Anchor *a = next > 0 ? &anchors[next - 1] : before_all;
    const Anchor *b = next < n ? &anchors[next] : after_all;
    double from = a->along - (next == 0), to = b->along + (next == n);
    IbPoint shift =
        ib_lerp(ib_add(shifts[a->joint], a->offset), ib_add(shifts[b->joint], b->offset),
                to > from ? (along - from) / (to - from) : 1);
    g_array_index(sample->points, IbPoint, i) =
        ib_add(g_array_index(sample->points, IbPoint, i), shift);
  }
}

static guint count_on_morph(const Anchor *anchors, guint n) {
  guint count = 1;
  while (count < n && anchors[count].morph == anchors[0].morph)
    count++;
  return count;
}

/* Adds the springs of the paired morphs, or of the unmatched, and returns each joint's shift. */
static IbPoint *solve(IbSprings *springs, const GPtrArray *morphs, const GArray *list,
                      gboolean paired) {
  float typical_length = 1;
  for (guint m = 0; m < morphs->len; m++)
    typical_length += ((IbMorph *)morphs->pdata[m])->length / morphs->len;

  const Anchor *anchors = (Anchor *)list->data;
  for (guint i = 0, count; i < list->len; i += count) {
    const IbMorph *morph = morphs->pdata[anchors[i].morph];
    count = count_on_morph(anchors + i, list->len - i);
    if (ib_morph_is_paired(morph) == paired)
      add_springs(springs, morph, anchors + i, count, typical_length);
  }
  return ib_springs_settle(springs);
}

/* Unmatched strokes are solved second, with the others fixed. They exist in only one key, so they
 * must not pull on the paired strokes. */
static IbPoint *find_shifts(IbSprings *springs, const GPtrArray *morphs, const GArray *list) {
  g_autofree IbPoint *shifts = solve(springs, morphs, list, TRUE);
  for (guint i = 0; i < list->len; i++) {
    const Anchor *anchor = &g_array_index(list, Anchor, i);
    if (ib_morph_is_paired(morphs->pdata[anchor->morph]))
      ib_springs_fix(springs, anchor->joint, shifts[anchor->joint]);
  }
  return solve(springs, morphs, list, FALSE);
}

void ib_joins_enforce(const GArray *sites, const GPtrArray *morphs, float t,
                      const GPtrArray *samples) {
  guint n = sites->len;
  if (n == 0)
    return;
  g_autoptr(IbSprings) springs = ib_springs_new(g_array_index(sites, IbSite, n - 1).joint + 1);
  g_autoptr(GArray) list = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Anchor)), n);
  Anchor *anchors = (Anchor *)list->data;
  locate_anchors(sites, morphs, t, samples, anchors, springs);
  g_array_sort(list, along_each_morph);

  g_autofree IbPoint *shifts = find_shifts(springs, morphs, list);
  for (guint i = 0, count; i < n; i += count) {
    const IbMorph *morph = morphs->pdata[anchors[i].morph];
    count = count_on_morph(anchors + i, n - i);
    if (!morph->still || !ib_morph_is_paired(morph))
      shift_sample(samples->pdata[anchors[i].morph], ib_morph_is_closed(morph), anchors + i, count,
                   shifts);
  }
}
