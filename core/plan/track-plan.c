/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/track-plan.h"

#include "core/plan/figures.h"
#include "core/plan/pictures.h"
#include "core/plan/pixel-art.h"

struct IbTrackPlan {
  const IbTrackArt *art;
  IbGapUse use;
  IbStrokePlan *strokes; /* one of these two is NULL */
  IbFigurePlan *figures;
  IbPicturePlan *pictures;
};

static IbGapUse find_use(const IbTrackArt *art, const IbTiming *timing) {
  IbGapUse use = {g_new0(gboolean, ib_art_gaps(art)), g_new0(guint, ib_art_gaps(art))};
  for (guint i = 0; i < timing->frames->len; i++) {
    IbMoment moment = ib_moment_at(art, ib_timing_frame(timing, i)->time);
    use.is_crossed[moment.gap] |= !ib_moment_is_key(&moment);
    use.last_frame[moment.gap] = i;
  }
  return use;
}

IbTrackPlan *ib_track_plan_new(const IbTrackArt *art, const IbTiming *timing, IbWarnings *warnings,
                               GError **error) {
  IbFigurePlan *figures = art->is_posed ? ib_figure_plan_new(art, warnings, error) : NULL;
  if (art->is_posed && !figures)
    return NULL;
  IbTrackPlan *plan = g_new(IbTrackPlan, 1);
  *plan = (IbTrackPlan){art, find_use(art, timing), .figures = figures};
  if (!figures)
    plan->strokes = ib_stroke_plan_new(art, &plan->use, warnings);
  plan->pictures = ib_picture_plan_new(art, &plan->use, plan->strokes);
  return plan;
}

void ib_track_plan_free(IbTrackPlan *plan) {
  ib_picture_plan_free(plan->pictures);
  g_clear_pointer(&plan->strokes, ib_stroke_plan_free);
  g_clear_pointer(&plan->figures, ib_figure_plan_free);
  g_free(plan->use.is_crossed);
  g_free(plan->use.last_frame);
  g_free(plan);
}

static IbSpanMatches *object_matches(const IbTrackPlan *plan) {
  return ib_object_plan_matches(ib_picture_plan_objects(plan->pictures));
}

void ib_track_plan_prepare(const IbTrackPlan *plan) {
  if (plan->strokes)
    ib_span_matches_prepare(ib_stroke_plan_matches(plan->strokes));
  ib_span_matches_prepare(object_matches(plan));
}

void ib_track_plan_warn(const IbTrackPlan *plan, IbWarnings *warnings) {
  ib_object_plan_warn(ib_picture_plan_objects(plan->pictures), warnings);
}

void ib_track_plan_drop_until(const IbTrackPlan *plan, guint frame, double time) {
  if (plan->use.last_frame[ib_moment_at(plan->art, time).gap] != frame)
    return;
  if (plan->strokes)
    ib_span_matches_drop_until(ib_stroke_plan_matches(plan->strokes), frame);
  ib_span_matches_drop_until(object_matches(plan), frame);
}

guint ib_track_plan_count_matched(const IbTrackPlan *plan) {
  return ib_span_matches_count_made(object_matches(plan)) +
         (plan->strokes ? ib_span_matches_count_made(ib_stroke_plan_matches(plan->strokes)) : 0);
}

void ib_track_plan_show_weights(const IbTrackPlan *plan, IbWeightsFunc show, gpointer data) {
  if (plan->figures)
    ib_figure_plan_show_weights(plan->figures, show, data);
}

IbDrawing *ib_track_plan_draw(const IbTrackPlan *plan, IbSampling sampling) {
  IbMoment moment = ib_moment_at(plan->art, sampling.time);
  moment.is_viewed = sampling.is_viewed;
  moment.skips_matching = sampling.is_frame && !plan->use.is_crossed[moment.gap];
  IbDrawing *drawing = ib_drawing_new();
  drawing->track = plan->art->id;
  if (plan->strokes)
    ib_stroke_plan_draw(plan->strokes, &moment, drawing);
  ib_picture_plan_draw(plan->pictures, &moment, drawing);
  if (plan->figures)
    ib_figure_plan_draw(plan->figures, plan->pictures, &moment, sampling.pose, drawing);
  if (plan->art->settings.pixel_art)
    ib_drawing_make_pixel_art(drawing, &moment);
  ib_drawing_sort(drawing);
  return drawing;
}
