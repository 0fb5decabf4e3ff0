/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/strokes.h"

#include "core/plan/cycle-pairs.h"
#include "core/plan/on-demand.h"
#include "core/plan/stroke-detour.h"
#include "core/plan/stroke-spans.h"
#include "core/plan/z-order.h"
#include "core/strokes/morph/smoothing.h"
#include "core/strokes/morph/tween-cache.h"

struct IbStrokePlan {
  const IbTrackArt *art;
  GPtrArray *spans;      /* IbStrokeSpan */
  IbSpanMatches *tweens; /* an IbTween for each */
  GPtrArray *touching;   /* for each key, the indices (guint) of the spans that reach or pass it */
  IbZOrder *z_order;
  IbProblemLog *problems;
  IbOnDemand *detours; /* an IbStrokeDetour for each gap */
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
    IbSpan span = span_at(plan, i)->keys;
    for (guint k = span.first; k <= span.last && k < span.first + keys; k++)
      g_array_append_val(spans_touching(plan, k), i);
  }
}

/* Strokes that only guide pixels are on no frame, so their problems are not reported. */
static gpointer match_span(guint index, gpointer data) {
  const IbStrokePlan *plan = data;
  const IbStrokeSpan *span = span_at(plan, index);
  IbTrackArt art = *plan->art;
  /* In a cycle of two keys, the forced pairs themselves are simply read backwards. */
  gboolean closes = span->keys.last == art.keys->len && art.keys->len > 2;
  g_autoptr(GArray) pairs =
      closes && art.forced_pairs->len > 0 ? ib_cycle_pairs(plan->art, plan->spans, span) : NULL;
  art.forced_pairs = pairs ? pairs : art.forced_pairs;
  IbTween *tween = ib_tween_new_cached(&art, span->strokes);
  if (ib_art_key_at(plan->art, span->keys.first)->draws_strokes &&
      ib_art_key_at(plan->art, span->keys.last)->draws_strokes)
    ib_problem_log_add(plan->problems, span->keys, tween->problems);
  return tween;
}

static GArray *list_sides(const IbStrokePlan *plan, const GPtrArray *tweens,
                          const GArray *indices) {
  GArray *sides = g_array_new(FALSE, FALSE, sizeof(IbSplineSpan));
  for (guint n = 0; n < indices->len; n++) {
    guint i = g_array_index(indices, guint, n);
    IbSplineSpan side = {tweens->pdata[i], ib_span_duration(plan->art, span_at(plan, i)->keys)};
    g_array_append_val(sides, side);
  }
  return sides;
}

/* Velocities are measured at every key before any tween is changed, so the order does not
 * matter. */
static void smooth_through_keys(const GPtrArray *tweens, gpointer data) {
  const IbStrokePlan *plan = data;
  g_autoptr(GArray) junctions = ib_junctions_find(plan->art, plan->spans);
  g_autofree IbSpline **splines = g_new(IbSpline *, junctions->len);
  for (guint k = 0; k < junctions->len; k++) {
    const IbJunction *junction = &g_array_index(junctions, IbJunction, k);
    g_autoptr(GArray) arriving = list_sides(plan, tweens, junction->arriving);
    g_autoptr(GArray) leaving = list_sides(plan, tweens, junction->leaving);
    splines[k] = ib_spline_new(arriving, leaving, junction->stops);
  }
  for (guint k = 0; k < junctions->len; k++)
    ib_spline_apply(splines[k]);
}

static const IbTween *tween_of(const IbStrokePlan *plan, guint index, IbDrawing *drawing) {
  return ib_span_matches_get(plan->tweens, index, drawing->held);
}

/* Pixels between the points of a stroke whose width varies. */
#define PRESSURE_STEP 2

static IbLine *line_for_pressure(const IbStroke *stroke, float **pressure) {
  gboolean closed = stroke->line->closed;
  guint steps = (guint)ceil(stroke->measure->length / PRESSURE_STEP) + 1, n = steps + !closed;
  IbLine *line = ib_line_new(NULL, n, closed);
  *pressure = g_new(float, n);
  for (guint i = 0; i < n; i++) {
    line->points[i] = ib_measure_point(stroke->measure, (double)i / steps);
    (*pressure)[i] = ib_stroke_pressure(stroke, (double)i / steps);
  }
  return line;
}

/* Shows strokes (IbStroke) just as their key has them, which needs no matching. */
static void draw_unmatched(const GPtrArray *strokes, IbDrawing *drawing) {
  for (guint i = 0; i < strokes->len; i++) {
    const IbStroke *stroke = strokes->pdata[i];
    IbDrawnStroke drawn = {.from = stroke,
                           .style = stroke->style,
                           .opacity = 1,
                           .depth = stroke->rank,
                           .path = stroke->path,
                           .shape = stroke->shape};
    drawn.line = stroke->pressure
                     ? line_for_pressure(stroke, &drawn.pressure)
                     : ib_line_new(stroke->line->points, stroke->line->n, stroke->line->closed);
    g_array_append_val(drawing->strokes, drawn);
  }
}

