/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/strokes.h"

#include "core/plan/stroke-spans.h"
#include "core/plan/travel.h"
#include "core/plan/z-order.h"
#include "core/strokes/morph/smoothing.h"
#include "core/strokes/morph/tween-cache.h"
#include "core/system/threads.h"

struct IbStrokePlan {
  const IbTrackArt *art;
  const IbTiming *timing;
  GPtrArray *spans;
  IbTween **tweens;    /* one for each span */
  GPtrArray *touching; /* for each key, the indices (guint) of the spans that reach or pass it */
  IbZOrder *levels;
  IbTravel **travels; /* one for each gap, or NULL */
};

static const IbStrokeSpan *span_at(const IbStrokePlan *plan, guint index) {
  return plan->spans->pdata[index];
}

static GArray *spans_touching(const IbStrokePlan *plan, guint key) {
  return plan->touching->pdata[key % plan->touching->len];
}

static void index_spans(IbStrokePlan *plan) {
  guint keys = plan->art->keys->len;
  plan->touching = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint k = 0; k < keys; k++)
    g_ptr_array_add(plan->touching, g_array_new(FALSE, FALSE, sizeof(guint)));
  for (guint i = 0; i < plan->spans->len; i++) {
    const IbStrokeSpan *span = span_at(plan, i);
    for (guint k = span->first; k <= span->last && k < span->first + keys; k++)
      g_array_append_val(spans_touching(plan, k), i);
  }
}

static IbSpline *measure_key(const IbStrokePlan *plan, guint key) {
  g_autoptr(GArray) arriving = g_array_new(FALSE, FALSE, sizeof(IbSplineSpan));
  g_autoptr(GArray) leaving = g_array_new(FALSE, FALSE, sizeof(IbSplineSpan));
  const GArray *near = spans_touching(plan, key);
  for (guint n = 0; n < near->len; n++) {
    guint i = g_array_index(near, guint, n);
    const IbStrokeSpan *span = span_at(plan, i);
    IbSplineSpan side = {plan->tweens[i], ib_timing_between(plan->timing, span->first, span->last)};
    if (span->first < span->last && ib_art_wrap(plan->art, span->last) == key)
      g_array_append_val(arriving, side);
    if (span->first < span->last && span->first == key)
      g_array_append_val(leaving, side);
  }
  return ib_spline_new(arriving, leaving, ib_art_stops_at(plan->art, key));
}

static void smooth_through_keys(const IbStrokePlan *plan) {
  guint n = plan->art->keys->len;
  g_autofree IbSpline **splines = g_new(IbSpline *, n);
  for (guint k = 0; k < n; k++)
    splines[k] = measure_key(plan, k);
  for (guint k = 0; k < n; k++)
    ib_spline_apply(splines[k]);
}

static gboolean covers(const IbStrokeSpan *span, guint gap) {
  return span->first <= gap && gap < span->last;
}

/* A part that goes nowhere from a key shows on that key alone. */
static gboolean is_shown_only_now(const IbStrokePlan *plan, const IbStrokeSpan *span,
                                  const IbMoment *moment) {
  gboolean at_start = moment->t == 0 && span->first == moment->gap;
  gboolean at_end = moment->t == 1 && span->first == moment->gap + 1;
  return span->first == span->last &&
         (at_start || (at_end && span->first == ib_art_gaps(plan->art)));
}

/* A span of several gaps keeps its own time, and is stacked by the key that the rest go by. */
static void draw_passing(const IbStrokePlan *plan, guint index, const IbMoment *moment,
                         IbDrawing *drawing) {
  const IbStrokeSpan *span = span_at(plan, index);
  float t = ib_moment_within(plan->art, plan->timing, moment, span->first, span->last);
  guint first = drawing->strokes->len, near = moment->t >= 0.5f;
  ib_tween_draw(plan->tweens[index], t, drawing);
  for (guint i = first; i < drawing->strokes->len; i++) {
    IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    if (!ib_key_art_has_stroke(moment->keys[near], t < 0.5f ? drawn->from : drawn->to))
      ib_z_order_place(plan->levels, moment->gap + near, drawn);
  }
}

