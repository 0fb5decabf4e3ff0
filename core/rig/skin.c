/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/skin.h"

/* A bend of this many pixels does not show. */
#define UNSEEN_BEND 0.05f

/* A joint that is drawn bent one way, and posed bent the other, has turned through straight, even
 * if that is the long way. Beyond this many radians it has more likely folded past shut. */
#define WIDEST_TURN 4.5f

typedef struct {
  guint chain;
  IbPoint head, vector; /* at rest */
  IbPoint head_offset;  /* caused by the stretching of its ancestors */
  float stretch;        /* the change in length, as a fraction of the rest length */
  IbPoint rotor;        /* the unit complex number of half its angle */
  IbPoint from, to;     /* its head once stretched, and once posed */
} BoneTransform;

struct IbSkin {
  IbSkinning skinning;
  IbAffine scaling;
  guint n;
  BoneTransform transforms[];
};

/* The sign of a rotor says which way round it is blended with its parent's. */
static IbPoint follow_parent(const BoneTransform *bone, const BoneTransform *parent,
                             const IbBone *posed, const IbBone *posed_parent) {
  float turn = ib_angle_between(ib_bone_vector(posed_parent), ib_bone_vector(posed)) -
               ib_angle_between(parent->vector, bone->vector);
  gboolean is_long_way = fabsf(turn) > IB_PI && fabsf(turn) < WIDEST_TURN;
  return ib_scale(bone->rotor, (ib_dot(bone->rotor, parent->rotor) < 0) == is_long_way ? 1 : -1);
}

/* All but neighbours in a chain are blended the short way. */
static float signed_weight(const BoneTransform *bone, const BoneTransform *strongest,
                           float weight) {
  return bone->chain == strongest->chain && ABS(bone - strongest) == 1
             ? weight
             : copysignf(weight, ib_dot(bone->rotor, strongest->rotor));
}

IbSkin *ib_skin_new(const IbSkeleton *skeleton, const IbBone *rest, const IbBone *posed,
                    IbAffine scaling, IbSkinning skinning) {
  IbSkin *skin = g_malloc0(sizeof(IbSkin) + skeleton->n * sizeof(BoneTransform));
  skin->skinning = skinning;
  skin->n = skeleton->n;
  skin->scaling = scaling;
  for (guint k = 0; k < skeleton->n; k++) {
    guint i = skeleton->parents_first[k];
    int parent_index = skeleton->links[i].parent;
    BoneTransform *bone = &skin->transforms[i];
    bone->head = bone->from = ib_affine_vector(skin->scaling, rest[i].head);
    bone->vector = ib_affine_vector(skin->scaling, ib_bone_vector(&rest[i]));
    bone->chain = skeleton->links[i].chain;
    bone->to = posed[i].head;
    bone->stretch = ib_bone_length(&posed[i]) / ib_norm(bone->vector) - 1;
    bone->rotor = ib_polar(1, ib_angle_between(bone->vector, ib_bone_vector(&posed[i])) / 2);
    if (parent_index >= 0) {
      const BoneTransform *parent = &skin->transforms[parent_index];
      bone->rotor = follow_parent(bone, parent, &posed[i], &posed[parent_index]);
      bone->from = ib_add(
          parent->from, ib_div(ib_sub(bone->to, parent->to), ib_mul(parent->rotor, parent->rotor)));
    }
    bone->head_offset = ib_sub(bone->from, bone->head);
  }
  return skin;
}

void ib_skin_free(IbSkin *skin) {
  g_free(skin);
}

IbAffine ib_skin_scaling(const IbSkin *skin) {
  return skin->scaling;
}

/* Art beyond a bone's ends moves with those ends, and keeps its size. */
static IbPoint stretch_offset(const BoneTransform *bone, IbPoint point) {
  float along = ib_project(point, bone->head, ib_add(bone->head, bone->vector));
  return ib_step(bone->head_offset, bone->vector, along * bone->stretch);
}

static IbPoint apply_rigid(const BoneTransform *bone, IbPoint point) {
  return ib_add(bone->to, ib_mul(ib_sub(point, bone->from), ib_mul(bone->rotor, bone->rotor)));
}

static void uncross(IbSkin *skin, IbCloth cloth) {
  BoneTransform *a = &skin->transforms[cloth.first[0]], *b = &skin->transforms[cloth.first[1]];
  /* A turn of this sign takes the first run towards the second. */
  float inwards = copysignf(1, ib_cross(a->vector, ib_sub(ib_add(b->head, b->vector), a->head)));
  IbPoint back = ib_point(1, 0);
  for (guint i = 0; i < cloth.n + cloth.feet; i++) {
    IbPoint closing = ib_div(a[i].rotor, b[i].rotor);
    float splay = MAX(inwards * ib_angle_between(a[i].vector, b[i].vector), 0);
    float past = inwards * ib_angle_between(ib_point(1, 0), ib_mul(closing, closing)) - splay;
    back = i < cloth.n ? ib_polar(1, inwards * MAX(past, 0) / 2) : back;
    a[i].rotor = ib_div(a[i].rotor, back);
    b[i].rotor = ib_mul(b[i].rotor, back);
    if (i > 0) {
      a[i].to = apply_rigid(&a[i - 1], a[i].from);
      b[i].to = apply_rigid(&b[i - 1], b[i].from);
    }
  }
}

