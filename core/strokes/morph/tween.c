/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/tween.h"

#include "core/model/dash-tween.h"
#include "core/strokes/match/match.h"
#include "core/strokes/match/touches.h"
#include "core/strokes/morph/blend.h"
#include "core/strokes/morph/borders.h"
#include "core/strokes/morph/choice.h"
#include "core/strokes/morph/groups.h"
#include "core/strokes/morph/joins.h"
#include "core/strokes/morph/problems.h"
#include "core/strokes/morph/unmatched.h"

static void add_pairs(IbTween *tween, const GArray *matches) {
  g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func((GDestroyNotify)ib_pair_free);
  const IbStrokeMatch *all = (IbStrokeMatch *)matches->data;
  for (guint i = 0; i < matches->len; i++)
    if (all[i].strokes[0] && all[i].strokes[1])
      g_ptr_array_add(pairs, ib_pair_new(&all[i]));
  IbSimilarityTween frame = ib_find_groups(pairs);
  tween->frame = tween->arcs ? frame : ib_similarity_tween_none();
  for (guint i = 0; i < pairs->len; i++)
    g_ptr_array_add(tween->morphs, ib_morph_choose(pairs->pdata[i], tween->arcs, tween->problems));
}

/* Returns an IbMorphSample for each morph, with its contacts and any borders held. */
static GPtrArray *sample_all(const IbTween *tween, float t) {
  GPtrArray *samples = g_ptr_array_new_with_free_func((GDestroyNotify)ib_morph_sample_free);
  for (guint i = 0; i < tween->morphs->len; i++)
    g_ptr_array_add(samples, ib_morph_sample_new(tween->morphs->pdata[i], t));
  if (t == 0 || t == 1)
    return samples;
  if (tween->arcs)
    ib_joins_enforce(tween->contacts, tween->morphs, t, samples);
  if (tween->borders)
    ib_borders_enforce(tween->borders, t, samples);
  return samples;
}

IbTween *ib_tween_new(const IbTrackArt *art, GPtrArray *const strokes[2]) {
  g_autoptr(GArray) matches = ib_match_strokes(art, strokes);
  IbTween *tween = g_new(IbTween, 1);
  *tween = (IbTween){.morphs = g_ptr_array_new_with_free_func((GDestroyNotify)ib_morph_free),
                     .arcs = art->settings.motion == IB_MOTION_ARCS,
                     .problems = g_array_new(FALSE, FALSE, sizeof(IbProblem))};
  add_pairs(tween, matches);
  guint paired = tween->morphs->len;
  ib_morphs_add_unmatched(matches, tween->morphs);
  for (guint i = paired; tween->arcs && i < tween->morphs->len; i++) {
    IbMorph *morph = tween->morphs->pdata[i];
    gboolean turns = fabsf(morph->turn - tween->frame.angle) > IB_MISFIT_NOISE;
    if (!morph->still)
      ib_morph_set_blend(morph, tween->frame, turns ? IB_MORPH_TURNING : IB_MORPH_STRAIGHT);
  }
  float reach = MAX(ib_touching_distance(strokes[0]), ib_touching_distance(strokes[1]));
  tween->contacts = ib_contacts_find(tween->morphs, reach);
  g_autoptr(GPtrArray) halfway = sample_all(tween, 0.5f);
  tween->borders = ib_borders_find(tween->morphs, halfway);
  ib_borders_enforce(tween->borders, 0.5f, halfway);
  ib_problems_finish(tween->problems, tween->morphs, halfway, reach);
  tween->stacking = ib_stacking_find(tween->morphs);
  tween->arrivals = ib_arrivals_find(tween->morphs, tween->contacts);
  return tween;
}

void ib_tween_clear(IbTween *tween) {
  g_ptr_array_unref(tween->morphs);
  g_array_unref(tween->contacts);
  g_array_unref(tween->borders);
  g_array_unref(tween->problems);
  g_free(tween->stacking);
  g_free(tween->arrivals);
}

void ib_tween_free(IbTween *tween) {
  ib_tween_clear(tween);
  g_free(tween);
}

/* It is the drawn width that must blend linearly, so each key's pressure is weighted by its pen's
 * width. Returns NULL if neither stroke has pressure. */
