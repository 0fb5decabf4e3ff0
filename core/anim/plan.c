/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/anim/plan.h"

#include <glib/gi18n-lib.h>

#include "core/anim/spans.h"

struct IbPlan {
  const IbScene *scene;
  IbTiming *timing;
  GPtrArray *spans;
};

IbPlan *ib_plan_new(const IbScene *scene, IbWarnings *warnings, GError **error) {
  IbTiming *timing = ib_timing_new(scene, warnings, error);
  if (!timing)
    return NULL;
  IbPlan *plan = g_new0(IbPlan, 1);
  plan->scene = scene;
  plan->timing = timing;
  plan->spans = ib_spans_find(scene, warnings);
  return plan;
}

void ib_plan_free(IbPlan *plan) {
  ib_timing_free(plan->timing);
  g_ptr_array_unref(plan->spans);
  g_free(plan);
}

const IbScene *ib_plan_scene(const IbPlan *plan) {
  return plan->scene;
}

const IbTiming *ib_plan_timing(const IbPlan *plan) {
  return plan->timing;
}

static void draw_span(const IbSpan *span, float t, IbDrawing *drawing) {
  for (guint i = 0; i < MIN(span->strokes[0]->len, span->strokes[1]->len); i++) {
    const IbStroke *from = span->strokes[0]->pdata[i], *to = span->strokes[1]->pdata[i];
    const IbStroke *finer = from->line->n > to->line->n ? from : to;
    IbMark mark = {.from = from,
                   .to = to,
                   .line = ib_line_copy(finer->line),
                   .style = ib_style_mix(&from->style, &to->style, t),
                   .opacity = 1,
                   .depth = from->rank,
                   .path = from->path,
                   .shape = from->shape};
    for (guint p = 0; p < mark.line->n; p++) {
      double place = finer->measure->places[p];
      mark.line->points[p] =
          ib_lerp(ib_measure_point(from->measure, place), ib_measure_point(to->measure, place), t);
    }
    g_array_append_val(drawing->marks, mark);
  }
}

IbDrawing *ib_plan_at(const IbPlan *plan, double position) {
  guint gap = (guint)CLAMP(position, 0, ib_scene_gaps(plan->scene) - 1);
  float t = ib_ease(ib_scene_key(plan->scene, gap)->gap.easing, position - gap);
  IbDrawing *drawing = ib_drawing_new();
  for (guint i = 0; i < plan->spans->len; i++) {
    const IbSpan *span = plan->spans->pdata[i];
    if (span->first == gap)
      draw_span(span, t, drawing);
  }
  return drawing;
}