static void draw_gap(const IbStrokePlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  const GArray *near = spans_touching(plan, moment->gap);
  for (guint n = 0; n < near->len; n++) {
    guint i = g_array_index(near, guint, n);
    const IbStrokeSpan *span = span_at(plan, i);
    if (covers(span, moment->gap) && span->last == span->first + 1)
      ib_tween_draw(plan->tweens[i], moment->t, drawing);
    else if (covers(span, moment->gap))
      draw_passing(plan, i, moment, drawing);
  }
}

IbDrawing *ib_stroke_plan_end(const IbStrokePlan *plan, guint gap, int side) {
  IbMoment moment = ib_moment_at(plan->art, plan->timing, gap);
  moment.t = side;
  moment.time = plan->timing->key_times[gap + side];
  IbDrawing *drawing = ib_drawing_new();
  draw_gap(plan, &moment, drawing);
  return drawing;
}

static IbTravel *prepare_travel(const IbStrokePlan *plan, guint gap) {
  const IbKeyArt *key = ib_art_key(plan->art, gap);
  if (key->gap.turns == 0 && !key->route)
    return NULL;
  g_autoptr(GPtrArray) tweens = g_ptr_array_new();
  const GArray *near = spans_touching(plan, gap);
  for (guint n = 0; n < near->len; n++) {
    guint i = g_array_index(near, guint, n);
    if (covers(span_at(plan, i), gap))
      g_ptr_array_add(tweens, plan->tweens[i]);
  }

  g_autoptr(IbDrawing) start = ib_stroke_plan_end(plan, gap, 0);
  g_autoptr(IbDrawing) end = ib_stroke_plan_end(plan, gap, 1);
  return ib_travel_new(key, tweens, start, end);
}

static void prepare_span(guint index, gpointer data) {
  IbStrokePlan *plan = data;
  plan->tweens[index] = ib_tween_new_cached(plan->art, span_at(plan, index)->strokes);
}

IbStrokePlan *ib_stroke_plan_new(const IbTrackArt *art, const IbTiming *timing,
                                 IbWarnings *warnings) {
  IbStrokePlan *plan = g_new(IbStrokePlan, 1);
  *plan =
      (IbStrokePlan){.art = art, .timing = timing, .spans = ib_stroke_spans_find(art, warnings)};
  plan->tweens = g_new0(IbTween *, plan->spans->len);
  index_spans(plan);
  plan->levels = ib_z_order_new(art);
  plan->travels = g_new0(IbTravel *, ib_art_gaps(art));

  ib_parallel_for(plan->spans->len, prepare_span, plan);

  if (art->settings.spline)
    smooth_through_keys(plan);
  for (guint gap = 0; gap < ib_art_gaps(art); gap++)
    plan->travels[gap] = prepare_travel(plan, gap);
  return plan;
}

void ib_stroke_plan_free(IbStrokePlan *plan) {
  for (guint i = 0; i < plan->spans->len; i++)
    ib_tween_free(plan->tweens[i]);
  for (guint gap = 0; gap < ib_art_gaps(plan->art); gap++)
    g_clear_pointer(&plan->travels[gap], ib_travel_free);
  ib_z_order_free(plan->levels);
  g_free(plan->tweens);
  g_free(plan->travels);
  g_ptr_array_unref(plan->touching);
  g_ptr_array_unref(plan->spans);
  g_free(plan);
}

void ib_stroke_plan_draw(const IbStrokePlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  draw_gap(plan, moment, drawing);
  if (plan->travels[moment->gap])
    ib_travel_apply(plan->travels[moment->gap], moment->t, drawing);
  const GArray *near = spans_touching(plan, moment->gap + (moment->t == 1));
  for (guint n = 0; n < near->len; n++) {
    guint i = g_array_index(near, guint, n);
    if (is_shown_only_now(plan, span_at(plan, i), moment))
      ib_tween_draw(plan->tweens[i], 0, drawing);
  }
}
