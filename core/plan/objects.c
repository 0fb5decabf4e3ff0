/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/objects.h"

#include <glib/gi18n-lib.h>

#include "core/plan/sprites.h"
#include "core/plan/cel-matches.h"

/* The share of a gap's art that may fade without a word: dust on a scan, a stray dab. */
#define SPECKS 0.02f

struct IbObjectPlan {
  const IbScene *scene;
  const IbTiming *timing;
  GPtrArray *legs;    /* IbLeg */
  GPtrArray *troupes; /* IbTroupe, one for each leg */
};

static const IbLeg *leg_at(const IbObjectPlan *plan, guint index) {
  return plan->legs->pdata[index];
}

static double duration_of(const IbObjectPlan *plan, guint index) {
  return ib_timing_between(plan->timing, leg_at(plan, index)->first, leg_at(plan, index)->last);
}

static IbSteering *steer_gap(const IbObjectPlan *plan, const IbStrokePlan *strokes, guint gap) {
  const IbKey *keys[] = {ib_scene_key_at(plan->scene, gap), ib_scene_key_at(plan->scene, gap + 1)};
  if (!strokes || keys[0]->draws_strokes || keys[0]->cels->len == 0 || keys[1]->cels->len == 0)
    return NULL;
  g_autoptr(IbDrawing) start = ib_stroke_plan_end(strokes, gap, 0);
  g_autoptr(IbDrawing) end = ib_stroke_plan_end(strokes, gap, 1);
  return ib_steering_new(keys, (const IbDrawing *[]){start, end});
}

static IbTroupe *gather(const IbObjectPlan *plan, const IbLeg *leg) {
  GArray *movers = g_array_new(FALSE, FALSE, sizeof(IbMover));
  for (guint m = 0; m < leg->matches->len; m++) {
    const IbMatch *match = &g_array_index(leg->matches, IbMatch, m);
    for (guint i = 0; i < match->links->len; i++) {
      IbMover mover = {.link = match->links->pdata[i]};
      for (int side = 0; side < 2; side++)
        mover.cels[side] = match->cels[match->cels[side] ? side : !side];
      g_array_append_val(movers, mover);
    }
  }
  return ib_troupe_new(plan->scene, ib_scene_key_at(plan->scene, leg->first), movers);
}

/* A key with nothing on it was meant as a fade, or has been warned of. */
static void warn_of_fades(const IbObjectPlan *plan, guint index, IbWarnings *warnings) {
  const IbTroupe *troupe = plan->troupes->pdata[index];
  const IbKey *from = ib_scene_key_at(plan->scene, leg_at(plan, index)->first),
              *to = ib_scene_key_at(plan->scene, leg_at(plan, index)->last);
  float all = 0, faded = 0;
  for (guint i = 0; i < troupe->movers->len; i++) {
    const IbLink *link = ib_troupe_mover(troupe, i)->link;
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
static gboolean carries_on(const IbMover *arriving, const IbMover *leaving) {
  const IbLinkEnd *end = &arriving->link->ends[1], *start = &leaving->link->ends[0];
  return end->texture && start->texture && (arriving->parent < 0) == (leaving->parent < 0) &&
         ib_distance(end->centre, start->centre) <= 0.25f * MIN(end->reach, start->reach) &&
         MAX(end->mass, start->mass) < 2 * MIN(end->mass, start->mass);
}

static void smooth_between(const IbObjectPlan *plan, guint before, guint after) {
  const IbTroupe *arriving = plan->troupes->pdata[before], *leaving = plan->troupes->pdata[after];
  g_autofree gboolean *is_taken = g_new0(gboolean, leaving->movers->len);
  for (guint i = 0; i < arriving->movers->len; i++)
    for (guint j = 0; j < leaving->movers->len; j++)
      if (!is_taken[j] && carries_on(ib_troupe_mover(arriving, i), ib_troupe_mover(leaving, j))) {
        ib_glide_smooth(&ib_troupe_mover(arriving, i)->glide, duration_of(plan, before),
                        &ib_troupe_mover(leaving, j)->glide, duration_of(plan, after));
        is_taken[j] = TRUE;
        break;
      }
}

static void smooth_through_keys(const IbObjectPlan *plan) {
  for (guint index = 0; index < plan->legs->len; index++) {
    const IbTroupe *troupe = plan->troupes->pdata[index];
    guint ends[] = {leg_at(plan, index)->first,
                    ib_scene_wrap(plan->scene, leg_at(plan, index)->last)};
    for (int side = 0; side < 2; side++)
      for (guint i = 0; ib_scene_stops_at(plan->scene, ends[side]) && i < troupe->movers->len; i++)
        ib_glide_stop(&ib_troupe_mover(troupe, i)->glide, side);
    for (guint next = 0; !ib_scene_stops_at(plan->scene, ends[1]) && next < plan->legs->len; next++)
      if (leg_at(plan, next)->first == ends[1])
        smooth_between(plan, index, next);
  }
}

IbObjectPlan *ib_object_plan_new(const IbScene *scene, const IbTiming *timing,
                                 const IbStrokePlan *strokes, GHashTable *bent,
                                 IbWarnings *warnings) {
  IbObjectPlan *plan = g_new(IbObjectPlan, 1);
  *plan = (IbObjectPlan){.scene = scene,
                         .timing = timing,
                         .troupes = g_ptr_array_new_with_free_func((GDestroyNotify)ib_troupe_free)};
  g_autoptr(GPtrArray) steerings = g_ptr_array_new_with_free_func((GDestroyNotify)ib_steering_free);
  for (guint gap = 0; gap < ib_scene_gaps(scene); gap++)
    g_ptr_array_add(steerings, steer_gap(plan, strokes, gap));
  plan->legs = ib_legs_find(scene, (IbSteering **)steerings->pdata, bent);
  for (guint i = 0; i < plan->legs->len; i++) {
    g_ptr_array_add(plan->troupes, gather(plan, leg_at(plan, i)));
    warn_of_fades(plan, i, warnings);
  }
  if (scene->settings.spline)
    smooth_through_keys(plan);
  return plan;
}

void ib_object_plan_free(IbObjectPlan *plan) {
  g_ptr_array_unref(plan->troupes);
  g_ptr_array_unref(plan->legs);
  g_free(plan);
}

static void draw_leg(const IbObjectPlan *plan, guint index, float t, IbDrawing *drawing) {
  const IbTroupe *troupe = plan->troupes->pdata[index];
  g_autofree IbAffine *places = ib_troupe_places(troupe, t);
  for (guint i = 0; i < troupe->movers->len; i++) {
    const IbMover *mover = ib_troupe_mover(troupe, i);
    const GPtrArray *lines = mover->link->lines;
    IbSprite sprite = ib_mover_sprite(mover, places[i], t, plan->scene->settings.pixel_art);
    if (lines && lines->len > 0)
      ib_steering_follow(leg_at(plan, index)->steering, lines, drawing, &sprite);
    g_array_append_val(drawing->sprites, sprite);
  }
}

gboolean ib_object_plan_draw(const IbObjectPlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  guint first = moment->gap + (moment->t == 1), last = moment->gap + (moment->t != 0);
  gboolean has_paper = FALSE;
  for (guint i = 0; i < plan->legs->len; i++) {
    const IbLeg *leg = leg_at(plan, i);
    if (first == last ? leg->first >= first || leg->last <= last
                      : leg->first > first || leg->last < last)
      continue;
    draw_leg(plan, i, ib_moment_within(plan->scene, plan->timing, moment, leg->first, leg->last),
             drawing);
    has_paper |= leg->is_whole;
  }
  return has_paper;
}
