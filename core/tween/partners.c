/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/tween/partners.h"

#include "core/tween/alignment.h"
#include "core/tween/pieces.h"
#include "core/tween/touches.h"

/* Parts turn as one when a turn of at least this many radians explains them, to within this share
 * of the drawing's radius. */
#define LEAST_SHARED_TURN 0.3f
#define SHARED_FIT 0.15f

typedef struct {
  const IbScene *scene;
  GArray *sketches[2];
  GHashTable *unpaired[2]; /* IbStroke to IbSketch, for those that have no entry yet */
  float turn;              /* that the whole drawing is known to make */
  GArray *partners;
} Matcher;

/* Some sketches on each side, which may pair among themselves. */
typedef struct {
  GPtrArray *sides[2];
} Group;

static Group *new_group(void) {
  Group *group = g_new(Group, 1);
  *group = (Group){{g_ptr_array_new(), g_ptr_array_new()}};
  return group;
}

static void free_group(gpointer data) {
  Group *group = data;
  g_ptr_array_unref(group->sides[0]);
  g_ptr_array_unref(group->sides[1]);
  g_free(group);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Group, free_group)

static int count_hinges(const IbSketch *a, const IbSketch *b, gboolean reversed) {
  return ib_is_hinge(a, 0, b, reversed) + ib_is_hinge(a, 1, b, !reversed);
}

/* Ends that are joints in both keys settle the direction. Otherwise the shapes will. */
static IbDirection direction_by_joints(const IbSketch *a, const IbSketch *b, IbSimilarity warp) {
  int same = count_hinges(a, b, FALSE), reversed = count_hinges(a, b, TRUE);
  if (same + reversed == 0)
    return IB_DIRECTION_AUTO;
  IbLikeness best = ib_likeness(a, warp, b, G_MAXFLOAT);
  for (int end = 0; end < 2; end++) {
    gboolean stays = MIN(ib_distance(a->ends[end], b->ends[0]),
                         ib_distance(a->ends[end], b->ends[1])) < IB_SAME_PLACE;
    IbLikeness hinged = ib_likeness_hinged(
        a, warp.turn, end, stays ? a->ends[end] : ib_similarity_apply(warp, a->ends[end]), b);
    if (hinged.cost < best.cost || (stays && hinged.hinged && !best.hinged && same != reversed))
      best = hinged;
  }
  return best.reversed ? IB_DIRECTION_REVERSED : IB_DIRECTION_SAME;
}

static void add_entry(Matcher *matcher, IbPartners entry) {
  g_array_append_val(matcher->partners, entry);
  for (int side = 0; side < 2; side++)
    g_hash_table_remove(matcher->unpaired[side], entry.strokes[side]);
}

static void add_pair(Matcher *matcher, const IbSketch *a, const IbSketch *b, IbSimilarity warp,
                     IbDirection direction) {
  add_entry(
      matcher,
      (IbPartners){
          .strokes = {a->stroke, b->stroke},
          .direction = direction != IB_DIRECTION_AUTO ? direction : direction_by_joints(a, b, warp),
          .warp = warp,
          .is_round = ib_sketch_is_round(a) || ib_sketch_is_round(b),
          .is_tip = a->is_tip || b->is_tip,
          .is_limb = count_hinges(a, b, FALSE) + count_hinges(a, b, TRUE) > 0,
      });
}

/* For a pair with no neighbours to go by. */
static void add_lone_pair(Matcher *matcher, const IbSketch *a, const IbSketch *b,
                          IbDirection direction) {
  add_pair(matcher, a, b, ib_similarity_through(ib_polar(1, matcher->turn), a->centre, b->centre),
           direction);
}

static void add_forced_pairs(Matcher *matcher) {
  for (guint i = 0; i < matcher->scene->forced_pairs->len; i++) {
    const IbForcedPair *forced = &g_array_index(matcher->scene->forced_pairs, IbForcedPair, i);
    const IbSketch *a = g_hash_table_lookup(matcher->unpaired[0], forced->from);
    const IbSketch *b = g_hash_table_lookup(matcher->unpaired[1], forced->to);
    if (a && b)
      add_lone_pair(matcher, a, b, forced->direction);
    else if ((a && !forced->to) || (b && !forced->from))
      add_entry(matcher, (IbPartners){.strokes = {forced->from, forced->to}});
  }
}

static void drop_paired(const Matcher *matcher, Group *group) {
  for (int side = 0; side < 2; side++) {
    GPtrArray *list = group->sides[side];
    guint kept = 0;
    for (guint i = 0; i < list->len; i++)
      if (g_hash_table_contains(matcher->unpaired[side], ((IbSketch *)list->pdata[i])->stroke))
        list->pdata[kept++] = list->pdata[i];
    g_ptr_array_set_size(list, (int)kept);
  }
}

