/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/posed-lattice.h"

/* Weights range from 2 to the minus this power to 2 to this power. The largest hides the other key,
 * except at times very near to that key. */
#define WEIGHT_EXPONENT 10

/* The stretch of a cell's side at which its weight starts to fall, and at which it is least, since
 * the cell then only smears paint across a tear. */
#define STRETCHED 1.6f
#define TORN 3.5f

/* The share of the gap that the tip of a growing line takes to pass a point. */
#define FRONT 0.15f

/* Pixels beyond the other key's cropped edge over which this key takes over. */
#define CUT_FEATHER 2

/* A vertex resists the guides as if a guide with no offset lay this many times as far from it as it
 * travels. */
#define ANCHOR_DISTANCE 3

/* In pixel art, a move is rounded up once it is this near to the next whole pixel, so a part whose
 * keys are one pixel apart stays whole. Everything is shifted by NUDGE pixels, to break the tie in
 * a global motion of half a pixel. */
#define ROUND_UP 0.25f
#define NUDGE 0.02f

/* Corrects the vertices by the offsets of the guides from their own trajectories, using inverse
 * distance weighting. Distance is measured in both keys, so that parts which only pass each other
 * follow their own guides. */
static void follow_guides(IbPosedLattice *posed, const IbSprite *sprite) {
  const GArray *pins = sprite->flow->pins;
  IbTrajectoryWeights now = ib_trajectory_weights(sprite->t);
  IbAffine inverse = ib_affine_invert(sprite->sources[0].transform);
  g_autofree IbPoint *offsets = g_new(IbPoint, pins->len);
  for (guint k = 0; k < pins->len; k++) {
    const IbFlowPin *pin = &g_array_index(pins, IbFlowPin, k);
    offsets[k] = ib_sub(ib_affine_apply(inverse, sprite->guides[pin->guide]),
                        ib_trajectory_at(&pin->trajectory, now));
  }
  for (guint i = 0; i < posed->lattice->vertices->len; i++) {
    const IbTrajectory *trajectory = &ib_lattice_vertex(posed->lattice, i)->trajectory;
    IbPoint sum = ib_point(0, 0);
    float total = 1 / glm_pow2(1 + 2 * glm_pow2(ANCHOR_DISTANCE *
                                                ib_norm(ib_trajectory_displacement(trajectory))));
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

/* For each vertex, the squared length of the longest cell side at it, in the first key's pixels. */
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

/* Ranges from -1, where the other key should show, to 1, where this one should. `elapsed` is the
 * share of the gap between now and this key. */
static float preference_of(const IbLatticeVertex *vertex, float elapsed, float stretch) {
  float stays = glm_clamp((vertex->lifetime * (1 - 2 * FRONT) + FRONT - elapsed) / FRONT, -1, 1),
        preference = ib_mix(vertex->unmatched * stays, -1, ib_ramp(STRETCHED, TORN, stretch));
  return ib_mix(preference, 1, ib_clamp01(-vertex->cut_depth / CUT_FEATHER));
}

/* Pixel art shows one key at a time, since two warps never round alike. */
static float pixel_preference_of(const IbSprite *sprite, const IbLatticeVertex *vertex, int side) {
  return (sprite->t >= sprite->flow->cut_time) == side || vertex->cut_depth < -CUT_FEATHER ? 1 : -1;
}

static float whole_pixels(float move) {
  return copysignf(floorf(fabsf(move) + ROUND_UP), move);
}

/* Moves a vertex by whole pixels from its own key, so that parts keep their pixels as they step. */
static IbPoint snap_to_pixels(const IbTrajectory *trajectory, int side, IbPoint position) {
  IbPoint start = trajectory->at[(gsize)side * (IB_TRAJECTORY_SAMPLES - 1)],
          move = ib_sub(position, start);
  return ib_add(start, ib_point(whole_pixels(move.x) + NUDGE, whole_pixels(move.y) + NUDGE));
}

IbPosedLattice *ib_posed_lattice_new(const IbSprite *sprite, int side, gboolean pixel_art) {
  const IbFlow *flow = sprite->flow;
  const IbLattice *lattice = flow->lattices[side];
  guint n = lattice->vertices->len;
  IbPosedLattice *posed = g_new(IbPosedLattice, 1);
  *posed = (IbPosedLattice){lattice, g_new0(IbPoint, n), g_new(float, n),
                            g_new(IbPoint, lattice->cells->len),
                            ib_affine_area(sprite->sources[0].transform) < 0};
  IbTrajectoryWeights now = ib_trajectory_weights(sprite->t);
  for (guint i = 0; i < n; i++)
    posed->positions[i] = ib_trajectory_at(&ib_lattice_vertex(lattice, i)->trajectory, now);
  if (sprite->guides && sprite->flow->pins->len > 0)
    follow_guides(posed, sprite);

  g_autofree float *longest = longest_sides(lattice, posed->positions);
  float at_rest = lattice->cell_size / (side ? ib_affine_zoom(sprite->flow->global_motion) : 1),
        elapsed = fabsf(ib_clamp01(sprite->t) - side);
  for (guint i = 0; i < n; i++) {
    const IbLatticeVertex *vertex = ib_lattice_vertex(lattice, i);
    float preference = pixel_art ? pixel_preference_of(sprite, vertex, side)
                       : vertex->is_even
                           ? 0
                           : preference_of(vertex, elapsed, sqrtf(longest[i]) / at_rest);
    posed->weights[i] = exp2f(WEIGHT_EXPONENT * preference);
    if (pixel_art)
      posed->positions[i] = snap_to_pixels(&vertex->trajectory, side, posed->positions[i]);
    posed->positions[i] = ib_affine_apply(sprite->sources[0].transform, posed->positions[i]);
  }
  for (guint i = 0; i < lattice->cells->len; i++)
    posed->rows[i] = ib_cell_rows(ib_lattice_cell(lattice, i), posed->positions);
  return posed;
}

void ib_posed_lattice_free(IbPosedLattice *posed) {
  if (!posed)
    return;
  g_free(posed->positions);
  g_free(posed->weights);
  g_free(posed->rows);
  g_free(posed);
}
