/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/posed-lattice.h"

/* A say of 2 to this power drowns the other key, except very near to that key. */
#define DECISIVE 10

/* Factors on the sides of a cell between which it comes to be a smear across a tear. */
#define STRETCHED 1.6f
#define TORN 3.5f

/* Share of the gap that it takes the front of a growing line to pass a point. */
#define FRONT 0.15f

/* Pixels beyond the other key's cut edge over which this one takes over. */
#define CUT_FEATHER 2

/* A knot stays put as if it were pinned from this many times as far as it travels. */
#define STAYING 3

/* In pixel art, the pixels within which a move is one by whole pixels, and by which all is shifted
 * so that a move by half of one is no tie. */
#define SNAP 0.3f
#define NUDGE 0.02f

/* Moves the knots as far as the guides near them are from where the flow would have them. Nearness
 * is measured in both keys, so that parts which only pass each other keep to their own guides. */
static void follow_guides(IbPosedLattice *pose, const IbSprite *sprite) {
  const GArray *pins = sprite->flow->pins;
  IbTrajectoryWeights now = ib_trajectory_weights(sprite->t);
  IbAffine back = ib_affine_invert(sprite->sources[0].place);
  g_autofree IbPoint *offsets = g_new(IbPoint, pins->len);
  for (guint k = 0; k < pins->len; k++) {
    const IbFlowPin *pin = &g_array_index(pins, IbFlowPin, k);
    offsets[k] = ib_sub(ib_affine_apply(back, sprite->guides[pin->guide]),
                        ib_trajectory_at(&pin->trajectory, now));
  }
  for (guint i = 0; i < pose->lattice->vertices->len; i++) {
    const IbTrajectory *track = &ib_lattice_vertex(pose->lattice, i)->trajectory;
    IbPoint sum = ib_point(0, 0);
    float total =
        1 / glm_pow2(1 + 2 * glm_pow2(STAYING * ib_norm(ib_trajectory_displacement(track))));
    for (guint k = 0; k < pins->len; k++) {
      const IbPoint *pin = g_array_index(pins, IbFlowPin, k).trajectory.at;
      float weight = 1 / glm_pow2(1 + ib_distance2(pin[0], track->at[0]) +
                                  ib_distance2(pin[IB_TRAJECTORY_SAMPLES - 1],
                                               track->at[IB_TRAJECTORY_SAMPLES - 1]));
      sum = ib_step(sum, offsets[k], weight);
      total += weight;
    }
    pose->places[i] = ib_step(pose->places[i], sum, 1 / total);
  }
}

/* For each knot, the square of the longest side at it, as tracks count. */
static float *longest_sides(const IbLattice *lattice, const IbPoint *places) {
  float *longest = g_new0(float, lattice->vertices->len);
  for (guint i = 0; i < lattice->cells->len; i++) {
    const guint *knots = ib_lattice_cell(lattice, i)->vertices;
    for (int k = 0; k < 4; k++) {
      guint a = knots[k], b = knots[(k + 1) % 4];
      float length = ib_distance2(places[a], places[b]);
      longest[a] = MAX(longest[a], length);
      longest[b] = MAX(longest[b], length);
    }
  }
  return longest;
}

/* From -1, where the other key should show, to 1, where this one should. */
static float claim_of(const IbLatticeVertex *knot, float away, float stretch) {
  float stays = glm_clamp((knot->lifetime * (1 - 2 * FRONT) + FRONT - away) / FRONT, -1, 1),
        claim = ib_mix(knot->unmatched * stays, -1, ib_ramp(STRETCHED, TORN, stretch));
  return ib_mix(claim, 1, ib_clamp01(-knot->cut_depth / CUT_FEATHER));
}

/* Whole pixels, if it is near that. */
static IbPoint snapped(IbPoint move) {
  IbPoint whole = ib_point(roundf(move.x), roundf(move.y));
  return ib_lerp(whole, move, ib_ramp(SNAP, 0.5f, ib_distance(whole, move)));
}

/* Rids a place of the small errors that would let a part take a step one pixel at a time. */
static IbPoint in_step(const IbTrajectory *track, int side, float t, IbPoint place) {
  IbPoint travel = ib_trajectory_displacement(track),
          bow = ib_sub(place, ib_step(track->at[0], travel, t)),
          start =
              ib_add(track->at[(gsize)side * (IB_TRAJECTORY_SAMPLES - 1)], ib_point(NUDGE, NUDGE));
  return ib_add(ib_step(start, snapped(travel), t - side), snapped(bow));
}

IbPosedLattice *ib_posed_lattice_new(const IbSprite *sprite, int side, gboolean pixel_art) {
  const IbLattice *lattice = sprite->flow->lattices[side];
  guint n = lattice->vertices->len;
  IbPosedLattice *pose = g_new(IbPosedLattice, 1);
  *pose = (IbPosedLattice){lattice, g_new0(IbPoint, n), g_new(float, n)};
  IbTrajectoryWeights now = ib_trajectory_weights(sprite->t);
  for (guint i = 0; i < n; i++)
    pose->places[i] = ib_trajectory_at(&ib_lattice_vertex(lattice, i)->trajectory, now);
  if (sprite->guides && sprite->flow->pins->len > 0)
    follow_guides(pose, sprite);

  g_autofree float *longest = longest_sides(lattice, pose->places);
  float at_rest = lattice->cell_size / (side ? ib_affine_zoom(sprite->flow->global_motion) : 1),
        away = fabsf(ib_clamp01(sprite->t) - side);
  for (guint i = 0; i < n; i++) {
    pose->says[i] = exp2f(
        DECISIVE * claim_of(ib_lattice_vertex(lattice, i), away, sqrtf(longest[i]) / at_rest));
    if (pixel_art)
      pose->places[i] =
          in_step(&ib_lattice_vertex(lattice, i)->trajectory, side, sprite->t, pose->places[i]);
    pose->places[i] = ib_affine_apply(sprite->sources[0].place, pose->places[i]);
  }
  return pose;
}

void ib_posed_lattice_free(IbPosedLattice *pose) {
  if (!pose)
    return;
  g_free(pose->places);
  g_free(pose->says);
  g_free(pose);
}
