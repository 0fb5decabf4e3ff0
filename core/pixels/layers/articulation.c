/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/articulation.h"

#include "core/pixels/layers/joint.h"

/* A motion of less than this many of a map's pixels is an error of measurement. */
#define STILL 0.5f

/* In choosing parents, a joint that turns by a radian is as unlikely as one whose error is this
 * share of the drawing's size. That grows with the square of the angle. */
#define TURN_ERROR 0.02f

static IbArticulatedPart *part_at(const GArray *articulation, guint index) {
  return &g_array_index(articulation, IbArticulatedPart, index);
}

static IbPoint centre_of(const IbRigidPart *part) {
  IbPoint sum = ib_point(0, 0);
  for (guint i = 0; i < part->pairs->len; i++)
    sum = ib_add(sum, ib_rigid_part_point(part, i, 0));
  return ib_scale(sum, 1.0f / part->pairs->len);
}

static gboolean stays(const IbRigidPart *part, IbSimilarity map, float pixel_size) {
  for (guint i = 0; i < part->pairs->len; i++) {
    IbPoint at = ib_scale(ib_rigid_part_point(part, i, 0), pixel_size);
    if (ib_distance(ib_similarity_apply(map, at), at) > STILL * pixel_size)
      return FALSE;
  }
  return TRUE;
}

/* Prim's algorithm. */
static void grow_tree(const IbEdgeMap *first, const GArray *parts, guint root, float pixel_size,
                      GArray *articulation) {
  const IbRigidPart *rigid = (IbRigidPart *)parts->data;
  float size = sqrtf(ib_rect_area(first->colors->rect));
  g_autofree guint8 *is_joined = g_new0(guint8, parts->len);
  g_autofree float *errors = g_new(float, parts->len);
  for (int newest = (int)root, next; newest >= 0; newest = next) {
    is_joined[newest] = TRUE;
    next = -1;
    for (guint i = 0; i < parts->len; i++) {
      if (is_joined[i])
        continue;
      IbArticulatedPart *part = part_at(articulation, i);
      IbJoint joint = ib_joint_between(&rigid[i], &rigid[newest]);
      joint.error +=
          TURN_ERROR * size * glm_pow2(ib_angle_between(rigid[i].map.turn, rigid[newest].map.turn));
      if (part->parent < 0 || joint.error < errors[i]) {
        errors[i] = joint.error;
        part->parent = newest;
        part->joint = ib_scale(joint.at, pixel_size);
      }
      next = next < 0 || errors[i] < errors[next] ? (int)i : next;
    }
  }
}

GArray *ib_articulation_new(const IbEdgeMap *first, const GArray *parts,
                            const float pixel_sizes[2]) {
  GArray *articulation = g_array_new(FALSE, FALSE, sizeof(IbArticulatedPart));
  int root = -1;
  for (guint i = 0; i < parts->len; i++) {
    const IbRigidPart *rigid = &g_array_index(parts, IbRigidPart, i);
    IbArticulatedPart part = {{ib_scale(rigid->map.turn, pixel_sizes[1] / pixel_sizes[0]),
                               ib_scale(rigid->map.shift, pixel_sizes[1])},
                              .parent = -1,
                              .centre = ib_scale(centre_of(rigid), pixel_sizes[0])};
    if (stays(rigid, part.map, pixel_sizes[0])) {
      part.map = ib_similarity_identity();
      root = root < 0 ? (int)i : root;
    }
    g_array_append_val(articulation, part);
  }
  grow_tree(first, parts, MAX(root, 0), pixel_sizes[0], articulation);
  return articulation;
}

IbSimilarity ib_articulation_motion(const GArray *articulation) {
  const IbArticulatedPart *part = part_at(articulation, 0);
  while (part->parent >= 0)
    part = part_at(articulation, part->parent);
  return part->map;
}

IbSimilarity ib_articulation_pose(const GArray *articulation, guint part, int side, float t) {
  const IbArticulatedPart *child = part_at(articulation, part);
  IbSimilarity pose = side ? ib_similarity_invert(child->map) : ib_similarity_identity();
  for (; child->parent >= 0; child = part_at(articulation, child->parent)) {
    IbSimilarity relative = ib_similarity_then(
        child->map, ib_similarity_invert(part_at(articulation, child->parent)->map));
    IbPoint turn = ib_polar(powf(ib_norm(relative.turn), t), t * ib_angle(relative.turn)),
            to = ib_lerp(child->joint, ib_similarity_apply(relative, child->joint), t);
    pose = ib_similarity_then(pose, ib_similarity_through(turn, child->joint, to));
  }
  return pose;
}

float ib_articulation_slip(const GArray *articulation) {
  float most = 0;
  for (guint i = 0; i < articulation->len; i++) {
    const IbArticulatedPart *part = part_at(articulation, i);
    if (part->parent < 0)
      continue;
    float slip =
        ib_distance(ib_similarity_apply(part->map, part->joint),
                    ib_similarity_apply(part_at(articulation, part->parent)->map, part->joint));
    most = MAX(most, slip);
  }
  return most;
}

float ib_articulation_detour(const GArray *articulation) {
  float most = 0;
  for (guint i = 0; i < articulation->len; i++) {
    IbPoint start = part_at(articulation, i)->centre,
            middle = ib_similarity_apply(ib_articulation_pose(articulation, i, 0, 0.5f), start),
            end = ib_similarity_apply(ib_articulation_pose(articulation, i, 0, 1), start);
    most = MAX(most, ib_distance(middle, ib_lerp(start, end, 0.5f)) - ib_distance(start, end) / 2);
  }
  return most;
}
