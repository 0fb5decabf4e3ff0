/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/match.h"

#include "core/strokes/align/alignment.h"
#include "core/strokes/match/extension.h"
#include "core/strokes/match/fill-splits.h"
#include "core/strokes/match/match-sets.h"
#include "core/strokes/match/stack-order.h"
#include "core/strokes/match/touches.h"

typedef struct {
  const IbTrackArt *art;
  GArray *descriptors[2];
  GHashTable *unpaired[2]; /* IbStroke to IbStrokeDescriptor, for those that have no entry yet */
  GArray *matches;
} Matcher;

/* The descriptors in each key that may be matched with each other. */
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

static void add_entry(Matcher *matcher, IbStrokeMatch entry) {
  g_array_append_val(matcher->matches, entry);
  for (int side = 0; side < 2; side++)
    g_hash_table_remove(matcher->unpaired[side], entry.strokes[side]);
}

static void add_forced_pair(Matcher *matcher, IbForcedPair forced) {
  const IbStrokeDescriptor *a = g_hash_table_lookup(matcher->unpaired[0], forced.from);
  const IbStrokeDescriptor *b = g_hash_table_lookup(matcher->unpaired[1], forced.to);
  if (a && b)
    add_entry(matcher, ib_match_two(a, b, ib_similarity_identity(), forced.direction));
  else if ((a && !forced.to) || (b && !forced.from))
    add_entry(matcher, (IbStrokeMatch){.strokes = {forced.from, forced.to}, .is_forced = TRUE});
}

/* A later entry overrides an earlier one. Pairs are also tried backwards, for the gap that returns
 * to the first key in a cycle of two. */
static void add_forced_pairs(Matcher *matcher) {
  const GArray *list = matcher->art->forced_pairs;
  for (guint i = list->len; i-- > 0;)
    add_forced_pair(matcher, g_array_index(list, IbForcedPair, i));
  for (guint i = list->len; i-- > 0;) {
    IbForcedPair forced = g_array_index(list, IbForcedPair, i);
    if (forced.from && forced.to)
      add_forced_pair(matcher, (IbForcedPair){forced.to, forced.from, forced.direction});
  }
}

static void pair_group(Matcher *matcher, const Group *group, const IbSimilarity *known) {
  GPtrArray *const *sides = group->sides;
  if ((sides[0]->len == 1 && sides[1]->len == 1) ||
      matcher->art->settings.pairing == IB_PAIRING_ORDER) {
    for (guint i = 0; i < MIN(sides[0]->len, sides[1]->len); i++)
      add_entry(matcher,
                ib_match_two(sides[0]->pdata[i], sides[1]->pdata[i],
                             known ? *known : ib_similarity_identity(), IB_DIRECTION_AUTO));
  } else {
    g_autoptr(GArray) found = ib_match_sets(sides, known);
    ib_follow_stack_order(sides, found);
    for (guint i = 0; i < found->len; i++)
      add_entry(matcher, g_array_index(found, IbStrokeMatch, i));
  }
}

/* Groups the unpaired holes by their outline, or else the other unpaired strokes by their part. The
 * table owns the groups; `in_order` lists them in order of first appearance. */
static GHashTable *sort_into_groups(const Matcher *matcher, gboolean holes, GPtrArray *in_order) {
  GHashTable *groups = g_hash_table_new_full(NULL, NULL, NULL, free_group);
  gboolean nests = matcher->art->settings.pairing != IB_PAIRING_ORDER;
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < matcher->descriptors[side]->len; i++) {
      IbStrokeDescriptor *descriptor =
          &g_array_index(matcher->descriptors[side], IbStrokeDescriptor, i);
      const IbStroke *stroke = descriptor->stroke;
      if ((nests && stroke->outline) != holes ||
          !g_hash_table_contains(matcher->unpaired[side], stroke))
        continue;
      gpointer key = holes ? (gpointer)stroke->outline : GUINT_TO_POINTER(stroke->part);
      Group *group = g_hash_table_lookup(groups, key);
      if (!group) {
        g_hash_table_insert(groups, key, group = new_group());
        g_ptr_array_add(in_order, group);
      }
      g_ptr_array_add(group->sides[side], descriptor);
    }
  return groups;
}