/* What has not changed is taken out first, so that scenery does not mislead about what moves. */
static void pair_unchanged(Matcher *matcher, Group *group) {
  g_autoptr(IbCrowd) crowd = ib_crowd_new(group->sides[1]);
  for (guint i = 0; i < group->sides[0]->len; i++) {
    const IbSketch *a = group->sides[0]->pdata[i];
    guint near[4];
    for (guint k = 0, n = ib_point_tree_nearest(crowd->tree, a->centre, IB_SAME_PLACE,
                                                G_N_ELEMENTS(near), near);
         k < n; k++) {
      const IbSketch *b = crowd->sketches[near[k]];
      /* A closed stroke's samples can be half a step out. */
      float slack = IB_SAME_PLACE + (a->ring ? a->length / IB_RING : 0);
      if (g_hash_table_contains(matcher->unpaired[1], b->stroke) &&
          fabsf(a->length - b->length) < IB_SAME_PLACE &&
          ib_style_difference(&a->stroke->style, &b->stroke->style) == 0 &&
          ib_likeness(a, ib_similarity_identity(), b, slack).cost < slack) {
        add_lone_pair(matcher, a, b, IB_DIRECTION_AUTO);
        break;
      }
    }
  }
  drop_paired(matcher, group);
}

static void pair_by_likeness(Matcher *matcher, const Group *group, const IbSimilarity *known) {
  g_autoptr(IbCrowd) from = ib_crowd_new(group->sides[0]);
  g_autoptr(IbCrowd) to = ib_crowd_new(group->sides[1]);
  IbCosts costs = ib_costs_new(from, to, matcher->turn);
  g_autofree IbFate *fates = ib_pair(&costs, known);

  g_autofree gboolean *flags = g_new0(gboolean, from->n + to->n);
  gboolean *const taken[2] = {flags, flags + from->n};
  for (guint i = 0; i < from->n; i++)
    if (fates[i].partner >= 0)
      taken[0][i] = taken[1][fates[i].partner] = TRUE;
  g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(IbPartners));
  ib_find_pieces(&costs, fates, taken, pieces);
  ib_pair_twins(&costs, fates, taken);

  for (guint i = 0; i < pieces->len; i++)
    add_entry(matcher, g_array_index(pieces, IbPartners, i));
  for (guint i = 0; i < from->n; i++) {
    IbDirection direction = !fates[i].is_attached        ? IB_DIRECTION_AUTO
                            : fates[i].likeness.reversed ? IB_DIRECTION_REVERSED
                                                         : IB_DIRECTION_SAME;
    if (fates[i].partner >= 0)
      add_pair(matcher, from->sketches[i], to->sketches[fates[i].partner], fates[i].warp,
               direction);
  }
}

static gboolean has_both_sides(const Group *group) {
  return group->sides[0]->len > 0 && group->sides[1]->len > 0;
}

static void pair_group(Matcher *matcher, Group *group, const IbSimilarity *known) {
  GPtrArray **sides = group->sides;
  if (sides[0]->len == 1 && sides[1]->len == 1 && known) {
    add_pair(matcher, sides[0]->pdata[0], sides[1]->pdata[0], *known, IB_DIRECTION_AUTO);
  } else if ((sides[0]->len == 1 && sides[1]->len == 1) ||
             matcher->scene->settings.pairing == IB_PAIRING_ORDER) {
    for (guint i = 0; i < MIN(sides[0]->len, sides[1]->len); i++)
      add_lone_pair(matcher, sides[0]->pdata[i], sides[1]->pdata[i], IB_DIRECTION_AUTO);
  } else if (has_both_sides(group)) {
    pair_unchanged(matcher, group);
    if (has_both_sides(group))
      pair_by_likeness(matcher, group, known);
  }
}

/* Groups the unpaired sketches: those with no outline by part, and holes by their outline. */
static GHashTable *sort_into_groups(const Matcher *matcher, gboolean holes, GPtrArray *in_order) {
  GHashTable *groups = g_hash_table_new_full(NULL, NULL, NULL, free_group);
  gboolean nests = matcher->scene->settings.pairing != IB_PAIRING_ORDER;
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < matcher->sketches[side]->len; i++) {
      IbSketch *sketch = &g_array_index(matcher->sketches[side], IbSketch, i);
      const IbStroke *stroke = sketch->stroke;
      if ((nests && stroke->outline) != holes ||
          !g_hash_table_contains(matcher->unpaired[side], stroke))
        continue;
      gpointer key = holes ? (gpointer)stroke->outline : GUINT_TO_POINTER(stroke->part);
      Group *group = g_hash_table_lookup(groups, key);
      if (!group) {
        g_hash_table_insert(groups, key, group = new_group());
        g_ptr_array_add(in_order, group);
      }
      g_ptr_array_add(group->sides[side], sketch);
    }
  return groups;
}

