/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/objects.h"

#include <glib/gi18n-lib.h>

#include "core/plan/cel-matches.h"
#include "core/plan/sprites.h"

/* The share of a gap's art that may fade without a word: dust on a scan, a stray dab. */
#define SPECKS 0.02f

struct IbObjectPlan {
  const IbTrackArt *art;
  const IbTiming *timing;
  GPtrArray *spans;       /* IbPaintedSpan */
  GPtrArray *hierarchies; /* IbObjectHierarchy, one for each leg */
};

static const IbPaintedSpan *span_at(const IbObjectPlan *plan, guint index) {
  return plan->spans->pdata[index];
}

static double duration_of(const IbObjectPlan *plan, guint index) {
  return ib_timing_between(plan->timing, span_at(plan, index)->first, span_at(plan, index)->last);
}

static IbGuideConstraints *steer_gap(const IbObjectPlan *plan, const IbStrokePlan *strokes,
                                     guint gap) {
  const IbKeyArt *keys[] = {ib_art_key_at(plan->art, gap), ib_art_key_at(plan->art, gap + 1)};
  if (!strokes || keys[0]->draws_strokes || keys[0]->cels->len == 0 || keys[1]->cels->len == 0)
    return NULL;
  g_autoptr(IbDrawing) start = ib_stroke_plan_end(strokes, gap, 0);
  g_autoptr(IbDrawing) end = ib_stroke_plan_end(strokes, gap, 1);
  return ib_guide_constraints_new(keys, (const IbDrawing *[]){start, end});
}

static IbObjectHierarchy *gather(const IbObjectPlan *plan, const IbPaintedSpan *span) {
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
  return ib_hierarchy_new(plan->art, ib_art_key_at(plan->art, span->first), nodes);
}

/* A key with nothing on it was meant as a fade, or has been warned of. */
static void warn_of_fades(const IbObjectPlan *plan, guint index, IbWarnings *warnings) {
  const IbObjectHierarchy *hierarchy = plan->hierarchies->pdata[index];
  const IbKeyArt *from = ib_art_key_at(plan->art, span_at(plan, index)->first),
                 *to = ib_art_key_at(plan->art, span_at(plan, index)->last);
  float all = 0, faded = 0;
  for (guint i = 0; i < hierarchy->nodes->len; i++) {
    const IbLink *link = ib_hierarchy_node(hierarchy, i)->link;
    all += link->ends[0].mass + link->ends[1].mass;
    faded += link->kind == IB_LINK_FADE ? link->ends[0].mass + link->ends[1].mass : 0;
  }
  if (faded <= SPECKS * all || from->cels->len + from->strokes->len == 0 ||
      to->cels->len + to->strokes->len == 0)
    return;
  if (from->draws_strokes != to->draws_strokes)
    ib_warn(warnings,
            _("“%s” fades into “%s”, since one is painted and the other is paths. Paint both, or "
              "set Draw to Paths (“draw” to “strokes” in a script)."),
            from->item->name, to->item->name);
  else if (faded < (1 - SPECKS) * all)
    ib_warn(warnings,
            _("Part of “%s” fades into “%s”, since no match was found for it. To move it, outline "
              "it on both with a guide path named after the layer."),
            from->item->name, to->item->name);
  else
    ib_warn(warnings,
            _("“%s” fades into “%s”, since no match was found between them. To move it, outline "
              "it on both with a guide path named after the layer."),
            from->item->name, to->item->name);
}

/* Whether the first's end and the second's start are one object. */
static gboolean carries_on(const IbObjectNode *arriving, const IbObjectNode *leaving) {
  const IbLinkEnd *end = &arriving->link->ends[1], *start = &leaving->link->ends[0];
  return end->texture && start->texture && (arriving->parent < 0) == (leaving->parent < 0) &&
         ib_distance(end->centre, start->centre) <= 0.25f * MIN(end->reach, start->reach) &&
         MAX(end->mass, start->mass) < 2 * MIN(end->mass, start->mass);
}

