/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/lattice.h"
#include "core/model/sprite.h"

/* One of the guides, and the way that the art round it goes. */
typedef struct {
  guint guide;
  IbTrajectory trajectory;
} IbFlowPin;

struct IbFlow {
  IbAffine global_motion;
  gboolean is_reliable;
  IbLattice *lattices[2]; /* none if only the ground moves, and no second for a puppet */
  GArray *pins;           /* IbFlowPin */

  /* Keys that fill the canvas have a ground, which goes with the carry, under the lattices. If what
   * moves over it could be told from it, the lattices bear only that. */
  gboolean has_background;
  IbTexture *foregrounds[2]; /* what moves, cut out of each key; or NULL */
  IbTexture *infills[2]; /* the ground that it hides there */
};

void ib_flow_free(IbFlow *flow);

/* The overall move, turn and scale from the first key to the second, with no mirror. It turns only
 * when the drawings show it, and is exactly the identity when much of the art stays put. */
static inline IbAffine ib_flow_global_motion(const IbFlow *flow) {
  return flow->global_motion;
}

/* FALSE when the pictures have too little in common, and are better cross-faded. A flow with guides
 * is always sound. */
static inline gboolean ib_flow_is_reliable(const IbFlow *flow) {
  return flow->is_reliable;
}

/* Where the other key has a knot of one side's lattice. */
static inline IbPoint ib_vertex_in_other_key(const IbLatticeVertex *vertex, int side, IbAffine global_motion) {
  return side ? vertex->trajectory.at[0]
              : ib_affine_apply(global_motion, vertex->trajectory.at[IB_TRAJECTORY_SAMPLES - 1]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFlow, ib_flow_free)
