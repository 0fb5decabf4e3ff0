/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/skin.h"

typedef struct {
  IbPoint head, vector; /* at rest */
  IbPoint slide;        /* of its head, by the stretching of the bones before it */
  float stretch;        /* as a share of its length */
  IbPoint half_turn;    /* the unit complex number of half its angle */
  IbPoint from, to;     /* its head once stretched, and once posed */
} Carrier;

struct IbSkin {
  IbSkinning skinning;
  Carrier carriers[];
};

IbSkin *ib_skin_new(const IbSkeleton *skeleton, const IbBone *rest, const IbBone *posed,
                    IbSkinning skinning) {
  IbSkin *skin = g_malloc0(sizeof(IbSkin) + skeleton->n * sizeof(Carrier));
  skin->skinning = skinning;
  for (guint turn = 0; turn < skeleton->n; turn++) {
    guint i = skeleton->parents_first[turn];
    int up = skeleton->links[i].parent;
    Carrier *carrier = &skin->carriers[i];
    carrier->head = carrier->from = rest[i].head;
    carrier->vector = ib_bone_vector(&rest[i]);
    carrier->to = posed[i].head;
    carrier->stretch = ib_bone_length(&posed[i]) / ib_bone_length(&rest[i]) - 1;
    carrier->half_turn =
        ib_polar(1, ib_angle_between(carrier->vector, ib_bone_vector(&posed[i])) / 2);
    if (up >= 0) {
      const Carrier *parent = &skin->carriers[up];
      carrier->from = ib_add(parent->from, ib_div(ib_sub(carrier->to, parent->to),
                                                  ib_mul(parent->half_turn, parent->half_turn)));
    }
    carrier->slide = ib_sub(carrier->from, carrier->head);
  }
  return skin;
}

void ib_skin_free(IbSkin *skin) {
  g_free(skin);
}

/* Art beyond a bone's ends moves with those ends, and keeps its size. */
static IbPoint stretching(const Carrier *carrier, IbPoint point) {
  float along = ib_project(point, carrier->head, ib_add(carrier->head, carrier->vector));
  return ib_step(carrier->slide, carrier->vector, along * carrier->stretch);
}

static IbPoint turn(const Carrier *carrier, IbPoint point) {
  return ib_add(carrier->to, ib_mul(ib_sub(point, carrier->from),
                                    ib_mul(carrier->half_turn, carrier->half_turn)));
}

IbPoint ib_skin_point(const IbSkin *skin, const IbWeights *weights, IbPoint point) {
  int n = 1;
  while (n < IB_INFLUENCES && weights->weights[n] > 0)
    n++;
  IbPoint stretched = point;
  for (int i = 0; i < n; i++)
    stretched = ib_step(stretched, stretching(&skin->carriers[weights->bones[i]], point),
                        weights->weights[i]);

  /* With the origin at the point itself, and at where the strongest bone takes it, the dual part of
   * each bone is how far it would take the point from there, over its half turn. */
  const Carrier *strongest = &skin->carriers[weights->bones[0]];
  IbPoint base = turn(strongest, stretched), real = ib_point(0, 0), dual = real, linear = base;
  for (int i = 0; i < n; i++) {
    const Carrier *carrier = &skin->carriers[weights->bones[i]];
    IbPoint miss = ib_sub(turn(carrier, stretched), base);
    float weight = copysignf(weights->weights[i], ib_dot(carrier->half_turn, strongest->half_turn));
    real = ib_step(real, carrier->half_turn, weight);
    dual = ib_step(dual, ib_div(miss, carrier->half_turn), weight);
    linear = ib_step(linear, miss, weights->weights[i]);
  }
  return skin->skinning == IB_SKINNING_LINEAR
             ? linear
             : ib_step(base, ib_mul(real, dual), 1 / ib_dot(real, real));
}

IbPoint *ib_skin_mesh(const IbSkin *skin, const IbMesh *mesh, const IbWeights *weights) {
  IbPoint *moved = g_new(IbPoint, mesh->vertices->len);
  for (guint i = 0; i < mesh->vertices->len; i++)
    moved[i] = ib_skin_point(skin, &weights[i], g_array_index(mesh->vertices, IbPoint, i));
  return moved;
}