static float *blend_pressure(const IbMorph *morph, const IbStroke *const strokes[2],
                             const IbMorphSample *sample, float t) {
  if (!strokes[0]->pressure && !strokes[1]->pressure)
    return NULL;
  float first = (1 - t) * strokes[0]->style.pen.width, second = t * strokes[1]->style.pen.width;
  float share = first + second > 0 ? second / (first + second) : t;
  float *pressure = g_new(float, sample->along->len);
  for (guint i = 0; i < sample->along->len; i++) {
    IbMorphPoint point = ib_morph_point(morph, g_array_index(sample->along, double, i));
    pressure[i] = ib_mix(ib_stroke_pressure(strokes[0], point.u[0]),
                         ib_stroke_pressure(strokes[1], point.u[1]), share);
  }
  return pressure;
}

/* A line that an outline flattens onto takes its fill, which has no area there. */
static IbStyle blend_style(const IbMorph *morph, const IbStroke *const strokes[2], float t) {
  IbStyle styles[2] = {strokes[0]->style, strokes[1]->style};
  for (int side = 0; side < 2; side++)
    if (morph->folded[side] && t != side)
      styles[side].fill = styles[!side].fill;
  return ib_style_mix(&styles[0], &styles[1], t);
}

static void trim(const IbMorph *morph, float t, IbMorphSample *sample) {
  if ((morph->folded[0] || morph->folded[1]) && t != 0 && t != 1)
    return;
  const double *first = morph->shown[0], *second = morph->shown[1];
  double from = first[0] + t * (second[0] - first[0]), to = first[1] + t * (second[1] - first[1]);
  if (from > 0 || to < 1)
    ib_morph_sample_trim(sample, from, to);
}

static void add_drawn(const IbTween *tween, guint index, float t, IbMorphSample *sample,
                      IbDrawing *drawing) {
  const IbMorph *morph = tween->morphs->pdata[index];
  const IbStroke *from = morph->partners.strokes[0], *to = morph->partners.strokes[1];
  g_assert(from || to);
  const IbStroke *const strokes[2] = {from ? from : to, to ? to : from};
  const IbStacking *stacking = &tween->stacking[index];
  float share = !from ? t : !to ? 1 - t : 1;
  if (share <= 0)
    return;

  int near = t >= 0.5f;
  IbDrawnStroke drawn = {.from = from,
                         .to = to,
                         .style = blend_style(morph, strokes, t),
                         .opacity = 1,
                         .still = morph->still,
                         .depth = stacking->depths[near],
                         .path = stacking->paths[near],
                         .shape = stacking->shape};
  trim(morph, t, sample);
  if (share < 1)
    ib_arrival_apply(tween->arrivals[index], share, sample, &drawn);

  guint n = sample->points->len;
  gboolean whole =
      g_array_index(sample->along, double, n - 1) - g_array_index(sample->along, double, 0) >= 1;
  gboolean closed =
      whole && (ib_morph_is_closed(morph) || ((t == 0 || t == 1) && morph->closed[near]));
  drawn.line = ib_line_new((IbPoint *)sample->points->data, n - closed, closed);
  drawn.pressure = blend_pressure(morph, strokes, sample, t);
  IbMorphPoint head = ib_morph_point(morph, g_array_index(sample->along, double, 0)),
               tail = ib_morph_point(morph, g_array_index(sample->along, double, n - 1));
  ib_tween_dashes(&drawn, (const double[2][2]){{head.u[0], tail.u[0]}, {head.u[1], tail.u[1]}}, t);
  g_array_append_val(drawing->strokes, drawn);
}

void ib_tween_draw(const IbTween *tween, float t, IbDrawing *drawing) {
  g_autoptr(GPtrArray) samples = sample_all(tween, t);
  ib_tween_draw_samples(tween, samples, t, drawing);
}

void ib_tween_draw_samples(const IbTween *tween, const GPtrArray *samples, float t,
                           IbDrawing *drawing) {
  for (guint i = 0; i < samples->len; i++)
    add_drawn(tween, i, ib_clamp01(t), samples->pdata[i], drawing);
}
