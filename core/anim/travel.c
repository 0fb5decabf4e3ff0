/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/anim/travel.h"

#include "core/tween/route.h"

/* What moves by this share of its radius has gone somewhere, and has not just changed its face. */
#define GONE 0.5f

/* Radians. A drawing that swings as far takes its extra turns about the same pivot. */
#define REAL_SWING 0.25f

struct IbTravel {
  int turns;
  IbSwing frame;
  gboolean leaves_scenery; /* strokes that are the same in both keys take no part */
  IbRoute *route;
};

static gboolean goes_somewhere(const IbTween *tween) {
  IbFit all = {0};
  for (guint i = 0; i < tween->morphs->len; i++) {
    const IbMorph *morph = tween->morphs->pdata[i];
    IbFit fit = ib_morph_fit(morph);
    if (ib_morph_is_paired(morph) && !morph->still)
      ib_fit_merge(&all, &fit, fit.weight);
  }
  return ib_distance(ib_fit_centre(&all, 0), ib_fit_centre(&all, 1)) > GONE * ib_fit_radius(&all) ||
         fabsf(tween->frame.angle) > GONE;
}

static gboolean takes_part(const IbTravel *travel, const IbMark *mark) {
  return !travel->leaves_scenery || !mark->still;
}

static IbPoint find_centre(const IbTravel *travel, const IbDrawing *drawing, guint n) {
  IbPoint centre = ib_point(0, 0);
  double mass = 0;
  for (guint i = 0; i < n; i++) {
    const IbMark *mark = ib_drawing_mark(drawing, i);
    double weight =
        takes_part(travel, mark) ? mark->opacity * (ib_line_length(mark->line) + 1e-3) : 0;
    mass += weight;
    if (weight > 0)
      centre = ib_lerp(centre, ib_line_centroid(mark->line), weight / mass);
  }
  return centre;
}

static IbPoint centre_at_key(const IbTravel *travel, const IbTween *tween, int side) {
  g_autoptr(IbDrawing) drawing = ib_drawing_new();
  ib_tween_draw(tween, side, drawing);
  if (drawing->marks->len == 0)
    ib_tween_draw(tween, !side, drawing);
  return find_centre(travel, drawing, drawing->marks->len);
}

IbTravel *ib_travel_new(const IbKey *key, const IbTween *tween) {
  if (key->gap.turns == 0 && !key->route)
    return NULL;
  IbTravel *travel = g_new(IbTravel, 1);
  *travel = (IbTravel){
      .turns = key->gap.turns, .frame = tween->frame, .leaves_scenery = goes_somewhere(tween)};
  if (key->route)
    travel->route =
        ib_route_new(key->route, centre_at_key(travel, tween, 0), centre_at_key(travel, tween, 1));
  return travel;
}

void ib_travel_free(IbTravel *travel) {
  g_clear_pointer(&travel->route, ib_route_free);
  g_free(travel);
}

void ib_travel_apply(const IbTravel *travel, float t, guint leading, IbDrawing *drawing) {
  if (t == 0 || t == 1)
    return;
  gboolean pivots =
      !travel->route && travel->frame.pivots && fabsf(travel->frame.angle) > REAL_SWING;
  IbPoint centre = pivots ? travel->frame.pivot : find_centre(travel, drawing, leading);
  IbPoint turn = ib_polar(1, 2 * G_PI * remainder((double)travel->turns * t, 1));
  IbSimilarity motion =
      ib_similarity_through(turn, centre, travel->route ? ib_route_at(travel->route, t) : centre);

  for (guint i = 0; i < drawing->marks->len; i++) {
    IbMark *mark = ib_drawing_mark(drawing, i);
    for (guint p = 0; takes_part(travel, mark) && p < mark->line->n; p++)
      mark->line->points[p] = ib_similarity_apply(motion, mark->line->points[p]);
  }
}
