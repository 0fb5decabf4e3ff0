/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/posed-lattice.h"

/* Weights range from 2 to the minus this power to 2 to this power. The largest hides the other key,
 * except at times very near to that key. */
#define WEIGHT_EXPONENT 10

/* The stretch of a cell's side at which it starts to fade, and at which it is gone, since it then
 * only smears paint across a tear. A narrower crack is better filled. */
#define STRETCHED 4
#define TORN 6

/* The share of the gap that the tip of a growing line takes to pass a point. */
#define FRONT 0.15f

/* Pixels beyond the other key's cropped edge over which this key takes over. */
#define CUT_FEATHER 2

/* A vertex resists the guides as if a guide with no offset lay this many times as far from it as it
 * travels. */
#define ANCHOR_DISTANCE 3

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

/* Ranges from -1, where the other key should show, to 1, where this one should. */
static float preference_of(const IbSprite *sprite, const IbLatticeVertex *vertex, int side) {
  gboolean is_its_turn = (sprite->t >= sprite->flow->cut_time) == side;
  if (vertex->mixing == IB_MIXING_EVEN)
    return 0;
  float elapsed = fabsf(ib_clamp01(sprite->t) - side),
        stays = glm_clamp((vertex->lifetime * (1 - 2 * FRONT) + FRONT - elapsed) / FRONT, -1, 1),
        preference = vertex->mixing == IB_MIXING_GROW ? vertex->unmatched * stays
                     : is_its_turn                    ? 1
                                                      : -1;
  return ib_mix(preference, 1, ib_clamp01(-vertex->cut_depth / CUT_FEATHER));
}

IbPosedLattice *ib_posed_lattice_new(const IbSprite *sprite, int side) {
  const IbFlow *flow = sprite->flow;
  const IbLattice *lattice = flow->lattices[side];
  guint n = lattice->vertices->len;
  IbPosedLattice *posed = g_new(IbPosedLattice, 1);
  *posed = (IbPosedLattice){lattice,
                            g_new0(IbPoint, n),
                            g_new(float, n),
                            g_new0(float, lattice->cells->len),
                            g_new(IbPoint, lattice->cells->len),
                            ib_affine_area(sprite->sources[0].transform) < 0};
  IbTrajectoryWeights now = ib_trajectory_weights(sprite->t);
  for (guint i = 0; i < n; i++)
    posed->positions[i] = ib_trajectory_at(&ib_lattice_vertex(lattice, i)->trajectory, now);
  if (sprite->guides && sprite->flow->pins->len > 0)
    follow_guides(posed, sprite);

  float at_rest = lattice->cell_size / (side ? ib_affine_zoom(sprite->flow->global_motion) : 1);
  for (guint i = 0; !flow->fills_canvas && i < lattice->cells->len; i++)
    posed->tears[i] =
        ib_ramp(STRETCHED, TORN,
                ib_cell_longest_side(ib_lattice_cell(lattice, i), posed->positions) / at_rest);
  for (guint i = 0; i < n; i++) {
    const IbLatticeVertex *vertex = ib_lattice_vertex(lattice, i);
    posed->weights[i] = exp2f(WEIGHT_EXPONENT * preference_of(sprite, vertex, side));
    posed->positions[i] = ib_affine_apply(sprite->sources[0].transform, posed->positions[i]);
  }
  for (guint i = 0; i < lattice->cells->len; i++)
    posed->rows[i] = ib_cell_rows(ib_lattice_cell(lattice, i), posed->positions);
  return posed;
}

float ib_posed_lattice_even_weight(const IbPosedLattice *posed, const IbCell *cell) {
  float tear = posed->tears[cell - ib_lattice_cell(posed->lattice, 0)];
  if (tear > 0) {
    float whole = ib_posed_lattice_weight(posed, cell, ib_point(0.5f, 0.5f));
    return exp2f(ib_mix(log2f(whole), -WEIGHT_EXPONENT, tear));
  }
  float weight = posed->weights[cell->vertices[0]];
  for (int k = 1; k < 4; k++)
    weight *= posed->weights[cell->vertices[k]] == weight;
  return weight;
}

void ib_posed_lattice_free(IbPosedLattice *posed) {
  if (!posed)
    return;
  g_free(posed->positions);
  g_free(posed->weights);
  g_free(posed->tears);
  g_free(posed->rows);
  g_free(posed);
}
