/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/reflection.h"

/* The circular harmonics that are compared, and the rotations at which they are. */
#define HARMONICS 6
#define TURNS 720

/* A flip costs up to so many times as much again if it takes strokes from the partners that they
 * have without it. A face that looks left and then right is its own mirror image, but its eyes must
 * not change places. */
#define EXCHANGE_COST 4

/* That cost, and the cost of a tilt, fall away between these shares of the drawing that would cross
 * its middle even without the flip, as limbs do that swing through the body. */
#define FEW_CROSS 0.15f
#define MANY_CROSS 0.3f

/* Turning the drawing by an angle turns harmonic `k` by `k + 1` times that angle. `sign` is -1 to
 * flip it from left to right first, and otherwise 1. */
static void find_harmonics(const IbStrokeSet *set, float sign, IbPoint harmonics[HARMONICS]) {
  for (guint i = 0; i < set->n; i++) {
    const IbStrokeDescriptor *descriptor = set->descriptors[i];
    for (int s = 0; s < IB_SAMPLES; s++) {
      IbPoint offset = ib_sub(ib_add(descriptor->centre, descriptor->samples[s]), set->centre);
      IbPoint direction = ib_unit(ib_point(sign * offset.x, offset.y)),
              term = ib_point((descriptor->length + 1) * ib_dot(offset, offset), 0);
      for (int k = 0; k < HARMONICS; k++) {
        term = ib_mul(term, direction);
        harmonics[k] = ib_add(harmonics[k], term);
      }
    }
  }
}

IbAffine ib_guess_reflection(const IbStrokeSet *from, const IbStrokeSet *to) {
  IbPoint flipped[HARMONICS] = {0}, wanted[HARMONICS] = {0}, best = ib_point(1, 0);
  find_harmonics(from, -1, flipped);
  find_harmonics(to, 1, wanted);
  float most = 0;
  for (int i = 0; i < TURNS; i++) {
    IbPoint turn = ib_polar(1, 2 * IB_PI * i / TURNS), power = turn;
    float agreement = 0;
    for (int k = 0; k < HARMONICS; k++, power = ib_mul(power, turn))
      agreement += ib_dot(ib_mul(flipped[k], power), wanted[k]);
    best = agreement > most ? turn : best;
    most = MAX(most, agreement);
  }
  best = ib_scale(best, to->radius / from->radius);
  return ib_affine_through((IbAffine){.x = ib_scale(best, -1), .y = ib_perpendicular(best)},
                           from->centre, to->centre);
}

/* The share of the strokes that have a partner in `before`, and another in `after`. */
static float share_exchanged(const IbMatch *before, const IbMatch *after, guint n) {
  guint exchanged = 0;
  for (guint i = 0; i < n; i++)
    exchanged += before[i].partner >= 0 && before[i].partner != after[i].partner;
  return (float)exchanged / n;
}

/* The mean of the joints by which the set hangs on other strokes, as limbs do on a torso that is
 * still. Without any, it is the set's centre. */
static IbPoint find_middle(const IbStrokeSet *set) {
  IbPoint middle = set->centre;
  guint joints = 0;
  for (guint i = 0; i < 2 * set->n; i++) {
    const IbStrokeDescriptor *descriptor = set->descriptors[i / 2];
    const IbTouches *touches = &descriptor->touches[i % 2];
    for (guint k = 0; k < touches->n; k++)
      if (ib_stroke_set_find(set, touches->descriptors[k]) < 0)
        middle = ib_lerp(middle, descriptor->ends[i % 2], 1.0f / ++joints);
  }
  return middle;
}

/* How much of the drawing the pairs take across the axis of a flip, from 0 to 1. Strokes count by
 * their distances from that axis. Only jointed ones count as crossing, since a loose one, such as a
 * brow, can slide over. Nor does one cross that turns round with its neighbours. */
static float share_crossing(const IbCosts *costs, const IbMatch *matches, IbAffine flip) {
  IbPoint across = flip.x.x < 0 ? ib_point(1, 0) : ib_point(0, 1),
          across_after = ib_unit(ib_scale(ib_affine_vector(flip, across), -1));
  IbPoint middles[] = {find_middle(costs->from), find_middle(costs->to)};
  float crossing = 0, all = 1;
  for (guint i = 0; i < costs->from->n; i++) {
    if (matches[i].partner < 0)
      continue;
    const IbStrokeDescriptor *a = costs->from->descriptors[i],
                             *b = costs->to->descriptors[matches[i].partner];
    float before = ib_dot(ib_sub(a->centre, middles[0]), across),
          after = ib_dot(ib_sub(b->centre, middles[1]), across_after);
    gboolean is_jointed = a->touches[0].n + a->touches[1].n > 0,
             has_turned_round = ib_dot(ib_mul(matches[i].warp.turn, across), across_after) < 0;
    crossing += is_jointed && !has_turned_round ? MAX(-before * after, 0) : 0;
    all += fabsf(before * after);
  }
  return crossing / all;
}

float ib_flip_factor(const IbCosts *costs, const IbMatch *best, const IbMatch *flipped,
                     IbAffine flip) {
  IbSimilarity tilt = {.turn = ib_unit(ib_point(fabsf(flip.x.x), flip.x.y))};
  float factor = ib_motion_cost(0, tilt) / ib_motion_cost(0, ib_similarity_identity()) *
                 (1 + (EXCHANGE_COST - 1) * share_exchanged(best, flipped, costs->from->n));
  return ib_mix(factor, IB_LEAST_FLIP_FACTOR,
                ib_ramp(FEW_CROSS, MANY_CROSS, share_crossing(costs, best, flip)));
}
