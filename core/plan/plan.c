/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/plan.h"

#include "core/plan/camera.h"
#include "core/plan/figures.h"
#include "core/plan/pixel-art.h"

struct IbPlan {
  const IbTrackArt *art;
  IbTiming *timing;
  IbStrokePlan *strokes; /* one of these two is NULL */
  IbFigurePlan *figures;
  IbPicturePlan *pictures;
  IbCameraPlan *camera; /* or NULL */
};

IbPlan *ib_plan_new(const IbTrackArt *art, IbWarnings *warnings, GError **error) {
  IbTiming *timing = ib_timing_new(art, warnings, error);
  if (!timing)
    return NULL;
  g_autoptr(IbPlan) plan = g_new0(IbPlan, 1);
  plan->art = art;
  plan->timing = timing;
  if (art->is_posed)
    plan->figures = ib_figure_plan_new(art, timing, warnings, error);
  else
    plan->strokes = ib_stroke_plan_new(art, timing, warnings);
  if (!plan->figures && !plan->strokes)
    return NULL;
  plan->pictures = ib_picture_plan_new(art, timing, plan->strokes, warnings);
  plan->camera = ib_camera_plan_new(art, timing, warnings);
  return g_steal_pointer(&plan);
}

void ib_plan_free(IbPlan *plan) {
  g_clear_pointer(&plan->camera, ib_camera_plan_free);
  g_clear_pointer(&plan->pictures, ib_picture_plan_free);
  g_clear_pointer(&plan->strokes, ib_stroke_plan_free);
  g_clear_pointer(&plan->figures, ib_figure_plan_free);
  ib_timing_free(plan->timing);
  g_free(plan);
}

const IbTrackArt *ib_plan_scene(const IbPlan *plan) {
  return plan->art;
}

const IbTiming *ib_plan_timing(const IbPlan *plan) {
  return plan->timing;
}

void ib_plan_show_weights(const IbPlan *plan, IbWeightsFunc show, gpointer data) {
  if (plan->figures)
    ib_figure_plan_show_weights(plan->figures, show, data);
}

IbDrawing *ib_plan_at(const IbPlan *plan, double position) {
  return ib_plan_posed(plan, position, NULL);
}

IbDrawing *ib_plan_posed(const IbPlan *plan, double position, const IbBone *pose) {
  IbMoment moment = ib_moment_at(plan->art, plan->timing, position);
  IbDrawing *drawing = ib_drawing_new();
  if (plan->camera)
    drawing->view = ib_camera_plan_view(plan->camera, &moment);
  drawing->depth = plan->art->strokes_depth;
  if (plan->strokes)
    ib_stroke_plan_draw(plan->strokes, &moment, drawing);
  ib_picture_plan_draw(plan->pictures, &moment, drawing);
  if (plan->figures)
    ib_figure_plan_draw(plan->figures, plan->pictures, &moment, pose, drawing);
  if (plan->art->settings.pixel_art)
    ib_drawing_make_pixel_art(drawing, &moment);
  ib_drawing_sort(drawing);
  return drawing;
}
