/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/poses.h"

#include "core/motion/spline.h"
#include "core/rig/girth.h"
#include "core/rig/key-poses.h"

/* An easing that overshoots cannot shrink a figure to less than this. */
#define LEAST_GIRTH 0.01f

static double time_of(const IbPoses *poses, const IbKeyPose *pose) {
  return poses->art->times[pose->span.first];
}

static gboolean turns_round(const IbPoses *poses, guint span) {
  return (ib_key_pose_at(poses, span)->girth < 0) != (ib_key_pose_at(poses, span + 1)->girth < 0);
}

/* From one local pose to another, the short way round, times `factor`. */
static IbLocalPose change(const IbLocalPose *from, const IbLocalPose *to, float factor) {
  return (IbLocalPose){factor * ib_angle_near(to->angle - from->angle, 0),
                       factor * (to->length - from->length),
                       ib_scale(ib_sub(to->offset, from->offset), factor)};
}

static IbLocalPose mean_speed(const IbPoses *poses, guint span, guint bone) {
  const IbKeyPose *from = ib_key_pose_at(poses, span), *to = ib_key_pose_at(poses, span + 1);
  IbLocalPose speed = change(&from->locals[bone], &from->arrival[bone],
                             1 / (time_of(poses, to) - time_of(poses, from)));
  if (poses->skeleton->links[bone].parent < 0)
    speed.angle += 2 * G_PI * from->key->gap.turns / (time_of(poses, to) - time_of(poses, from));
  return speed;
}

/* A pose at either end, with nothing on its other side, keeps the speed of its one span. */
static void find_speeds(const IbPoses *poses) {
  g_autoptr(GArray) junctions = ib_junctions_find(poses->art, poses->list);
  guint last = poses->list->len - 1;
  gboolean wraps = ib_key_pose_at(poses, last)->span.first == poses->art->keys->len;
  for (guint index = 0; index <= last; index++) {
    IbKeyPose *pose = ib_key_pose_at(poses, index);
    guint before = index > 0 ? index - 1 : wraps ? last - 1 : 0;
    guint after = index < last ? index : wraps ? 0 : last - 1;
    pose->speeds = g_new0(IbLocalPose, poses->skeleton->n);
    if (g_array_index(junctions, IbJunction, ib_art_wrap(poses->art, pose->span.first)).stops ||
        turns_round(poses, before) || turns_round(poses, after))
      continue;
    for (guint i = 0; i < poses->skeleton->n; i++) {
      IbLocalPose in = mean_speed(poses, before, i), out = mean_speed(poses, after, i);
      pose->speeds[i] =
          (IbLocalPose){ib_blend_speed(in.angle, out.angle), ib_blend_speed(in.length, out.length),
                        ib_blend_velocity(in.offset, out.offset)};
    }
  }
}

static void link_poses(const IbPoses *poses, guint span) {
  IbKeyPose *pose = ib_key_pose_at(poses, span);
  const IbKeyPose *next = ib_key_pose_at(poses, span + 1);
  guint root = poses->skeleton->parents_first[0];
  pose->arrival = g_memdup2(next->locals, poses->skeleton->n * sizeof *next->locals);
  if (turns_round(poses, span))
    ib_local_poses_reflect(poses->skeleton, pose->arrival);
  pose->detour = ib_detour_new(pose->key, pose->bones[root].head, next->bones[root].head,
                               pose->arrival[root].angle - pose->locals[root].angle);
}

IbPoses *ib_poses_new(const IbTrackArt *art, GError **error) {
  IbPoses *poses = ib_key_poses_read(art, error);
  if (!poses)
    return NULL;
  for (guint i = 0; i + 1 < poses->list->len; i++)
    link_poses(poses, i);
  if (art->settings.spline && poses->list->len > 1)
    find_speeds(poses);
  return poses;
}

const IbSkeleton *ib_poses_skeleton(const IbPoses *poses) {
  return poses->skeleton;
}

const GArray *ib_poses_pins(const IbPoses *poses, guint gap) {
  for (guint i = 0; i < poses->list->len; i++)
    if (ib_span_covers(ib_key_pose_at(poses, i)->span, gap))
      return ib_key_pose_at(poses, i)->pins;
  return NULL;
}

static IbLocalPose advance(IbLocalPose local, IbLocalPose speed, float time) {
  return (IbLocalPose){local.angle + time * speed.angle, local.length + time * speed.length,
                       ib_step(local.offset, speed.offset, time)};
}

static IbLocalPose *blend(const IbPoses *poses, guint span, float t) {
  const IbKeyPose *from = ib_key_pose_at(poses, span), *to = ib_key_pose_at(poses, span + 1);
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

/* Returns the index of the pose that a time follows, and sets how far it is to the next. */
static guint locate(const IbPoses *poses, double time, float *t) {
  guint span = 0;
  while (span + 2 < poses->list->len && time_of(poses, ib_key_pose_at(poses, span + 1)) <= time)
    span++;
  const IbKeyPose *from = ib_key_pose_at(poses, span);
  *t = poses->list->len < 2
           ? 0
           : ib_span_ease(poses->art, from->span,
                          (time - time_of(poses, from)) / ib_span_duration(poses->art, from->span));
  return span;
}

IbBone *ib_poses_at(const IbPoses *poses, double time) {
  const IbSkeleton *skeleton = poses->skeleton;
  float t;
  guint span = locate(poses, time, &t);
  const IbKeyPose *from = ib_key_pose_at(poses, span);
  IbBone *bones =
      g_memdup2(ib_key_pose_at(poses, span + (t == 1))->bones, skeleton->n * sizeof(IbBone));
  if (t == 0 || t == 1)
    return bones;

  g_autofree IbLocalPose *locals = blend(poses, span, t);
  follow_route(skeleton, &from->detour, t, locals);
  if (turns_round(poses, span) && t >= 0.5f)
    ib_local_poses_reflect(skeleton, locals);
  if (from->pins->len > 0 && !turns_round(poses, span))
    ib_pins_hold(skeleton, from->pins,
                 (const IbBone *[]){from->bones, ib_key_pose_at(poses, span + 1)->bones}, t,
                 locals);
  ib_local_poses_place(skeleton, locals, bones);
  return bones;
}

float ib_poses_girth_at(const IbPoses *poses, double time) {
  float t;
  guint span = locate(poses, time, &t);
  float from = ib_key_pose_at(poses, span)->girth,
        to = ib_key_pose_at(poses, span + (t != 0))->girth;
  if (from == to)
    return from;
  return copysignf(MAX(ib_mix(fabsf(from), fabsf(to), t), LEAST_GIRTH), t < 0.5f ? from : to);
}

IbBone *ib_poses_of_key(const IbPoses *poses, const IbKeyArt *key, float *girth) {
  guint index;
  if (!g_ptr_array_find(poses->art->keys, key, &index)) {
    *girth = 1;
    return g_memdup2(poses->rest->bones, poses->skeleton->n * sizeof(IbBone));
  }
  *girth = ib_poses_girth_at(poses, poses->art->times[index]);
  return ib_poses_at(poses, poses->art->times[index]);
}
