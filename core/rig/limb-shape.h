/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skeleton.h"

/* How a limb that is cut free is held to the body. */
typedef enum {
  IB_LIMB_SOCKET, /* it turns about its first joint, on a round stump, as an arm does */
  IB_LIMB_SEAM,   /* it goes on into art that stretches, as a leg does into the hips */
  IB_LIMB_HEM,    /* the same, but it passes under that art, as a leg does under a skirt */
} IbLimbJoin;

/* Where a limb is in a flat drawing. All members are borrowed. */
typedef struct {
  IbLimbJoin join;
  const float *radii; /* of the first `n` of its own bones, which follow one another */
  guint n;
  IbBone root;     /* its first bone, from the joint, the seam or the hem onwards */
  float radius;    /* at that bone */
  float ink_width; /* of its outline; 0 if it has none, or is itself a line, as in a stick figure */
  const GArray *own, *others; /* IbBone: its bones from `root` on, and the rest of the figure's */
  const GArray *hidden; /* IbCapsule: where the body covers it; empty unless it is behind that */
  const GArray *behind; /* IbCapsule: the bones of the limbs that it may hide */
  IbBone spine;         /* from the hips to the head */
} IbLimbShape;

/* Whether the limb lies on the body, as most arms do, and not beside it or behind it. */
static inline gboolean ib_limb_is_over_body(const IbLimbShape *shape) {
  return shape->join == IB_LIMB_SOCKET && shape->hidden->len == 0;
}

/* How far a point lies past the start of the limb, in pixels along its root. */
static inline float ib_limb_along(const IbLimbShape *shape, IbPoint point) {
  return ib_dot(ib_sub(point, shape->root.head), ib_unit(ib_bone_vector(&shape->root)));
}

/* The distance to the nearest of an array of IbBone, or G_MAXFLOAT if it is empty. */
static inline float ib_bones_distance(const GArray *bones, IbPoint point) {
  float least = G_MAXFLOAT;
  for (guint i = 0; i < bones->len; i++) {
    const IbBone *bone = &g_array_index(bones, IbBone, i);
    IbPoint nearest = ib_segment_nearest(point, bone->head, bone->tail);
    least = MIN(least, ib_distance2(point, nearest));
  }
  return bones->len > 0 ? sqrtf(least) : least;
}

/* What lies before the start of the limb stays on the body, unless a hem is drawn there. */
static inline gboolean ib_limb_is_before_start(const IbLimbShape *shape, IbPoint point) {
  return shape->join != IB_LIMB_HEM &&
         ib_dot(ib_sub(point, shape->root.head), ib_bone_vector(&shape->root)) < 0 &&
         ib_distance(point, shape->root.head) < ib_bones_distance(shape->own, point) + 0.5f;
}

/* Whether the body, or a hem, is in front of the limb at a point where the two meet. */
static inline gboolean ib_limb_is_behind_at(const IbLimbShape *shape, IbPoint point) {
  return shape->ink_width > 0 && shape->hidden->len > 0 &&
         (shape->join != IB_LIMB_HEM || ib_limb_along(shape, point) < shape->radius);
}