static void smooth_between(const IbObjectPlan *plan, guint before, guint after) {
  const IbObjectHierarchy *arriving = plan->hierarchies->pdata[before],
                          *leaving = plan->hierarchies->pdata[after];
  g_autofree gboolean *is_taken = g_new0(gboolean, leaving->nodes->len);
  for (guint i = 0; i < arriving->nodes->len; i++)
    for (guint j = 0; j < leaving->nodes->len; j++)
      if (!is_taken[j] &&
          carries_on(ib_hierarchy_node(arriving, i), ib_hierarchy_node(leaving, j))) {
        ib_affine_tween_smooth(&ib_hierarchy_node(arriving, i)->tween, duration_of(plan, before),
                               &ib_hierarchy_node(leaving, j)->tween, duration_of(plan, after));
        is_taken[j] = TRUE;
        break;
      }
}

static void smooth_through_keys(const IbObjectPlan *plan) {
  for (guint index = 0; index < plan->spans->len; index++) {
    const IbObjectHierarchy *hierarchy = plan->hierarchies->pdata[index];
    guint ends[] = {span_at(plan, index)->first,
                    ib_art_wrap(plan->art, span_at(plan, index)->last)};
    for (int side = 0; side < 2; side++)
      for (guint i = 0; ib_art_stops_at(plan->art, ends[side]) && i < hierarchy->nodes->len; i++)
        ib_affine_tween_stop(&ib_hierarchy_node(hierarchy, i)->tween, side);
    for (guint next = 0; !ib_art_stops_at(plan->art, ends[1]) && next < plan->spans->len; next++)
      if (span_at(plan, next)->first == ends[1])
        smooth_between(plan, index, next);
  }
}

IbObjectPlan *ib_object_plan_new(const IbTrackArt *art, const IbTiming *timing,
                                 const IbStrokePlan *strokes, GHashTable *bent,
                                 IbWarnings *warnings) {
  IbObjectPlan *plan = g_new(IbObjectPlan, 1);
  *plan = (IbObjectPlan){.art = art,
                         .timing = timing,
                         .hierarchies =
                             g_ptr_array_new_with_free_func((GDestroyNotify)ib_hierarchy_free)};
  g_autoptr(GPtrArray) gap_constraints =
      g_ptr_array_new_with_free_func((GDestroyNotify)ib_guide_constraints_free);
  for (guint gap = 0; gap < ib_art_gaps(art); gap++)
    g_ptr_array_add(gap_constraints, steer_gap(plan, strokes, gap));
  plan->spans = ib_painted_spans_find(art, (IbGuideConstraints **)gap_constraints->pdata, bent);
  for (guint i = 0; i < plan->spans->len; i++) {
    g_ptr_array_add(plan->hierarchies, gather(plan, span_at(plan, i)));
    warn_of_fades(plan, i, warnings);
  }
  if (art->settings.spline)
    smooth_through_keys(plan);
  return plan;
}

void ib_object_plan_free(IbObjectPlan *plan) {
  g_ptr_array_unref(plan->hierarchies);
  g_ptr_array_unref(plan->spans);
  g_free(plan);
}

static void draw_span(const IbObjectPlan *plan, guint index, float t, IbDrawing *drawing) {
  const IbObjectHierarchy *hierarchy = plan->hierarchies->pdata[index];
  g_autofree IbAffine *places = ib_hierarchy_transforms(hierarchy, t);
  for (guint i = 0; i < hierarchy->nodes->len; i++) {
    const IbObjectNode *node = ib_hierarchy_node(hierarchy, i);
    const GPtrArray *lines = node->link->lines;
    IbSprite sprite = ib_node_sprite(node, places[i], t, plan->art->settings.pixel_art);
    if (lines && lines->len > 0)
      ib_guide_constraints_follow(span_at(plan, index)->constraints, lines, drawing, &sprite);
    g_array_append_val(drawing->sprites, sprite);
  }
}

gboolean ib_object_plan_draw(const IbObjectPlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  guint first = moment->gap + (moment->t == 1), last = moment->gap + (moment->t != 0);
  gboolean has_paper = FALSE;
  for (guint i = 0; i < plan->spans->len; i++) {
    const IbPaintedSpan *span = span_at(plan, i);
    if (first == last ? span->first >= first || span->last <= last
                      : span->first > first || span->last < last)
      continue;
    draw_span(plan, i, ib_moment_within(plan->art, plan->timing, moment, span->first, span->last),
              drawing);
    has_paper |= span->is_whole;
  }
  return has_paper;
}
