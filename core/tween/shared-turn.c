/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/tween/shared-turn.h"

#include "core/tween/likeness.h"

/* Parts turn as one when a turn of at least this many radians explains them, to within this share
 * of the drawing's radius. */
#define LEAST_SHARED_TURN 0.3f
#define SHARED_FIT 0.15f

/* Any two centres fit some turn. */
#define LEAST_PAIRS 3

static float cost_of_pair(const IbStroke *const strokes[2], IbSimilarity motion) {
  IbSketch a, b;
  ib_sketch_init(&a, strokes[0], strokes[0]->measure);
  ib_sketch_init(&b, strokes[1], strokes[1]->measure);
  float cost = ib_likeness(&a, motion, &b, G_MAXFLOAT).cost;
  ib_sketch_clear(&a);
  ib_sketch_clear(&b);
  return cost;
}

float ib_shared_turn(const GArray *partners) {
  IbFit centres = {0};
  for (guint i = 0; i < partners->len; i++) {
    const IbStroke *const *strokes = g_array_index(partners, IbPartners, i).strokes;
    if (strokes[0] && strokes[1])
      ib_fit_add(&centres, ib_line_centroid(strokes[0]->line), ib_line_centroid(strokes[1]->line),
                 1);
  }
  IbSimilarity whole = ib_fit_solve(&centres, ib_point(1, 0), 0);
  float allowed = SHARED_FIT * ib_fit_radius(&centres) * ib_norm(whole.turn), cost = 0;
  if (centres.weight < LEAST_PAIRS || fabsf(ib_angle(whole.turn)) < LEAST_SHARED_TURN ||
      ib_fit_error(&centres, whole) > allowed)
    return 0;

  for (guint i = 0; i < partners->len; i++) {
    const IbStroke *const *strokes = g_array_index(partners, IbPartners, i).strokes;
    if (strokes[0] && strokes[1])
      cost += cost_of_pair(strokes, whole) / centres.weight;
  }
  return cost < 2 * allowed ? ib_angle(whole.turn) : 0;
}