static IbSimilarity outline_motion(const IbStrokeMatch *outline) {
  const IbStroke *const *strokes = outline->strokes;
  g_autoptr(IbAligner) aligner =
      ib_aligner_new(ib_contour_new(ib_line_copy(strokes[0]->line), ib_stroke_source(strokes[0])),
                     ib_contour_new(ib_line_copy(strokes[1]->line), ib_stroke_source(strokes[1])),
                     outline->direction, outline->warp);
  const IbScore *score = &ib_aligner_best(aligner, ib_affine_of(outline->warp))->score;
  return ib_similarity_through(ib_polar(strokes[1]->measure->length / strokes[0]->measure->length,
                                        ib_score_residual(score, ib_affine_identity()).turn),
                               score->centres[0], score->centres[1]);
}

/* The list of matches grows during the loop, so islands within holes are paired too. */
static void pair_holes(Matcher *matcher) {
  g_autoptr(GPtrArray) unused = g_ptr_array_new();
  g_autoptr(GHashTable) holes = sort_into_groups(matcher, TRUE, unused);
  for (guint i = 0; i < matcher->matches->len; i++) {
    IbStrokeMatch outline = g_array_index(matcher->matches, IbStrokeMatch, i);
    const Group *from = g_hash_table_lookup(holes, outline.strokes[0]),
                *to = g_hash_table_lookup(holes, outline.strokes[1]);
    if (!from || !to)
      continue;
    IbSimilarity motion = outline_motion(&outline);
    /* Several holes may show a rotation that their outline does not, as in a wheel. */
    pair_group(matcher, &(Group){{from->sides[0], to->sides[1]}},
               MIN(from->sides[0]->len, to->sides[1]->len) < IB_FEW_STROKES ? &motion : NULL);
  }
}

static void match_all(Matcher *matcher) {
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < matcher->descriptors[side]->len; i++) {
      IbStrokeDescriptor *descriptor =
          &g_array_index(matcher->descriptors[side], IbStrokeDescriptor, i);
      g_hash_table_insert(matcher->unpaired[side], (gpointer)descriptor->stroke, descriptor);
    }
  add_forced_pairs(matcher);
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  g_autoptr(GHashTable) owner = sort_into_groups(matcher, FALSE, parts);
  for (guint i = 0; i < parts->len; i++)
    pair_group(matcher, parts->pdata[i], NULL);
  pair_holes(matcher);
}

GArray *ib_match_strokes(const IbTrackArt *art, GPtrArray *const strokes[2]) {
  g_autoptr(GArray) from = ib_stroke_descriptors_new(strokes[0]);
  g_autoptr(GArray) to = ib_stroke_descriptors_new(strokes[1]);
  g_autoptr(GHashTable) unpaired_from = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) unpaired_to = g_hash_table_new(NULL, NULL);
  Matcher matcher = {.art = art,
                     .descriptors = {from, to},
                     .unpaired = {unpaired_from, unpaired_to},
                     .matches = g_array_new(FALSE, FALSE, sizeof(IbStrokeMatch))};

  match_all(&matcher);
  for (guint i = 0; i < matcher.matches->len; i++)
    ib_match_extension(&g_array_index(matcher.matches, IbStrokeMatch, i));

  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < strokes[side]->len; i++)
      if (g_hash_table_contains(matcher.unpaired[side], strokes[side]->pdata[i])) {
        IbStrokeMatch unmatched = {0};
        unmatched.strokes[side] = strokes[side]->pdata[i];
        g_array_append_val(matcher.matches, unmatched);
      }
  if (art->settings.pairing != IB_PAIRING_ORDER)
    ib_find_fill_splits(matcher.matches);
  return matcher.matches;
}
