/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/anim/strokes.h"

#include "core/anim/spans.h"
#include "core/anim/travel.h"
#include "core/tween/spline.h"

struct IbStrokePlan {
  const IbScene *scene;
  const IbTiming *timing;
  GPtrArray *spans;
  IbTween **tweens;   /* one for each span */
  IbTravel **travels; /* one for each gap, or NULL */
};

static const IbSpan *span_at(const IbStrokePlan *plan, guint index) {
  return plan->spans->pdata[index];
}

static double duration_of(const IbStrokePlan *plan, const IbSpan *span) {
  return plan->timing->key_times[span->last] - plan->timing->key_times[span->first];
}

static IbSpline *measure_key(const IbStrokePlan *plan, guint key) {
  g_autoptr(GArray) arriving = g_array_new(FALSE, FALSE, sizeof(IbLeg));
  g_autoptr(GArray) leaving = g_array_new(FALSE, FALSE, sizeof(IbLeg));
  for (guint i = 0; i < plan->spans->len; i++) {
    const IbSpan *span = span_at(plan, i);
    IbLeg leg = {plan->tweens[i], duration_of(plan, span)};
    if (span->first < span->last && span->last % plan->scene->keys->len == key)
      g_array_append_val(arriving, leg);
    if (span->first < span->last && span->first == key)
      g_array_append_val(leaving, leg);
  }
  return ib_spline_new(arriving, leaving, ib_scene_stops_at(plan->scene, key));
}

static void smooth_through_keys(const IbStrokePlan *plan) {
  guint n = plan->scene->keys->len;
  g_autofree IbSpline **splines = g_new(IbSpline *, n);
  for (guint k = 0; k < n; k++)
    splines[k] = measure_key(plan, k);
  for (guint k = 0; k < n; k++)
    ib_spline_apply(splines[k]);
}

static void prepare_span(gpointer number, gpointer data) {
  IbStrokePlan *plan = data;
  guint index = GPOINTER_TO_UINT(number) - 1;
  plan->tweens[index] = ib_tween_new(plan->scene, span_at(plan, index)->strokes);
}

IbStrokePlan *ib_stroke_plan_new(const IbScene *scene, const IbTiming *timing,
                                 IbWarnings *warnings) {
  IbStrokePlan *plan = g_new(IbStrokePlan, 1);
  *plan = (IbStrokePlan){.scene = scene, .timing = timing, .spans = ib_spans_find(scene, warnings)};
  plan->tweens = g_new0(IbTween *, plan->spans->len);
  plan->travels = g_new0(IbTravel *, ib_scene_gaps(scene));

  GThreadPool *pool =
      g_thread_pool_new(prepare_span, plan, (int)g_get_num_processors(), FALSE, NULL);
  for (guint i = 0; i < plan->spans->len; i++)
    g_thread_pool_push(pool, GUINT_TO_POINTER(i + 1), NULL);
  g_thread_pool_free(pool, FALSE, TRUE);

  if (scene->settings.spline)
    smooth_through_keys(plan);
  for (guint i = 0; i < plan->spans->len; i++) {
    const IbSpan *span = span_at(plan, i);
    if (span->last == span->first + 1)
      plan->travels[span->first] = ib_travel_new(ib_scene_key(scene, span->first), plan->tweens[i]);
  }
  return plan;
}

void ib_stroke_plan_free(IbStrokePlan *plan) {
  for (guint i = 0; i < plan->spans->len; i++)
    ib_tween_free(plan->tweens[i]);
  for (guint gap = 0; gap < ib_scene_gaps(plan->scene); gap++)
    g_clear_pointer(&plan->travels[gap], ib_travel_free);
  g_free(plan->tweens);
  g_free(plan->travels);
  g_ptr_array_unref(plan->spans);
  g_free(plan);
}

/* Just above the key's topmost stroke whose part lies below the mark in its `own` key. */
static double depth_in_key(const IbKey *key, const IbKey *own, const IbMark *mark) {
  g_autoptr(GHashTable) below = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < own->strokes->len && i < mark->depth; i++)
    g_hash_table_add(below, GUINT_TO_POINTER(((IbStroke *)own->strokes->pdata[i])->part));
  guint above = key->strokes->len;
  while (above > 0 &&
         !g_hash_table_contains(
             below, GUINT_TO_POINTER(((IbStroke *)key->strokes->pdata[above - 1])->part)))
    above--;
  return above - 0.5;
}

/* A tween gives depths as ranks in its own nearer key. One that passes through a key needs them as
 * ranks in the key that the rest of the drawing goes by. */
static void restack(IbDrawing *drawing, guint first, const IbKey *own, const IbKey *key) {
  double depth = 0;
  for (guint i = first; own != key && i < drawing->marks->len; i++) {
    IbMark *mark = ib_drawing_mark(drawing, i);
    if (i == first || mark->path != mark[-1].path)
      depth = depth_in_key(key, own, mark);
    mark->depth = depth + 0.25 * mark->depth / (own->strokes->len + 1);
  }
}

static void draw_other_span(const IbStrokePlan *plan, guint index, const IbMoment *moment,
                            IbDrawing *drawing) {
  const IbSpan *span = span_at(plan, index);
  const IbKey *from = ib_scene_key(plan->scene, span->first),
              *to = ib_scene_key(plan->scene, span->last % plan->scene->keys->len);
  if (span->first == span->last) {
    if (ib_moment_key(moment) == from &&
        (moment->t == 0 || span->first == ib_scene_gaps(plan->scene)))
      ib_tween_draw(plan->tweens[index], 0, drawing);
  } else if (span->first <= moment->gap && moment->gap < span->last) {
    float t = ib_ease(from->gap.easing, (moment->time - plan->timing->key_times[span->first]) /
                                            duration_of(plan, span));
    guint first = drawing->marks->len;
    ib_tween_draw(plan->tweens[index], t, drawing);
    restack(drawing, first, t < 0.5f ? from : to, moment->keys[moment->t >= 0.5f]);
  }
}

void ib_stroke_plan_draw(const IbStrokePlan *plan, const IbMoment *moment, IbDrawing *drawing) {
  for (guint i = 0; i < plan->spans->len; i++)
    if (span_at(plan, i)->first == moment->gap && span_at(plan, i)->last == moment->gap + 1)
      ib_tween_draw(plan->tweens[i], moment->t, drawing);
  guint leading = drawing->marks->len;
  for (guint i = 0; i < plan->spans->len; i++)
    if (span_at(plan, i)->last != span_at(plan, i)->first + 1)
      draw_other_span(plan, i, moment, drawing);

  if (plan->travels[moment->gap])
    ib_travel_apply(plan->travels[moment->gap], moment->t, leading, drawing);
}
