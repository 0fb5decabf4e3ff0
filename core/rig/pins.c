/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/pins.h"

/* Radians. A limb that bends less is straight. */
#define STRAIGHT 0.03f

/* The iterations of translating the figure into reach of each pin in turn. */
#define ITERATIONS 64

typedef struct {
  guint lower; /* the bone that ends on the pin */
  int upper;   /* its parent, if that is free to swing with it; else -1 */
  int bend;    /* the sign of the angle between them; 0 if that angle must be left alone */
  IbPoint target;
} Limb;

typedef struct {
  const IbSkeleton *skeleton;
  const GArray *pins;
  IbLocalPose *locals;
  IbBone *bones;
} Solver;

static gboolean is_pinned(const Solver *solver, guint bone, gboolean is_head) {
  for (guint i = 0; i < solver->pins->len; i++) {
    const IbPin *pin = &g_array_index(solver->pins, IbPin, i);
    if (pin->bone == bone && pin->is_head == is_head)
      return TRUE;
  }
  return FALSE;
}

static float bend_of(const IbBone *bones, const Limb *limb) {
  return ib_angle_between(ib_sub(bones[limb->lower].head, bones[limb->upper].head),
                          ib_bone_vector(&bones[limb->lower]));
}

static Limb find_limb(const Solver *solver, guint bone, const IbBone *const keys[2], float t) {
  Limb limb = {bone, solver->skeleton->links[bone].parent, 0,
               ib_lerp(keys[0][bone].tail, keys[1][bone].tail, t)};
  if (limb.upper >= 0 &&
      (solver->skeleton->links[limb.upper].children > 1 || is_pinned(solver, limb.upper, FALSE)))
    limb.upper = -1;
  if (limb.upper >= 0) {
    float first = bend_of(keys[0], &limb), second = bend_of(keys[1], &limb);
    limb.bend = (MAX(first, second) > STRAIGHT) - (MIN(first, second) < -STRAIGHT);
  }
  return limb;
}

static void shift_figure(Solver *solver, guint figure, IbPoint shift) {
  for (guint i = 0; i < solver->skeleton->n; i++) {
    const IbBoneLink *link = &solver->skeleton->links[i];
    if (link->figure != figure)
      continue;
    solver->bones[i].head = ib_add(solver->bones[i].head, shift);
    solver->bones[i].tail = ib_add(solver->bones[i].tail, shift);
    if (link->parent < 0)
      solver->locals[i].offset = solver->bones[i].head;
  }
}

static void shift_into_reach(Solver *solver, const Limb *limb) {
  const IbBone *lower = &solver->bones[limb->lower];
  int parent = solver->skeleton->links[limb->lower].parent;
  /* A toe beyond a pinned ankle is held by that ankle. */
  if (parent >= 0 && is_pinned(solver, parent, FALSE))
    return;

  IbPoint base = limb->upper >= 0 ? solver->bones[limb->upper].head : lower->head,
          to_target = ib_sub(limb->target, base);
  float least = ib_distance(base, lower->tail), most = least, distance = ib_norm(to_target);
  if (limb->bend != 0) {
    least = fabsf(ib_distance(base, lower->head) - ib_bone_length(lower));
    most = ib_distance(base, lower->head) + ib_bone_length(lower);
  }
  shift_figure(solver, solver->skeleton->links[limb->lower].figure,
               ib_scale(ib_unit(to_target), distance - CLAMP(distance, least, most)));
}

/* Rotates a bone, and counter-rotates its children so that they keep their directions. */
static void rotate_bone_only(Solver *solver, guint bone, float angle) {
  solver->locals[bone].angle += angle;
  for (guint i = 0; i < solver->skeleton->n; i++)
    if (solver->skeleton->links[i].parent == (int)bone)
      solver->locals[i].angle -= angle;
  ib_local_poses_place(solver->skeleton, solver->locals, solver->bones);
}

/* The upper bone's angle comes from the law of cosines. The lower bone then points at the target,
 * and stretches if it must. */
static void solve_two_bone_ik(Solver *solver, const Limb *limb) {
  const IbBone *lower = &solver->bones[limb->lower];
  if (limb->upper >= 0) {
    IbPoint base = solver->bones[limb->upper].head, upper = ib_sub(lower->head, base),
            to_target = ib_sub(limb->target, base);
    float a = ib_norm(upper), b = ib_bone_length(lower), c = MAX(ib_norm(to_target), 1e-3f);
    float opening = acosf(CLAMP((a * a + c * c - b * b) / (2 * a * c), -1, 1));
    float turn = limb->bend != 0 ? ib_angle_between(upper, to_target) - limb->bend * opening
                                 : ib_angle_between(ib_sub(lower->tail, base), to_target);
    rotate_bone_only(solver, limb->upper, turn);
  }
  IbPoint wanted = ib_sub(limb->target, lower->head);
  solver->locals[limb->lower].length = ib_norm(wanted);
  rotate_bone_only(solver, limb->lower, ib_angle_between(ib_bone_vector(lower), wanted));
}

static void hold_roots(Solver *solver, const IbBone *const keys[2], float t) {
  for (guint i = 0; i < solver->skeleton->n; i++)
    if (is_pinned(solver, i, TRUE))
      shift_figure(solver, solver->skeleton->links[i].figure,
                   ib_sub(ib_lerp(keys[0][i].head, keys[1][i].head, t), solver->bones[i].head));
}

void ib_pins_hold(const IbSkeleton *skeleton, const GArray *pins, const IbBone *const keys[2],
                  float t, IbLocalPose *locals) {
  g_autofree IbBone *bones = g_new0(IbBone, skeleton->n);
  Solver solver = {skeleton, pins, locals, bones};
  ib_local_poses_place(skeleton, locals, bones);

  g_autoptr(GArray) limbs = g_array_new(FALSE, FALSE, sizeof(Limb));
  for (guint k = 0; k < skeleton->n; k++)
    if (is_pinned(&solver, skeleton->parents_first[k], FALSE)) {
      Limb limb = find_limb(&solver, skeleton->parents_first[k], keys, t);
      g_array_append_val(limbs, limb);
    }
  for (int iteration = 0; iteration < ITERATIONS; iteration++)
    for (guint i = 0; i < limbs->len; i++)
      shift_into_reach(&solver, &g_array_index(limbs, Limb, i));
  hold_roots(&solver, keys, t);
  for (guint i = 0; i < limbs->len; i++)
    solve_two_bone_ik(&solver, &g_array_index(limbs, Limb, i));
}
