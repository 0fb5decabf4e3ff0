/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixel-art.h"
#include "core/model/lattice.h"
#include "core/model/sprite.h"

/* A point of a guide path, and the trajectory of the art round it. */
typedef struct {
  guint guide; /* an index into the guides given to ib_flow_new() */
  IbTrajectory trajectory;
} IbFlowPin;

/* The dense motion between two painted keys: a lattice over each key whose vertices follow
 * trajectories, and then the global motion. It owns all its members. core/pixels/flow computes it,
 * and core/render draws it. */
struct IbFlow {
  IbAffine global_motion;
  gboolean is_reliable;
  gboolean dissolves; /* the keys show different things, so one dissolves into the other */
  float agreement;    /* of the warped keys' edges: 1 if they are the same, and 0 if unrelated */
  float distortion;   /* the share of the art that is bent out of shape halfway */
  /* The shares of the art in which the warped keys still show different shapes: in all, and in any
   * one place. */
  float conflict, largest_conflict;
  float damage;   /* the mean damage, from 0 to 1, in the place that has most */
  float changed;  /* the share of two whole pictures that differs as they lie; else 0 */
  float cut_time; /* where only one key can show, the second takes over at this share of the gap */
  IbLattice *lattices[2]; /* a puppet warp has no second */
  IbPixelGrid grids[2];   /* that the keys were drawn on; they are the same size */
  GArray *pins;           /* IbFlowPin */
  GArray *defects; /* IbRect: where it looks wrong, in both keys, on the canvas; worst first */

  gboolean fills_canvas; /* the keys are whole opaque pictures, so nothing may show through */
};

void ib_flow_free(IbFlow *flow);

/* The overall translation, rotation and scale from the first key to the second, with no reflection.
 * It rotates only when the drawings show a rotation, and is exactly the identity when much of the
 * art does not move. */
static inline IbAffine ib_flow_global_motion(const IbFlow *flow) {
  return flow->global_motion;
}

/* FALSE when the pictures have too little in common, and are better cross-faded. A flow with guides
 * is always reliable. */
static inline gboolean ib_flow_is_reliable(const IbFlow *flow) {
  return flow->is_reliable;
}

/* How bad its in-betweens look, as a share of the art: its conflicts and its distortion. */
float ib_flow_cost(const IbFlow *flow);

/* Where a vertex of key `side` (0 or 1) ends up in the other key, in canvas pixels. */
static inline IbPoint ib_vertex_in_other_key(const IbLatticeVertex *vertex, int side,
                                             IbAffine global_motion) {
  return side ? vertex->trajectory.at[0]
              : ib_affine_apply(global_motion, vertex->trajectory.at[IB_TRAJECTORY_SAMPLES - 1]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFlow, ib_flow_free)
