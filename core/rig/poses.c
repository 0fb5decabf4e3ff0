/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/poses.h"

#include "core/motion/detour.h"
#include "core/motion/span.h"
#include "core/motion/spline.h"
#include "core/rig/girth.h"
#include "core/rig/match.h"

/* An easing that overshoots cannot shrink a figure to less than this. */
#define LEAST_GIRTH 0.01f

/* A key that has bones. */
typedef struct Pose {
  IbSpan span; /* to the next pose, or of no length for the last */
  const IbKeyArt *key;
  IbSkeleton *drawn;
  guint *chains;            /* for each chain of the skeleton, the one of `drawn` */
  IbBone *bones;            /* in the skeleton's order */
  const struct Pose *known; /* the neighbour that it was matched to */
  float girth;
  IbLocalPose *locals;
  IbLocalPose *arrival; /* the next pose, reflected if that has turned round; NULL for the last */
  IbLocalPose *speeds;  /* a millisecond; NULL without `spline` */
  GArray *pins;         /* IbPin */
  IbDetour detour;
} Pose;

struct IbPoses {
  const IbTrackArt *art;
  const IbSkeleton *skeleton;
  GPtrArray *list;
  Pose *rest; /* the pose of the skeleton, which is in the list unless it is on no frame */
};

static void free_pose(gpointer data) {
  Pose *pose = data;
  ib_skeleton_free(pose->drawn);
  g_free(pose->chains);
  g_free(pose->bones);
  g_free(pose->locals);
  g_free(pose->arrival);
  g_free(pose->speeds);
  g_array_unref(pose->pins);
  ib_detour_clear(&pose->detour);
  g_free(pose);
}

static Pose *pose_at(const IbPoses *poses, guint index) {
  return poses->list->pdata[index];
}

static double time_of(const IbPoses *poses, const Pose *pose) {
  return poses->art->times[pose->span.first];
}

/* The skeleton's bone that a joint of the pose's path starts, or would if the chain went on. */
static guint bone_from(const IbPoses *poses, const Pose *pose, IbJoint joint, guint *steps) {
  guint chain = 0;
  while (pose->chains[chain] != joint.stroke)
    chain++;
  *steps = ib_skeleton_bones_before(pose->drawn, joint.stroke, joint.anchor);
  return poses->skeleton->first_bone[chain] + *steps;
}

static void read_bones(const IbPoses *poses, Pose *pose) {
  const IbSkeleton *skeleton = poses->skeleton;
  pose->bones = g_new(IbBone, skeleton->n);
  for (guint i = 0; i < skeleton->n; i++) {
    guint chain = skeleton->links[i].chain;
    pose->bones[i] =
        pose->drawn
            ->bones[pose->drawn->first_bone[pose->chains[chain]] + i - skeleton->first_bone[chain]];
  }
}

/* Reads what depends on how the chains are joined. */
static void read_joints(const IbPoses *poses, Pose *pose) {
  const IbSkeleton *skeleton = poses->skeleton;
  for (guint i = 0; i < skeleton->n; i++)
    pose->bones[i].parent = skeleton->links[i].parent;
  pose->locals = ib_local_poses_of(skeleton, pose->bones);

  const GArray *joints = pose->key->pins;
  for (guint i = 0; i < joints->len; i++) {
    guint steps, next = bone_from(poses, pose, g_array_index(joints, IbJoint, i), &steps);
    int before = steps > 0 ? (int)next - 1 : skeleton->links[next].parent;
    gboolean is_head = before < 0 || (steps == 0 && skeleton->links[next].on_shaft);
    IbPin pin = {is_head ? next : (guint)before, is_head};
    g_array_append_val(pose->pins, pin);
  }
}

static const Pose *find_pose(const IbPoses *poses, const IbKeyArt *key) {
  for (guint i = 0; i < poses->list->len; i++)
    if (pose_at(poses, i)->key == key)
      return pose_at(poses, i);
  return key == poses->rest->key ? poses->rest : NULL;
}

/* Art that was scaled or flipped with its bones settles the girth. */
static float find_girth(const IbPoses *poses, const Pose *known, const Pose *pose) {
  if (known->drawn->path == pose->drawn->path)
    return known->girth;
  const IbKeyArt *key = pose->key;
  const Pose *base =
      key->shows == key && key->drawn_on != key ? find_pose(poses, key->drawn_on) : NULL;
  if (base && base->girth != 0 && fabsf(ib_affine_area(key->drawn_map) - 1) > 0.01f)
    return base->girth * ib_affine_signed_zoom(key->drawn_map);
  float scale = ib_pose_scale(poses->skeleton, poses->rest->bones, pose->bones);
  float change = ib_pose_scale(poses->skeleton, known->bones, pose->bones);
  scale = scale > 0 ? scale : fabsf(known->girth) * (change > 0 ? change : 1);
  return copysignf(scale, ib_pose_is_mirrored(poses->skeleton, known->bones, pose->bones)
                              ? -known->girth
                              : known->girth);
}

