/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/poses.h"

#include "core/motion/detour.h"
#include "core/motion/span.h"
#include "core/motion/spline.h"
#include "core/rig/match.h"

/* A key that has bones. */
typedef struct {
  IbSpan span; /* to the next pose, or of no length for the last */
  IbSkeleton *drawn;
  guint *chains; /* for each chain of the skeleton, the one of `drawn` */
  IbBone *bones; /* in the skeleton's order */
  IbLocalPose *locals;
  IbLocalPose *speeds; /* a millisecond; NULL without `spline` */
  GArray *pins;        /* IbPin */
  IbDetour detour;
} Pose;

struct IbPoses {
  const IbTrackArt *art;
  const IbSkeleton *skeleton;
  GPtrArray *list;
};

static void free_pose(gpointer data) {
  Pose *pose = data;
  ib_skeleton_free(pose->drawn);
  g_free(pose->chains);
  g_free(pose->bones);
  g_free(pose->locals);
  g_free(pose->speeds);
  g_array_unref(pose->pins);
  ib_detour_clear(&pose->detour);
  g_free(pose);
}

static Pose *pose_at(const IbPoses *poses, guint index) {
  return poses->list->pdata[index];
}

static const IbKeyArt *key_of(const IbPoses *poses, const Pose *pose) {
  return ib_art_key_at(poses->art, pose->span.first);
}

static double time_of(const IbPoses *poses, const Pose *pose) {
  return poses->art->times[pose->span.first];
}

/* Each pose is matched to its neighbour, which it is likeliest to resemble. */
static gboolean match(const Pose *known, Pose *pose, GError **error) {
  g_autofree guint *chains = ib_match_chains(known->drawn, pose->drawn, error);
  if (!chains)
    return FALSE;
  pose->chains = g_new(guint, ib_skeleton_chains(known->drawn));
  for (guint i = 0; i < ib_skeleton_chains(known->drawn); i++)
    pose->chains[i] = chains[known->chains[i]];
  return TRUE;
}

static gboolean match_all(IbPoses *poses, guint rest, GError **error) {
  Pose *first = pose_at(poses, rest);
  poses->skeleton = first->drawn;
  first->chains = g_new(guint, ib_skeleton_chains(first->drawn));
  for (guint i = 0; i < ib_skeleton_chains(first->drawn); i++)
    first->chains[i] = i;

  for (guint i = rest; i-- > 0;)
    if (!match(pose_at(poses, i + 1), pose_at(poses, i), error))
      return FALSE;
  for (guint i = rest + 1; i < poses->list->len; i++) {
    gboolean comes_round = pose_at(poses, i)->span.first == poses->art->keys->len;
    if (!match(pose_at(poses, comes_round ? 0 : i - 1), pose_at(poses, i), error))
      return FALSE;
  }
  return TRUE;
}

/* The skeleton's bone that a joint of the pose's path starts, or would if the chain went on. */
static guint bone_from(const IbPoses *poses, const Pose *pose, IbJoint joint, guint *steps) {
  guint chain = 0;
  while (pose->chains[chain] != joint.stroke)
    chain++;
  *steps = ib_skeleton_bones_before(pose->drawn, joint.stroke, joint.anchor);
  return poses->skeleton->first_bone[chain] + *steps;
}

static void read_pose(const IbPoses *poses, Pose *pose) {
  const IbSkeleton *skeleton = poses->skeleton;
  pose->bones = g_new(IbBone, skeleton->n);
  for (guint i = 0; i < skeleton->n; i++) {
    guint chain = skeleton->links[i].chain;
    pose->bones[i] =
        pose->drawn
            ->bones[pose->drawn->first_bone[pose->chains[chain]] + i - skeleton->first_bone[chain]];
    pose->bones[i].parent = skeleton->links[i].parent;
  }
  pose->locals = ib_local_poses_of(skeleton, pose->bones);

  const GArray *joints = key_of(poses, pose)->pins;
  for (guint i = 0; i < joints->len; i++) {
    guint steps, next = bone_from(poses, pose, g_array_index(joints, IbJoint, i), &steps);
    int before = steps > 0 ? (int)next - 1 : skeleton->links[next].parent;
    gboolean is_head = before < 0 || (steps == 0 && skeleton->links[next].on_shaft);
    IbPin pin = {is_head ? next : (guint)before, is_head};
    g_array_append_val(pose->pins, pin);
  }
}

