/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/redrawing.h"

#include "core/strokes/morph/tween-cache.h"

struct IbRedrawing {
  GPtrArray *strokes[2]; /* IbStroke: proxies for the keys' strokes, in the common pose */
  IbTween *tween;
};

static GPtrArray *make_proxies(const IbKeyArt *key, const GPtrArray *lines) {
  GPtrArray *strokes = g_ptr_array_new_with_free_func((GDestroyNotify)ib_stroke_free);
  for (guint i = 0; i < lines->len; i++) {
    IbStroke *stroke = g_memdup2(key->strokes->pdata[i], sizeof(IbStroke));
    stroke->line = ib_line_copy(lines->pdata[i]);
    stroke->measure = ib_measure_new(stroke->line);
    stroke->pressure = stroke->pressure ? g_array_ref(stroke->pressure) : NULL;
    g_ptr_array_add(strokes, stroke);
  }
  for (guint i = 0; i < strokes->len; i++) {
    IbStroke *stroke = strokes->pdata[i];
    stroke->shape = strokes->pdata[stroke->shape->rank];
    stroke->outline = stroke->outline ? strokes->pdata[stroke->outline->rank] : NULL;
  }
  return strokes;
}

static const IbStroke *find_proxy(const IbKeyArt *key, const GPtrArray *proxies,
                                  const IbStroke *stroke) {
  guint index;
  return g_ptr_array_find(key->strokes, stroke, &index) ? proxies->pdata[index] : stroke;
}

IbRedrawing *ib_redrawing_new(const IbTrackArt *art, const IbKeyArt *const keys[2],
                              GPtrArray *const lines[2]) {
  IbRedrawing *redrawing = g_new(IbRedrawing, 1);
  for (int side = 0; side < 2; side++)
    redrawing->strokes[side] = make_proxies(keys[side], lines[side]);

  g_autoptr(GArray) forced = g_array_copy(art->forced_pairs);
  for (guint i = 0; i < forced->len; i++) {
    IbForcedPair *pair = &g_array_index(forced, IbForcedPair, i);
    pair->from = find_proxy(keys[0], redrawing->strokes[0], pair->from);
    pair->to = find_proxy(keys[1], redrawing->strokes[1], pair->to);
  }
  /* The bones already move the strokes along arcs, so the morph itself is linear. */
  IbTrackArt posed = *art;
  posed.forced_pairs = forced;
  posed.settings.motion = IB_MOTION_STRAIGHT;
  redrawing->tween = ib_tween_new_cached(&posed, redrawing->strokes);
  return redrawing;
}

void ib_redrawing_free(IbRedrawing *redrawing) {
  ib_tween_free(redrawing->tween);
  g_ptr_array_unref(redrawing->strokes[0]);
  g_ptr_array_unref(redrawing->strokes[1]);
  g_free(redrawing);
}

/* The point at arc length `u` of a proxy stroke, mapped to `line`, which is the same polyline in
 * another pose. */
static IbPoint posed_point(const IbStroke *stroke, double u, const IbLine *line) {
  const double *places = stroke->measure->places;
  if (stroke->measure->length == 0)
    return line->points[0];
  if (line->closed)
    u -= floor(u);
  guint i = ib_bracket(places, ib_line_edges(line) + 1, u);
  return ib_lerp(line->points[i], ib_line_point(line, i + 1),
                 places[i + 1] > places[i] ? (u - places[i]) / (places[i + 1] - places[i]) : 0);
}

void ib_redrawing_draw(const IbRedrawing *redrawing, GPtrArray *const lines[2], float t,
                       IbDrawing *drawing) {
  const GPtrArray *morphs = redrawing->tween->morphs;
  g_autoptr(GPtrArray) samples =
      g_ptr_array_new_with_free_func((GDestroyNotify)ib_morph_sample_free);
  for (guint m = 0; m < morphs->len; m++) {
    const IbMorph *morph = morphs->pdata[m];
    IbMorphSample *sample = ib_morph_sample_new(morph, 0);
    for (guint i = 0; i < morph->n; i++) {
      IbPoint ends[2];
      for (int end = 0; end < 2; end++) {
        int side = morph->partners.strokes[end] ? end : !end;
        const IbStroke *stroke = morph->partners.strokes[side];
        ends[end] = posed_point(stroke, morph->points[i].u[side], lines[side]->pdata[stroke->rank]);
      }
      g_array_index(sample->points, IbPoint, i) = ib_lerp(ends[0], ends[1], t);
    }
    g_ptr_array_add(samples, sample);
  }
  ib_tween_draw_samples(redrawing->tween, samples, t, drawing);
}