/* Each pose is matched to its neighbour, which it is likeliest to resemble, and is appended to
 * `matched`. */
static gboolean match(const IbPoses *poses, const Pose *known, Pose *pose, GPtrArray *matched,
                      GError **error) {
  g_autofree guint *chains = ib_match_chains(known->drawn, pose->drawn, error);
  if (!chains)
    return FALSE;
  pose->chains = g_new(guint, ib_skeleton_chains(known->drawn));
  for (guint i = 0; i < ib_skeleton_chains(known->drawn); i++)
    pose->chains[i] = chains[known->chains[i]];
  read_bones(poses, pose);
  pose->known = known;
  g_ptr_array_add(matched, pose);
  return TRUE;
}

static void join_all(IbPoses *poses) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  for (guint i = 0; i < poses->list->len; i++)
    g_ptr_array_add(all, pose_at(poses, i)->bones);
  ib_skeleton_join(poses->rest->drawn, all);
  for (guint i = 0; i < poses->list->len; i++)
    read_joints(poses, pose_at(poses, i));
  if (!poses->rest->locals)
    read_joints(poses, poses->rest);
}

static gboolean match_all(IbPoses *poses, GError **error) {
  Pose *rest = poses->rest;
  poses->skeleton = rest->drawn;
  rest->girth = 1;
  rest->chains = g_new(guint, ib_skeleton_chains(rest->drawn));
  for (guint i = 0; i < ib_skeleton_chains(rest->drawn); i++)
    rest->chains[i] = i;
  read_bones(poses, rest);

  g_autoptr(GPtrArray) matched = g_ptr_array_new();
  guint first = 0;
  if (!g_ptr_array_find(poses->list, rest, &first) &&
      !match(poses, rest, pose_at(poses, 0), matched, error))
    return FALSE;
  for (guint i = first; i-- > 0;)
    if (!match(poses, pose_at(poses, i + 1), pose_at(poses, i), matched, error))
      return FALSE;
  for (guint i = first + 1; i < poses->list->len; i++) {
    gboolean comes_round = pose_at(poses, i)->span.first == poses->art->keys->len;
    if (!match(poses, pose_at(poses, comes_round ? 0 : i - 1), pose_at(poses, i), matched, error))
      return FALSE;
  }
  /* Which way a figure faces depends on what each chain hangs from, so that is settled first. */
  join_all(poses);
  for (guint i = 0; i < matched->len; i++) {
    Pose *pose = matched->pdata[i];
    pose->girth = find_girth(poses, pose->known, pose);
  }
  return TRUE;
}

static gboolean turns_round(const IbPoses *poses, guint span) {
  return (pose_at(poses, span)->girth < 0) != (pose_at(poses, span + 1)->girth < 0);
}

/* From one local pose to another, the short way round, times `factor`. */
static IbLocalPose change(const IbLocalPose *from, const IbLocalPose *to, float factor) {
  return (IbLocalPose){factor * ib_angle_near(to->angle - from->angle, 0),
                       factor * (to->length - from->length),
                       ib_scale(ib_sub(to->offset, from->offset), factor)};
}