/* From one stance to another, the short way round, times `factor`. */
static IbLocalPose change(const IbLocalPose *from, const IbLocalPose *to, float factor) {
  return (IbLocalPose){factor * ib_angle_near(to->angle - from->angle, 0),
                       factor * (to->length - from->length),
                       ib_scale(ib_sub(to->offset, from->offset), factor)};
}

static IbLocalPose mean_speed(const IbPoses *poses, guint span, guint bone) {
  const Pose *from = pose_at(poses, span), *to = pose_at(poses, span + 1);
  IbLocalPose speed = change(&from->locals[bone], &to->locals[bone],
                             1 / (time_of(poses, to) - time_of(poses, from)));
  if (poses->skeleton->links[bone].parent < 0)
    speed.angle +=
        2 * G_PI * key_of(poses, from)->gap.turns / (time_of(poses, to) - time_of(poses, from));
  return speed;
}

/* A pose at either end, with nothing on its other side, keeps the speed of its one span. */
static void find_speeds(const IbPoses *poses) {
  g_autoptr(GArray) junctions = ib_junctions_find(poses->art, poses->list);
  guint last = poses->list->len - 1;
  gboolean wraps = pose_at(poses, last)->span.first == poses->art->keys->len;
  for (guint index = 0; index <= last; index++) {
    Pose *pose = pose_at(poses, index);
    guint before = index > 0 ? index - 1 : wraps ? last - 1 : 0;
    guint after = index < last ? index : wraps ? 0 : last - 1;
    pose->speeds = g_new0(IbLocalPose, poses->skeleton->n);
    if (g_array_index(junctions, IbJunction, ib_art_wrap(poses->art, pose->span.first)).stops)
      continue;
    for (guint i = 0; i < poses->skeleton->n; i++) {
      IbLocalPose in = mean_speed(poses, before, i), out = mean_speed(poses, after, i);
      pose->speeds[i] =
          (IbLocalPose){ib_blend_speed(in.angle, out.angle), ib_blend_speed(in.length, out.length),
                        ib_blend_velocity(in.offset, out.offset)};
    }
  }
}

/* A cycle must come back to the pose that it starts in, though a later key may give that. */
static gboolean has_pose(const IbTrackArt *art, guint index, gconstpointer data G_GNUC_UNUSED) {
  return index == art->keys->len || ib_art_key(art, index)->bones;
}

static gboolean list_poses(IbPoses *poses, GError **error) {
  const IbTrackArt *art = poses->art;
  IbSpan span = {0, 0};
  if (!has_pose(art, 0, NULL))
    ib_span_from(art, 0, has_pose, NULL, &span);
  for (gboolean goes_on = TRUE; goes_on;) {
    guint k = span.last;
    IbSkeleton *drawn = ib_skeleton_new(
        k < art->keys->len ? ib_art_key(art, k)->bones : pose_at(poses, 0)->drawn->path, error);
    if (!drawn)
      return FALSE;
    goes_on = ib_span_from(art, k, has_pose, NULL, &span);
    Pose *pose = g_new(Pose, 1);
    *pose = (Pose){goes_on ? span : (IbSpan){k, k}, drawn,
                   .pins = g_array_new(FALSE, FALSE, sizeof(IbPin))};
    g_ptr_array_add(poses->list, pose);
  }
  return TRUE;
}

IbPoses *ib_poses_new(const IbTrackArt *art, guint rest, GError **error) {
  g_autoptr(IbPoses) poses = g_new(IbPoses, 1);
  *poses = (IbPoses){art, NULL, g_ptr_array_new_with_free_func(free_pose)};
  if (!list_poses(poses, error))
    return NULL;
  guint n = poses->list->len, index = 0;
  while (pose_at(poses, index)->span.first != rest)
    index++;
  if (!match_all(poses, index, error))
    return NULL;

  for (guint i = 0; i < n; i++)
    read_pose(poses, pose_at(poses, i));
  if (art->settings.spline && n > 1)
    find_speeds(poses);
  guint root = poses->skeleton->parents_first[0];
  for (guint i = 0; i + 1 < n; i++) {
    Pose *pose = pose_at(poses, i);
    const IbBone *from = &pose->bones[root], *to = &pose_at(poses, i + 1)->bones[root];
    pose->detour = ib_detour_new(key_of(poses, pose), from->head, to->head,
                                 ib_angle_between(ib_bone_vector(from), ib_bone_vector(to)));
  }
  return g_steal_pointer(&poses);
}

