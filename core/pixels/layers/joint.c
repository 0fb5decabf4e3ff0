/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/joint.h"

/* About how many edgels of the part are looked at, and of its parent. */
#define SAMPLES 40
#define PARENT_SAMPLES 120

/* What a pixel between a joint and its parts counts for, where one of pulling apart counts 1. The
 * art that lies between is often hidden. */
#define DISTANCE_COST 0.2f

static IbPoint nearest_to(const IbRigidPart *part, guint samples, IbPoint point) {
  IbPoint nearest = ib_rigid_part_point(part, 0, 0);
  for (guint i = 0; i < part->pairs->len; i += 1 + part->pairs->len / samples)
    if (ib_distance2(ib_rigid_part_point(part, i, 0), point) < ib_distance2(nearest, point))
      nearest = ib_rigid_part_point(part, i, 0);
  return nearest;
}

/* The joint that lies best near a point of the part. It is a regularised fixed point of the part's
 * motion relative to its parent. */
static IbJoint joint_near(IbSimilarity relative, IbPoint own, IbPoint parents) {
  IbPoint contact = ib_lerp(own, parents, 0.5f), slope = ib_sub(relative.turn, ib_point(1, 0)),
          apart = ib_sub(ib_similarity_apply(relative, contact), contact);
  float steepness = ib_dot(slope, slope);
  IbPoint at =
      ib_step(contact, ib_div(apart, slope), -steepness / (steepness + glm_pow2(DISTANCE_COST)));
  return (IbJoint){at, ib_distance(ib_similarity_apply(relative, at), at) +
                           DISTANCE_COST * (ib_distance(at, own) + ib_distance(at, parents))};
}

IbJoint ib_joint_between(const IbRigidPart *part, const IbRigidPart *parent) {
  IbSimilarity relative = ib_similarity_then(part->map, ib_similarity_invert(parent->map));
  IbJoint best = {.error = G_MAXFLOAT};
  for (guint i = 0; i < part->pairs->len; i += 1 + part->pairs->len / SAMPLES) {
    IbPoint own = ib_rigid_part_point(part, i, 0);
    IbJoint joint = joint_near(relative, own, nearest_to(parent, PARENT_SAMPLES, own));
    best = joint.error < best.error ? joint : best;
  }
  return best;
}
