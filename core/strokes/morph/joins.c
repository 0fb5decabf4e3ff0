/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/joins.h"

#include "core/geom/order.h"
#include "core/geom/springs.h"

/* How firmly a stroke keeps its own place, against how firmly it keeps its shape. Firm strokes keep
 * a disagreement local; limbs go wherever the body takes them. */
#define FIRM_PLACE 3
#define LOOSE_PLACE 1e-4

/* Radians of its own turning at which a stroke keeps its place half as firmly: a torso leads. */
#define LEADING_TURN 0.15f

/* A site at one moment. It moves by its joint's shift plus `offset`. */
typedef struct {
  guint morph, joint;
  double along;
  IbPoint at, offset;
} Hold;

static void place_holds(const GArray *sites, const GPtrArray *morphs, float t,
                        const GPtrArray *poses, Hold *holds, IbSprings *springs) {
  for (guint i = 0; i < sites->len; i++) {
    const IbSite *site = &g_array_index(sites, IbSite, i);
    const IbMorph *morph = morphs->pdata[site->morph];
    double along = site->along[0] + ib_clamp01(t) * (site->along[1] - site->along[0]);
    Hold *hold = &holds[i];
    *hold = (Hold){.morph = site->morph,
                   .joint = site->joint,
                   .along = ib_morph_is_closed(morph) ? along - floor(along) : along};
    hold->at = ib_morph_sample_point(poses->pdata[site->morph], hold->along);

    if (site->parent >= 0) {
      const Hold *parent = &holds[site->parent];
      IbPoint gap = ib_similarity_tween_vector(site->gap[0], site->gap[1],
                                               ((IbMorph *)morphs->pdata[parent->morph])->turn, t);
      hold->offset = ib_sub(ib_add(ib_add(parent->at, parent->offset), gap), hold->at);
    } else if (site->pinned) {
      IbMorphPoint point = ib_morph_point(morph, hold->along);
      ib_springs_fix(springs, site->joint, ib_sub(ib_lerp(point.at[0], point.at[1], t), hold->at));
    }
  }
}

static int along_each_morph(gconstpointer a, gconstpointer b) {
  const Hold *first = a, *second = b;
  if (first->morph != second->morph)
    return first->morph < second->morph ? -1 : 1;
  return IB_COMPARE(first->along, second->along);
}

static void add_springs(IbSprings *springs, const IbMorph *morph, const Hold *holds, guint n,
                        float typical_length) {
  double turn = morph->own.angle / LEADING_TURN;
  gboolean loose = morph->partners.is_limb || morph->partners.is_tip;
  double firmness = (loose ? LOOSE_PLACE : FIRM_PLACE) / (1 + turn * turn);
  double place = firmness * (morph->length + 1) / (typical_length * typical_length) / n;
  for (guint i = 0; i < n; i++) {
    const Hold *a = &holds[i], *b = &holds[(i + 1) % n];
    ib_springs_tie(springs, a->joint, ib_scale(a->offset, -1), place);
    double between = b->along - a->along + (i + 1 == n);
    if (i + 1 < n || ib_morph_is_closed(morph))
      ib_springs_link(springs, a->joint, b->joint, ib_sub(b->offset, a->offset),
                      1 / (between * morph->length + 1));
  }
}

/* Shifts blend from hold to hold, and round the start of a closed line. */
static void shift_pose(IbMorphSample *pose, gboolean closed, const Hold *holds, guint n,
                       const IbPoint *shifts) {
  for (guint i = 0; i < n; i++)
    ib_morph_sample_split(pose, holds[i].along);

  const Hold *before_all = &holds[closed ? n - 1 : 0], *after_all = &holds[closed ? 0 : n - 1];
  guint next = 0;
  for (guint i = 0; i < pose->points->len; i++) {
    double along = g_array_index(pose->along, double, i);
    while (next < n && holds[next].along < along)
      next++;
    const Hold *a = next > 0 ? &holds[next - 1] : before_all;
    const Hold *b = next < n ? &holds[next] : after_all;
    double from = a->along - (next == 0), to = b->along + (next == n);
    IbPoint shift =
        ib_lerp(ib_add(shifts[a->joint], a->offset), ib_add(shifts[b->joint], b->offset),
                to > from ? (along - from) / (to - from) : 1);
    g_array_index(pose->points, IbPoint, i) =
        ib_add(g_array_index(pose->points, IbPoint, i), shift);
  }
}

static guint count_on_morph(const Hold *holds, guint n) {
  guint count = 1;
  while (count < n && holds[count].morph == holds[0].morph)
    count++;
  return count;
}

/* Adds the springs of the morphs that are paired, or of those that are not, and settles them. */
static IbPoint *settle(IbSprings *springs, const GPtrArray *morphs, const GArray *list,
                       gboolean paired) {
  float typical_length = 1;
  for (guint m = 0; m < morphs->len; m++)
    typical_length += ((IbMorph *)morphs->pdata[m])->length / morphs->len;

  const Hold *holds = (Hold *)list->data;
  for (guint i = 0, count; i < list->len; i += count) {
    const IbMorph *morph = morphs->pdata[holds[i].morph];
    count = count_on_morph(holds + i, list->len - i);
    if (ib_morph_is_paired(morph) == paired)
      add_springs(springs, morph, holds + i, count, typical_length);
  }
  return ib_springs_settle(springs);
}

/* Strokes with no partner come second and pull on nothing, as the other key knows nothing of them.
 */
static IbPoint *find_shifts(IbSprings *springs, const GPtrArray *morphs, const GArray *list) {
  g_autofree IbPoint *shifts = settle(springs, morphs, list, TRUE);
  for (guint i = 0; i < list->len; i++) {
    const Hold *hold = &g_array_index(list, Hold, i);
    if (ib_morph_is_paired(morphs->pdata[hold->morph]))
      ib_springs_fix(springs, hold->joint, shifts[hold->joint]);
  }
  return settle(springs, morphs, list, FALSE);
}

void ib_joins_hold(const GArray *sites, const GPtrArray *morphs, float t, const GPtrArray *poses) {
  guint n = sites->len;
  if (n == 0)
    return;
  g_autoptr(IbSprings) springs = ib_springs_new(g_array_index(sites, IbSite, n - 1).joint + 1);
  g_autoptr(GArray) list = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Hold)), n);
  Hold *holds = (Hold *)list->data;
  place_holds(sites, morphs, t, poses, holds, springs);
  g_array_sort(list, along_each_morph);

  g_autofree IbPoint *shifts = find_shifts(springs, morphs, list);
  for (guint i = 0, count; i < n; i += count) {
    const IbMorph *morph = morphs->pdata[holds[i].morph];
    count = count_on_morph(holds + i, n - i);
    if (!morph->still || !ib_morph_is_paired(morph))
      shift_pose(poses->pdata[holds[i].morph], ib_morph_is_closed(morph), holds + i, count, shifts);
  }
}