static IbLocalPose mean_speed(const IbPoses *poses, guint span, guint bone) {
  const Pose *from = pose_at(poses, span), *to = pose_at(poses, span + 1);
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
  gboolean wraps = pose_at(poses, last)->span.first == poses->art->keys->len;
  for (guint index = 0; index <= last; index++) {
    Pose *pose = pose_at(poses, index);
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

/* A cycle must come back to the pose that it starts in, though a later key may give that. */
static gboolean has_pose(const IbTrackArt *art, guint index, gconstpointer data G_GNUC_UNUSED) {
  return index == art->keys->len || ib_art_key(art, index)->bones;
}

static Pose *new_pose(const IbKeyArt *key, const IbPath *path, IbSpan span, GError **error) {
  IbSkeleton *drawn = ib_skeleton_new(path, error);
  if (!drawn)
    return NULL;
  Pose *pose = g_new(Pose, 1);
  *pose = (Pose){span, key, drawn, .pins = g_array_new(FALSE, FALSE, sizeof(IbPin))};
  return pose;
}

static gboolean list_poses(IbPoses *poses, GError **error) {
  const IbTrackArt *art = poses->art;
  IbSpan span = {0, 0};
  if (!has_pose(art, 0, NULL))
    ib_span_from(art, 0, has_pose, NULL, &span);
  for (gboolean goes_on = TRUE; goes_on;) {
    guint k = span.last;
    const IbKeyArt *key = ib_art_key_at(art, k);
    goes_on = ib_span_from(art, k, has_pose, NULL, &span);
    const IbPath *path = k < art->keys->len ? key->bones : pose_at(poses, 0)->drawn->path;
    Pose *pose = new_pose(key, path, goes_on ? span : (IbSpan){k, k}, error);
    if (!pose)
      return FALSE;
    g_ptr_array_add(poses->list, pose);
  }
  return TRUE;
}

/* The skeleton is that of the first art's key, or else of the next key that has bones. */
static Pose *find_rest(const IbPoses *poses, GError **error) {
  const IbTrackArt *art = poses->art;
  if (art->rest)
    return new_pose(art->rest, art->rest->bones, (IbSpan){0, 0}, error);
  guint first = 0;
  g_ptr_array_find(art->keys, ib_art_first_art(art), &first);
  for (guint i = 0; i < poses->list->len; i++)
    if (pose_at(poses, i)->span.first >= first && pose_at(poses, i)->span.first < art->keys->len)
      return pose_at(poses, i);
  return pose_at(poses, 0);
}

static void link_poses(const IbPoses *poses, guint span) {
  Pose *pose = pose_at(poses, span);
  const Pose *next = pose_at(poses, span + 1);
  guint root = poses->skeleton->parents_first[0];
  pose->arrival = g_memdup2(next->locals, poses->skeleton->n * sizeof *next->locals);
  if (turns_round(poses, span))
    ib_local_poses_reflect(poses->skeleton, pose->arrival);
  pose->detour = ib_detour_new(pose->key, pose->bones[root].head, next->bones[root].head,
                               pose->arrival[root].angle - pose->locals[root].angle);
}

IbPoses *ib_poses_new(const IbTrackArt *art, GError **error) {
  g_autoptr(IbPoses) poses = g_new(IbPoses, 1);
  *poses = (IbPoses){art, .list = g_ptr_array_new_with_free_func(free_pose)};
  if (!list_poses(poses, error))
    return NULL;
  poses->rest = find_rest(poses, error);
  if (!poses->rest || !match_all(poses, error))
    return NULL;
  for (guint i = 0; i + 1 < poses->list->len; i++)
    link_poses(poses, i);
  if (art->settings.spline && poses->list->len > 1)
    find_speeds(poses);
  return g_steal_pointer(&poses);
}

void ib_poses_free(IbPoses *poses) {
  if (poses->art->rest && poses->rest)
    free_pose(poses->rest);
  g_ptr_array_unref(poses->list);
  g_free(poses);
}

const IbSkeleton *ib_poses_skeleton(const IbPoses *poses) {
  return poses->skeleton;
}

int ib_poses_find_bone(const IbPoses *poses, IbJoint joint) {
  for (guint i = 0; i <= poses->list->len; i++) {
    const Pose *pose = i < poses->list->len ? pose_at(poses, i) : poses->rest;
    if (pose->drawn->path != joint.path)
      continue;
    guint steps, bone = bone_from(poses, pose, joint, &steps);
    return steps < ib_skeleton_chain_size(pose->drawn, joint.stroke) ? (int)bone : -1;
  }
  return -1;
}

int ib_poses_find_named_bone(const IbPoses *poses, IbJointIndex joint) {
  const IbPath *path = ib_art_first_pose(poses->art)->bones;
  return joint.chain < path->curves->len
             ? ib_poses_find_bone(poses, (IbJoint){path, joint.chain, joint.anchor})
             : -1;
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

/* Returns the index of the pose that a time follows, and sets how far it is to the next. */
static guint locate(const IbPoses *poses, double time, float *t) {
  guint span = 0;
  while (span + 2 < poses->list->len && time_of(poses, pose_at(poses, span + 1)) <= time)
    span++;
  const Pose *from = pose_at(poses, span);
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
  const Pose *from = pose_at(poses, span);
  IbBone *bones = g_memdup2(pose_at(poses, span + (t == 1))->bones, skeleton->n * sizeof(IbBone));
  if (t == 0 || t == 1)
    return bones;

  g_autofree IbLocalPose *locals = blend(poses, span, t);
  follow_route(skeleton, &from->detour, t, locals);
  if (turns_round(poses, span) && t >= 0.5f)
    ib_local_poses_reflect(skeleton, locals);
  if (from->pins->len > 0 && !turns_round(poses, span))
    ib_pins_hold(skeleton, from->pins,
                 (const IbBone *[]){from->bones, pose_at(poses, span + 1)->bones}, t, locals);
  ib_local_poses_place(skeleton, locals, bones);
  return bones;
}

float ib_poses_girth_at(const IbPoses *poses, double time) {
  float t;
  guint span = locate(poses, time, &t);
  float from = pose_at(poses, span)->girth, to = pose_at(poses, span + (t != 0))->girth;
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
