/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/posed-lattice.h"

/* A say of 2 to this power drowns the other key, except very near to that key. */
#define WEIGHT_EXPONENT 10

/* Factors on the sides of a cell between which it comes to be a smear across a tear. */
#define STRETCHED 1.6f
#define TORN 3.5f

/* Share of the gap that it takes the front of a growing line to pass a point. */
#define FRONT 0.15f

/* Pixels beyond the other key's cut edge over which this one takes over. */
#define CUT_FEATHER 2

/* A knot stays put as if it were pinned from this many times as far as it travels. */
#define ANCHOR_DISTANCE 3

/* In pixel art, the pixels within which a move is one by whole pixels, and by which all is shifted
 * so that a move by half of one is no tie. */
#define SNAP 0.3f
#define NUDGE 0.02f

/* Moves the knots as far as the guides near them are from where the flow would have them. Nearness
 * is measured in both keys, so that parts which only pass each other keep to their own guides. */
static void follow_guides(IbPosedLattice *posed, const IbSprite *sprite) {
  const GArray *pins = sprite->flow->pins;
  IbTrajectoryWeights now = ib_trajectory_weights(sprite->t);
  IbAffine inverse = ib_affine_invert(sprite->sources[0].place);
  g_autofree IbPoint *offsets = g_new(IbPoint, pins->len);
  for (guint k = 0; k < pins->len; k++) {
    const IbFlowPin *pin = &g_array_index(pins, IbFlowPin, k);
    offsets[k] = ib_sub(ib_affine_apply(inverse, sprite->guides[pin->guide]),
                        ib_trajectory_at(&pin->trajectory, now));
  }
  for (guint i = 0; i < posed->lattice->vertices->len; i++) {
    const IbTrajectory *trajectory = &ib_lattice_vertex(posed->lattice, i)->trajectory;
    IbPoint sum = ib_point(0, 0);
    float total =
        1 / glm_pow2(1 + 2 * glm_pow2(ANCHOR_DISTANCE * ib_norm(ib_trajectory_displacement(trajectory))));
    for (guint k = 0; k < pins->len; k++) {
      const IbPoint *pin = g_array_index(pins, IbFlowPin, k).trajectory.at;
      float weight = 1 / glm_pow2(1 + ib_distance2(pin[0], trajectory->at[0]) +
                                  ib_distance2(pin[IB_TRAJECTORY_SAMPLES - 1],
                                               trajectory->at[IB_TRAJECTORY_SAMPLES - 1]));
      sum = ib_step(sum, offsets[k], weight);
      total += weight;
    }
    posed->positions[i] = ib_step(posed->positions[i], sum, 1 / total);
  }
}

/* For each knot, the square of the longest side at it, as tracks count. */
static float *longest_sides(const IbLattice *lattice, const IbPoint *positions) {
  float *longest = g_new0(float, lattice->vertices->len);
  for (guint i = 0; i < lattice->cells->len; i++) {
    const guint *vertices = ib_lattice_cell(lattice, i)->vertices;
    for (int k = 0; k < 4; k++) {
      guint a = vertices[k], b = vertices[(k + 1) % 4];
      float length = ib_distance2(positions[a], positions[b]);
      longest[a] = MAX(longest[a], length);
      longest[b] = MAX(longest[b], length);
    }
  }
  return longest;
}

/* From -1, where the other key should show, to 1, where this one should. */
static float preference_of(const IbLatticeVertex *vertex, float elapsed, float stretch) {
  float stays = glm_clamp((vertex->lifetime * (1 - 2 * FRONT) + FRONT - elapsed) / FRONT, -1, 1),
        preference = ib_mix(vertex->unmatched * stays, -1, ib_ramp(STRETCHED, TORN, stretch));
  return ib_mix(preference, 1, ib_clamp01(-vertex->cut_depth / CUT_FEATHER));
}

/* Whole pixels, if it is near that. */
static IbPoint snapped(IbPoint move) {
  IbPoint whole = ib_point(roundf(move.x), roundf(move.y));
  return ib_lerp(whole, move, ib_ramp(SNAP, 0.5f, ib_distance(whole, move)));
}

/* Rids a place of the small errors that would let a part take a step one pixel at a time. */
static IbPoint snap_to_pixels(const IbTrajectory *trajectory, int side, float t, IbPoint position) {
  IbPoint displacement = ib_trajectory_displacement(trajectory),
          deviation = ib_sub(position, ib_step(trajectory->at[0], displacement, t)),
          start =
              ib_add(trajectory->at[(gsize)side * (IB_TRAJECTORY_SAMPLES - 1)], ib_point(NUDGE, NUDGE));
  return ib_add(ib_step(start, snapped(displacement), t - side), snapped(deviation));
}

IbPosedLattice *ib_posed_lattice_new(const IbSprite *sprite, int side, gboolean pixel_art) {
  const IbLattice *lattice = sprite->flow->lattices[side];
  guint n = lattice->vertices->len;
  IbPosedLattice *posed = g_new(IbPosedLattice, 1);
  *posed = (IbPosedLattice){lattice, g_new0(IbPoint, n), g_new(float, n)};
  IbTrajectoryWeights now = ib_trajectory_weights(sprite->t);
  for (guint i = 0; i < n; i++)
    posed->positions[i] = ib_trajectory_at(&ib_lattice_vertex(lattice, i)->trajectory, now);
  if (sprite->guides && sprite->flow->pins->len > 0)
    follow_guides(posed, sprite);

  g_autofree float *longest = longest_sides(lattice, posed->positions);
  float at_rest = lattice->cell_size / (side ? ib_affine_zoom(sprite->flow->global_motion) : 1),
        elapsed = fabsf(ib_clamp01(sprite->t) - side);
  for (guint i = 0; i < n; i++) {
    posed->weights[i] = exp2f(
        WEIGHT_EXPONENT * preference_of(ib_lattice_vertex(lattice, i), elapsed, sqrtf(longest[i]) / at_rest));
    if (pixel_art)
      posed->positions[i] =
          snap_to_pixels(&ib_lattice_vertex(lattice, i)->trajectory, side, sprite->t, posed->positions[i]);
    posed->positions[i] = ib_affine_apply(sprite->sources[0].place, posed->positions[i]);
  }
  return posed;
}

void ib_posed_lattice_free(IbPosedLattice *posed) {
  if (!posed)
    return;
  g_free(posed->positions);
  g_free(posed->weights);
  g_free(posed);
}