static IbSimilarity outline_motion(const IbPartners *outline) {
  const IbMeasure *lines[2] = {outline->strokes[0]->measure, outline->strokes[1]->measure};
  g_autoptr(GArray) alignments =
      ib_alignments_find(lines, outline->direction, ib_angle(outline->warp.turn));
  IbPoint turn = ib_polar(lines[1]->length / lines[0]->length,
                          g_array_index(alignments, IbAlignment, 0).mismatch.turn);
  return ib_similarity_through(turn, ib_line_centroid(lines[0]->line),
                               ib_line_centroid(lines[1]->line));
}

/* The list grows as it is walked, so islands within holes get their turn too. */
static void pair_holes(Matcher *matcher) {
  g_autoptr(GPtrArray) unused = g_ptr_array_new();
  g_autoptr(GHashTable) holes = sort_into_groups(matcher, TRUE, unused);
  for (guint i = 0; i < matcher->partners->len; i++) {
    IbPartners outline = g_array_index(matcher->partners, IbPartners, i);
    const Group *from = g_hash_table_lookup(holes, outline.strokes[0]),
                *to = g_hash_table_lookup(holes, outline.strokes[1]);
    if (!from || !to)
      continue;
    IbSimilarity motion = outline_motion(&outline);
    /* Several holes can show a turn that their outline does not, as in a wheel. */
    pair_group(matcher, &(Group){{from->sides[0], to->sides[1]}},
               MIN(from->sides[0]->len, to->sides[1]->len) < 3 ? &motion : NULL);
  }
}

/* Returns the number of parts. */
static guint match(Matcher *matcher) {
  g_array_set_size(matcher->partners, 0);
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < matcher->sketches[side]->len; i++) {
      IbSketch *sketch = &g_array_index(matcher->sketches[side], IbSketch, i);
      g_hash_table_insert(matcher->unpaired[side], (gpointer)sketch->stroke, sketch);
    }
  add_forced_pairs(matcher);

  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  g_autoptr(GHashTable) owner = sort_into_groups(matcher, FALSE, parts);
  for (guint i = 0; i < parts->len; i++)
    pair_group(matcher, parts->pdata[i], NULL);
  pair_holes(matcher);
  return parts->len;
}

/* A line alone cannot tell a turn of 140 degrees from one of -40, but the face that it is in can.
 * Returns the turn that all the pairs make as one, or 0. */
static float shared_turn(const GArray *partners) {
  IbFit centres = {0};
  for (guint i = 0; i < partners->len; i++) {
    const IbStroke *const *strokes = g_array_index(partners, IbPartners, i).strokes;
    if (strokes[0] && strokes[1])
      ib_fit_add(&centres, ib_line_centroid(strokes[0]->line), ib_line_centroid(strokes[1]->line),
                 1);
  }
  IbSimilarity whole = ib_fit_solve(&centres, ib_point(1, 0), 0);
  float allowed = SHARED_FIT * ib_fit_radius(&centres) * ib_norm(whole.turn), cost = 0;
  if (centres.weight < 3 || fabsf(ib_angle(whole.turn)) < LEAST_SHARED_TURN ||
      ib_fit_error(&centres, whole) > allowed)
    return 0;

  for (guint i = 0; i < partners->len; i++) {
    const IbStroke *const *strokes = g_array_index(partners, IbPartners, i).strokes;
    if (!strokes[0] || !strokes[1])
      continue;
    IbSketch a, b;
    ib_sketch_init(&a, strokes[0], strokes[0]->measure);
    ib_sketch_init(&b, strokes[1], strokes[1]->measure);
    cost += ib_likeness(&a, whole, &b, G_MAXFLOAT).cost / centres.weight;
    ib_sketch_clear(&a);
    ib_sketch_clear(&b);
  }
  return cost < 2 * allowed ? ib_angle(whole.turn) : 0;
}

GArray *ib_partners_find(const IbScene *scene, GPtrArray *const strokes[2]) {
  g_autoptr(GArray) from = ib_sketches_new(strokes[0]);
  g_autoptr(GArray) to = ib_sketches_new(strokes[1]);
  g_autoptr(GHashTable) unpaired_from = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) unpaired_to = g_hash_table_new(NULL, NULL);
  Matcher matcher = {scene,
                     {from, to},
                     {unpaired_from, unpaired_to},
                     0,
                     g_array_new(FALSE, FALSE, sizeof(IbPartners))};

  guint parts = match(&matcher);
  if (parts > 1 || scene->settings.pairing == IB_PAIRING_ORDER)
    matcher.turn = shared_turn(matcher.partners);
  if (matcher.turn != 0)
    match(&matcher);

  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < strokes[side]->len; i++)
      if (g_hash_table_contains(matcher.unpaired[side], strokes[side]->pdata[i])) {
        IbPartners alone = {0};
        alone.strokes[side] = strokes[side]->pdata[i];
        g_array_append_val(matcher.partners, alone);
      }
  return matcher.partners;
}
