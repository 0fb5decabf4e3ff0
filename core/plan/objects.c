/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/objects.h"

#include <glib/gi18n-lib.h>

#include "core/plan/cel-problems.h"
#include "core/plan/sprites.h"

struct IbObjectPlan {
  IbCelMatcher matcher;
  GPtrArray *spans;       /* IbPaintedSpan, not matched */
  IbSpanMatches *matches; /* a Matched for each */
};

typedef struct {
  IbPaintedSpan *span;
  IbObjectHierarchy *hierarchy;
} Matched;

static IbSpan keys_of(const IbObjectPlan *plan, guint index) {
  return ((const IbPaintedSpan *)plan->spans->pdata[index])->keys;
}

static IbObjectHierarchy *build_hierarchy(const IbTrackArt *art, const IbPaintedSpan *span) {
  GArray *nodes = g_array_new(FALSE, FALSE, sizeof(IbObjectNode));
  for (guint m = 0; m < span->matches->len; m++) {
    const IbCelMatch *match = &g_array_index(span->matches, IbCelMatch, m);
    for (guint i = 0; i < match->links->len; i++) {
      IbObjectNode node = {.link = match->links->pdata[i]};
      for (int side = 0; side < 2; side++)
        node.cels[side] = match->cels[match->cels[side] ? side : !side];
      g_array_append_val(nodes, node);
    }
  }
  return ib_hierarchy_new(art, ib_art_key_at(art, span->keys.first), nodes);
}

static gboolean is_empty(const IbKeyArt *key) {
  return key->cels->len + key->strokes->len == 0;
}

/* An empty key needs no warning here: either the fade is intended, or reading has warned of it. */
static gboolean should_move(const IbTrackArt *art, IbSpan keys) {
  return !is_empty(ib_art_key_at(art, keys.first)) && !is_empty(ib_art_key_at(art, keys.last));
}

static gboolean mixes_paint_and_paths(const IbTrackArt *art, IbSpan keys) {
  return ib_art_key_at(art, keys.first)->draws_strokes !=
         ib_art_key_at(art, keys.last)->draws_strokes;
}

static gpointer match_span(guint index, gpointer data) {
  const IbObjectPlan *plan = data;
  Matched *matched = g_new(Matched, 1);
  matched->span = ib_painted_span_match(&plan->matcher, plan->spans->pdata[index]);
  matched->hierarchy = build_hierarchy(plan->matcher.art, matched->span);
  IbSpan keys = matched->span->keys;
  if (should_move(plan->matcher.art, keys) && !mixes_paint_and_paths(plan->matcher.art, keys)) {
    g_autoptr(GArray) problems = ib_painted_span_problems(matched->span);
    ib_problem_log_add(plan->matcher.problems, keys, problems);
  }
  return matched;
}

static void free_matched(gpointer data) {
  Matched *matched = data;
  ib_hierarchy_free(matched->hierarchy);
  ib_painted_span_free(matched->span);
  g_free(matched);
}

static gboolean has_lone_cel(const IbPaintedSpan *span) {
  for (guint m = 0; m < span->matches->len; m++) {
    const IbCelMatch *match = &g_array_index(span->matches, IbCelMatch, m);
    if (!match->cels[0] || !match->cels[1])
      return TRUE;
  }
  return FALSE;
}

void ib_object_plan_warn(const IbObjectPlan *plan, IbWarnings *warnings) {
  const IbTrackArt *art = plan->matcher.art;
  for (guint i = 0; i < plan->spans->len; i++) {
    IbSpan keys = keys_of(plan, i);
    if (should_move(art, keys) && mixes_paint_and_paths(art, keys) &&
        has_lone_cel(plan->spans->pdata[i]))
      ib_warn(warnings,
              _("“%s” fades into “%s”, since one is painted and the other is paths. Paint both, or "
                "set Draw to Paths (“draw” to “strokes” in a script)."),
              ib_art_key_at(art, keys.first)->item->name,
              ib_art_key_at(art, keys.last)->item->name);
  }
}

/* Whether the object that arrives at a key is the one that leaves it. The two spans split the key
 * into objects independently, so this goes by position and mass. */
static gboolean is_same_object(const IbObjectNode *arriving, const IbObjectNode *leaving) {
  const IbLinkEnd *end = &arriving->link->ends[1], *start = &leaving->link->ends[0];
  return end->texture && start->texture && (arriving->parent < 0) == (leaving->parent < 0) &&
         ib_distance(end->centre, start->centre) <= 0.25f * MIN(end->reach, start->reach) &&
         MAX(end->mass, start->mass) < 2 * MIN(end->mass, start->mass);
}