/* Draws a span of several gaps. It has its own `t`, but its depths must be ranks in the moment's
 * nearer key, as those of the other strokes are. */
static void draw_passing(const IbStrokePlan *plan, guint index, const IbMoment *moment,
                         IbDrawing *drawing) {
  float t = ib_moment_within(plan->art, moment, span_at(plan, index)->keys);
  guint first = drawing->strokes->len, near = moment->t >= 0.5f;
  ib_tween_draw(tween_of(plan, index, drawing), t, drawing);
  for (guint i = first; i < drawing->strokes->len; i++) {
    IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    if (!ib_key_art_has_stroke(moment->keys[near], t < 0.5f ? drawn->from : drawn->to))
      ib_z_order_place(plan->z_order, moment->gap + near, drawn);
  }
}

static void draw_gap(const IbStrokePlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  const GArray *near = spans_touching(plan, moment->gap);
  for (guint n = 0; n < near->len; n++) {
    guint i = g_array_index(near, guint, n);
    const IbStrokeSpan *span = span_at(plan, i);
    if (!ib_span_covers(span->keys, moment->gap))
      continue;
    if (!ib_span_is_one_gap(span->keys))
      draw_passing(plan, i, moment, drawing);
    else if (moment->skips_matching)
      draw_unmatched(span->strokes[moment->t == 1], drawing);
    else
      ib_tween_draw(tween_of(plan, i, drawing), moment->t, drawing);
  }
}

IbDrawing *ib_stroke_plan_end(const IbStrokePlan *plan, guint gap, int side) {
  IbMoment moment = ib_moment_at(plan->art, plan->art->times[gap]);
  moment.t = side;
  moment.time = plan->art->times[side ? moment.end : gap];
  IbDrawing *drawing = ib_drawing_new();
  draw_gap(plan, &moment, drawing);
  return drawing;
}

static gpointer make_detour(guint gap, gpointer data) {
  const IbStrokePlan *plan = data;
  g_autoptr(IbDrawing) start = ib_stroke_plan_end(plan, gap, 0);
  g_autoptr(IbDrawing) end = ib_stroke_plan_end(plan, gap, 1);
  g_autoptr(GPtrArray) tweens = g_ptr_array_new();
  const GArray *near = spans_touching(plan, gap);
  for (guint n = 0; n < near->len; n++) {
    guint i = g_array_index(near, guint, n);
    if (ib_span_covers(span_at(plan, i)->keys, gap))
      g_ptr_array_add(tweens, (gpointer)tween_of(plan, i, start));
  }
  return ib_stroke_detour_new(ib_art_key(plan->art, gap), tweens, start, end);
}

IbStrokePlan *ib_stroke_plan_new(const IbTrackArt *art, const IbGapUse *use, IbProblemLog *problems,
                                 IbWarnings *warnings) {
  static const IbSpanMatcher matcher = {match_span, smooth_through_keys,
                                        (GDestroyNotify)ib_tween_free};
  IbStrokePlan *plan = g_new(IbStrokePlan, 1);
  *plan = (IbStrokePlan){art, ib_stroke_spans_find(art, warnings), .z_order = ib_z_order_new(art),
                         .problems = problems};
  index_spans(plan);
  plan->tweens = ib_span_matches_new(art, plan->spans, use, &matcher, plan);
  plan->detours =
      ib_on_demand_new(ib_art_gaps(art), make_detour, (GDestroyNotify)ib_stroke_detour_free, plan);
  return plan;
}

void ib_stroke_plan_free(IbStrokePlan *plan) {
  ib_on_demand_free(plan->detours);
  ib_span_matches_free(plan->tweens);
  ib_z_order_free(plan->z_order);
  g_ptr_array_unref(plan->touching);
  g_ptr_array_unref(plan->spans);
  g_free(plan);
}

IbSpanMatches *ib_stroke_plan_matches(const IbStrokePlan *plan) {
  return plan->tweens;
}

/* Whether the span has no length, and the moment is exactly on its key. */
static gboolean is_shown_only_now(const IbStrokePlan *plan, IbSpan span, const IbMoment *moment) {
  gboolean at_start = moment->t == 0 && span.first == moment->gap;
  gboolean at_end = moment->t == 1 && span.first == moment->gap + 1;
  return span.first == span.last && (at_start || (at_end && span.first == ib_art_gaps(plan->art)));
}

void ib_stroke_plan_draw(const IbStrokePlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  draw_gap(plan, moment, drawing);
  const IbKeyArt *key = moment->keys[0];
  if ((key->gap.turns != 0 || key->route) && !ib_moment_is_key(moment)) {
    g_autoptr(GBytes) detour = ib_on_demand_get(plan->detours, moment->gap);
    ib_stroke_detour_apply(ib_on_demand_value(detour), moment->t, drawing);
  }
  const GArray *near = spans_touching(plan, moment->gap + (moment->t == 1));
  for (guint n = 0; n < near->len; n++) {
    guint i = g_array_index(near, guint, n);
    if (is_shown_only_now(plan, span_at(plan, i)->keys, moment))
      ib_tween_draw(tween_of(plan, i, drawing), 0, drawing);
  }
}
