/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/stroke-detour.h"

#include "core/motion/detour.h"

/* A drawing that moves by this share of its radius, or turns by this many radians, has moved as a
 * whole. Less is only a change of shape, such as a new expression. */
#define LEAST_MOVE 0.5f

/* The length in pixels that a dot counts as, so that a drawing of dots has a centre. */
#define DOT_LENGTH 1e-3

struct IbStrokeDetour {
  IbDetour detour;
  IbSimilarityTween frame;
  gboolean skips_still_strokes; /* those that are the same in both keys stay where they are */
};

static IbFit fit_moving_strokes(const IbTween *tween) {
  IbFit all = {0};
  for (guint i = 0; i < tween->morphs->len; i++) {
    const IbMorph *morph = tween->morphs->pdata[i];
    IbFit fit = ib_morph_fit(morph);
    if (ib_morph_is_paired(morph) && !morph->still)
      ib_fit_merge(&all, &fit, fit.weight);
  }
  return all;
}

/* Takes the drawing's overall motion from the tween with the greatest length of moving strokes. */
static void find_dominant_motion(IbStrokeDetour *self, const GPtrArray *tweens) {
  IbFit most = {0};
  for (guint i = 0; i < tweens->len; i++) {
    const IbTween *tween = tweens->pdata[i];
    IbFit fit = fit_moving_strokes(tween);
    if (fit.weight > most.weight) {
      most = fit;
      self->frame = tween->frame;
    }
  }
  float distance = ib_distance(ib_fit_centre(&most, 0), ib_fit_centre(&most, 1));
  self->skips_still_strokes =
      distance > LEAST_MOVE * ib_fit_radius(&most) || fabsf(self->frame.angle) > LEAST_MOVE;
}

static gboolean takes_part(const IbStrokeDetour *self, const IbDrawnStroke *drawn) {
  return !self->skips_still_strokes || !drawn->still;
}

static IbPoint find_centre(const IbStrokeDetour *self, const IbDrawing *drawing) {
  IbPoint centre = ib_point(0, 0);
  double mass = 0;
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    double weight =
        takes_part(self, drawn) ? drawn->opacity * (ib_line_length(drawn->line) + DOT_LENGTH) : 0;
    mass += weight;
    if (weight > 0)
      centre = ib_lerp(centre, ib_line_centroid(drawn->line), weight / mass);
  }
  return centre;
}

IbStrokeDetour *ib_stroke_detour_new(const IbKeyArt *key, const GPtrArray *tweens,
                                     const IbDrawing *start, const IbDrawing *end) {
  IbStrokeDetour *self = g_new(IbStrokeDetour, 1);
  *self = (IbStrokeDetour){.frame = ib_similarity_tween_none()};
  find_dominant_motion(self, tweens);
  self->detour =
      ib_detour_new(key, find_centre(self, start->strokes->len ? start : end),
                    find_centre(self, end->strokes->len ? end : start), self->frame.angle);
  return self;
}

void ib_stroke_detour_free(IbStrokeDetour *self) {
  ib_detour_clear(&self->detour);
  g_free(self);
}

void ib_stroke_detour_apply(const IbStrokeDetour *self, float t, IbDrawing *drawing) {
  if (t == 0 || t == 1)
    return;
  IbPoint pivot = ib_detour_pivot(&self->detour, &self->frame, find_centre(self, drawing));
  IbSimilarity motion =
      ib_detour_turn(&self->detour, t, pivot, ib_detour_position(&self->detour, t, pivot));

  for (guint i = 0; i < drawing->strokes->len; i++) {
    IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    for (guint p = 0; takes_part(self, drawn) && p < drawn->line->n; p++)
      drawn->line->points[p] = ib_similarity_apply(motion, drawn->line->points[p]);
  }
}