static void smooth_between(const IbTrackArt *art, const Matched *before, const Matched *after) {
  const IbObjectHierarchy *arriving = before->hierarchy, *leaving = after->hierarchy;
  g_autofree gboolean *is_taken = g_new0(gboolean, leaving->nodes->len);
  for (guint i = 0; i < arriving->nodes->len; i++)
    for (guint j = 0; j < leaving->nodes->len; j++)
      if (!is_taken[j] &&
          is_same_object(ib_hierarchy_node(arriving, i), ib_hierarchy_node(leaving, j))) {
        ib_affine_tween_smooth(
            &ib_hierarchy_node(arriving, i)->tween, ib_span_duration(art, before->span->keys),
            &ib_hierarchy_node(leaving, j)->tween, ib_span_duration(art, after->span->keys));
        is_taken[j] = TRUE;
        break;
      }
}

static void stop_all(const GPtrArray *matches, const GArray *indices, int side) {
  for (guint n = 0; n < indices->len; n++) {
    const Matched *matched = matches->pdata[g_array_index(indices, guint, n)];
    for (guint i = 0; i < matched->hierarchy->nodes->len; i++)
      ib_affine_tween_stop(&ib_hierarchy_node(matched->hierarchy, i)->tween, side);
  }
}

static void smooth_through_keys(const GPtrArray *matches, gpointer data) {
  const IbObjectPlan *plan = data;
  g_autoptr(GArray) junctions = ib_junctions_find(plan->matcher.art, plan->spans);
  for (guint k = 0; k < junctions->len; k++) {
    const IbJunction *junction = &g_array_index(junctions, IbJunction, k);
    if (junction->stops) {
      stop_all(matches, junction->arriving, 1);
      stop_all(matches, junction->leaving, 0);
      continue;
    }
    for (guint i = 0; i < junction->arriving->len; i++)
      for (guint j = 0; j < junction->leaving->len; j++)
        smooth_between(plan->matcher.art,
                       matches->pdata[g_array_index(junction->arriving, guint, i)],
                       matches->pdata[g_array_index(junction->leaving, guint, j)]);
  }
}

IbObjectPlan *ib_object_plan_new(IbCelMatcher matcher, const IbGapUse *use) {
  static const IbSpanMatcher kind = {match_span, smooth_through_keys, free_matched};
  IbObjectPlan *plan = g_new(IbObjectPlan, 1);
  *plan = (IbObjectPlan){matcher, .spans = ib_painted_spans_find(&matcher)};
  plan->matches = ib_span_matches_new(matcher.art, plan->spans, use, &kind, plan);
  return plan;
}

void ib_object_plan_free(IbObjectPlan *plan) {
  ib_span_matches_free(plan->matches);
  g_ptr_array_unref(plan->spans);
  g_free(plan);
}

IbSpanMatches *ib_object_plan_matches(const IbObjectPlan *plan) {
  return plan->matches;
}

static void draw_span(const IbTrackArt *art, const Matched *matched, float t, IbDrawing *drawing) {
  g_autofree IbAffine *transforms = ib_hierarchy_transforms(matched->hierarchy, t);
  for (guint i = 0; i < matched->hierarchy->nodes->len; i++) {
    const IbObjectNode *node = ib_hierarchy_node(matched->hierarchy, i);
    const GPtrArray *lines = node->link->lines;
    IbSprite sprite = ib_node_sprite(node, transforms[i], t, art->settings.pixel_art);
    if (lines && lines->len > 0)
      ib_guide_constraints_follow(matched->span->constraints, lines, drawing, &sprite);
    g_array_append_val(drawing->sprites, sprite);
  }
}

gboolean ib_object_plan_draw(const IbObjectPlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  guint first = moment->t == 1 ? moment->end : moment->gap;
  guint last = moment->t == 0 ? moment->gap : moment->end;
  gboolean has_paper = FALSE;
  for (guint i = 0; i < plan->spans->len; i++) {
    IbSpan keys = keys_of(plan, i);
    if (first == last ? keys.first >= first || keys.last <= last
                      : keys.first > first || keys.last < last)
      continue;
    const Matched *matched = ib_span_matches_get(plan->matches, i, drawing->held);
    draw_span(plan->matcher.art, matched, ib_moment_within(plan->matcher.art, moment, keys),
              drawing);
    has_paper |= matched->span->is_whole;
  }
  return has_paper;
}