IbSkin *ib_skin_uncrossed(const IbSkin *skin, const GArray *cloths) {
  IbSkin *copy = g_memdup2(skin, sizeof(IbSkin) + skin->n * sizeof(BoneTransform));
  for (guint i = 0; cloths && i < cloths->len; i++)
    uncross(copy, g_array_index(cloths, IbCloth, i));
  return copy;
}

float ib_skin_bend(const IbSkin *skin, guint bone, guint other) {
  const BoneTransform *own = &skin->transforms[bone];
  float most = 0;
  for (int end = 0; end < 2; end++) {
    IbPoint point = ib_step(own->head, own->vector, end);
    IbPoint by_own = apply_rigid(own, ib_add(point, stretch_offset(own, point))),
            by_other = apply_rigid(&skin->transforms[other],
                                   ib_add(point, skin->transforms[other].head_offset));
    most = MAX(most, ib_distance(by_own, by_other));
  }
  return most;
}

gboolean ib_skin_is_rigid(const IbSkin *skin) {
  for (guint bone = 0; bone < skin->n; bone++)
    if (ib_skin_bend(skin, bone, 0) > UNSEEN_BEND)
      return FALSE;
  return TRUE;
}

float ib_skin_stretch(const IbSkin *skin, guint bone) {
  return 1 + skin->transforms[bone].stretch;
}

IbPoint ib_skin_point(const IbSkin *skin, const IbWeights *weights, IbPoint point) {
  point = ib_affine_vector(skin->scaling, point);
  int n = 1;
  while (n < IB_INFLUENCES && weights->weights[n] > 0)
    n++;
  IbPoint stretched = point;
  for (int i = 0; i < n; i++)
    stretched = ib_step(stretched, stretch_offset(&skin->transforms[weights->bones[i]], point),
                        weights->weights[i]);

  /* Put the source origin at the point, and the target origin where the strongest bone takes it.
   * Each bone's dual part is then its offset from there, divided by its rotor. */
  const BoneTransform *strongest = &skin->transforms[weights->bones[0]];
  IbPoint base = apply_rigid(strongest, stretched), real = ib_point(0, 0), dual = real,
          linear = base;
  if (n == 1)
    return base;
  for (int i = 0; i < n; i++) {
    const BoneTransform *bone = &skin->transforms[weights->bones[i]];
    IbPoint offset = ib_sub(apply_rigid(bone, stretched), base);
    float weight = signed_weight(bone, strongest, weights->weights[i]);
    real = ib_step(real, bone->rotor, weight);
    dual = ib_step(dual, ib_div(offset, bone->rotor), weight);
    linear = ib_step(linear, offset, weights->weights[i]);
  }
  return skin->skinning == IB_SKINNING_LINEAR
             ? linear
             : ib_step(base, ib_mul(real, dual), 1 / ib_dot(real, real));
}

IbAffine ib_skin_local_map(const IbSkin *skin, const IbWeights *weights, IbPoint point) {
  point = ib_affine_vector(skin->scaling, point);
  IbPoint x = skin->scaling.x, y = skin->scaling.y, rotor = ib_point(0, 0);
  for (int i = 0; i < IB_INFLUENCES && weights->weights[i] > 0; i++) {
    const BoneTransform *bone = &skin->transforms[weights->bones[i]];
    float weight = weights->weights[i],
          along = ib_project(point, bone->head, ib_add(bone->head, bone->vector)),
          stretch = along > 0 && along < 1 ? weight * bone->stretch : 0;
    IbPoint way = ib_unit(bone->vector);
    x = ib_step(x, way, stretch * ib_dot(skin->scaling.x, way));
    y = ib_step(y, way, stretch * ib_dot(skin->scaling.y, way));
    rotor = ib_step(rotor, bone->rotor,
                    signed_weight(bone, &skin->transforms[weights->bones[0]], weight));
  }
  IbPoint turn = ib_unit(ib_mul(rotor, rotor));
  return (IbAffine){.x = ib_mul(x, turn), .y = ib_mul(y, turn)};
}

IbPoint *ib_skin_mesh(const IbSkin *skin, const IbMesh *mesh, const IbWeights *weights) {
  IbPoint *moved = g_new(IbPoint, mesh->vertices->len);
  for (guint i = 0; i < mesh->vertices->len; i++)
    moved[i] = ib_skin_point(skin, &weights[i], g_array_index(mesh->vertices, IbPoint, i));
  return moved;
}