void ib_poses_free(IbPoses *poses) {
  g_ptr_array_unref(poses->list);
  g_free(poses);
}

const IbSkeleton *ib_poses_skeleton(const IbPoses *poses) {
  return poses->skeleton;
}

int ib_poses_find_bone(const IbPoses *poses, IbJoint joint) {
  for (guint i = 0; i < poses->list->len; i++) {
    const Pose *pose = pose_at(poses, i);
    if (pose->drawn->path != joint.path)
      continue;
    guint steps, bone = bone_from(poses, pose, joint, &steps);
    return steps < ib_skeleton_chain_size(pose->drawn, joint.stroke) ? (int)bone : -1;
  }
  return -1;
}

const GArray *ib_poses_pins(const IbPoses *poses, guint gap) {
  for (guint i = 0; i < poses->list->len; i++)
    if (ib_span_covers(pose_at(poses, i)->span, gap))
      return pose_at(poses, i)->pins;
  return NULL;
}

static IbLocalPose advance(IbLocalPose local, IbLocalPose speed, float time) {
  return (IbLocalPose){local.angle + time * speed.angle, local.length + time * speed.length,
                       ib_step(local.offset, speed.offset, time)};
}

static IbLocalPose *blend(const IbPoses *poses, guint span, float t) {
  const Pose *from = pose_at(poses, span), *to = pose_at(poses, span + 1);
  float duration = time_of(poses, to) - time_of(poses, from);
  /* A cubic Hermite curve with a spline, and its straight part alone without. */
  IbPoint bends = from->speeds ? ib_spline_bends(t) : ib_point(0, 0);
  float leaving = bends.x, arriving = bends.y;
  IbLocalPose *locals = g_new(IbLocalPose, poses->skeleton->n);
  for (guint i = 0; i < poses->skeleton->n; i++) {
    locals[i] =
        advance(from->locals[i], mean_speed(poses, span, i), (t - leaving - arriving) * duration);
    if (from->speeds)
      locals[i] = advance(advance(locals[i], from->speeds[i], leaving * duration), to->speeds[i],
                          arriving * duration);
  }
  return locals;
}

static void follow_route(const IbSkeleton *skeleton, const IbDetour *detour, float t,
                         IbLocalPose *locals) {
  IbPoint root = locals[skeleton->parents_first[0]].offset;
  IbSimilarity motion = ib_similarity_through(ib_detour_steering(detour, t), root,
                                              ib_detour_position(detour, t, root));
  for (guint i = 0; detour->route && i < skeleton->n; i++)
    if (skeleton->links[i].parent < 0) {
      locals[i].offset = ib_similarity_apply(motion, locals[i].offset);
      locals[i].angle += ib_angle(motion.turn);
    }
}

IbBone *ib_poses_at(const IbPoses *poses, double time) {
  const IbSkeleton *skeleton = poses->skeleton;
  guint span = 0;
  while (span + 2 < poses->list->len && time_of(poses, pose_at(poses, span + 1)) <= time)
    span++;
  const Pose *from = pose_at(poses, span), *to = pose_at(poses, span + 1);
  float t =
      ib_span_ease(poses->art, from->span,
                   (time - time_of(poses, from)) / (time_of(poses, to) - time_of(poses, from)));
  IbBone *bones = g_memdup2((t == 1 ? to : from)->bones, skeleton->n * sizeof(IbBone));
  if (t == 0 || t == 1)
    return bones;

  g_autofree IbLocalPose *locals = blend(poses, span, t);
  follow_route(skeleton, &from->detour, t, locals);
  if (from->pins->len > 0)
    ib_pins_hold(skeleton, from->pins, (const IbBone *[]){from->bones, to->bones}, t, locals);
  ib_local_poses_place(skeleton, locals, bones);
  return bones;
}
