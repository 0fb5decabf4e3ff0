/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/key-poses.h"

#include "core/rig/girth.h"
#include "core/rig/match.h"

static void free_pose(gpointer data) {
  IbKeyPose *pose = data;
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

/* The skeleton's bone that a joint of the pose's path starts, or would if the chain went on. */
static guint bone_from(const IbPoses *poses, const IbKeyPose *pose, IbJoint joint, guint *steps) {
  guint chain = 0;
  while (pose->chains[chain] != joint.stroke)
    chain++;
  *steps = ib_skeleton_bones_before(pose->drawn, joint.stroke, joint.anchor);
  return poses->skeleton->first_bone[chain] + *steps;
}

static void read_bones(const IbPoses *poses, IbKeyPose *pose) {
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
static void read_joints(const IbPoses *poses, IbKeyPose *pose) {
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

static const IbKeyPose *find_pose(const IbPoses *poses, const IbKeyArt *key) {
  for (guint i = 0; i < poses->list->len; i++)
    if (ib_key_pose_at(poses, i)->key == key)
      return ib_key_pose_at(poses, i);
  return key == poses->rest->key ? poses->rest : NULL;
}

/* Art that was scaled or flipped with its bones settles the girth. */
static float find_girth(const IbPoses *poses, const IbKeyPose *known, const IbKeyPose *pose) {
  if (known->drawn->path == pose->drawn->path)
    return known->girth;
  const IbKeyArt *key = pose->key;
  const IbKeyPose *base =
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
static gboolean match(const IbPoses *poses, const IbKeyPose *known, IbKeyPose *pose,
                      GPtrArray *matched, GError **error) {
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
    g_ptr_array_add(all, ib_key_pose_at(poses, i)->bones);
  ib_skeleton_join(poses->rest->drawn, all);
  for (guint i = 0; i < poses->list->len; i++)
    read_joints(poses, ib_key_pose_at(poses, i));
  if (!poses->rest->locals)
    read_joints(poses, poses->rest);
}

static gboolean match_all(IbPoses *poses, GError **error) {
  IbKeyPose *rest = poses->rest;
  poses->skeleton = rest->drawn;
  rest->girth = 1;
  rest->chains = g_new(guint, ib_skeleton_chains(rest->drawn));
  for (guint i = 0; i < ib_skeleton_chains(rest->drawn); i++)
    rest->chains[i] = i;
  read_bones(poses, rest);

  g_autoptr(GPtrArray) matched = g_ptr_array_new();
  guint first = 0;
  if (!g_ptr_array_find(poses->list, rest, &first) &&
      !match(poses, rest, ib_key_pose_at(poses, 0), matched, error))
    return FALSE;
  for (guint i = first; i-- > 0;)
    if (!match(poses, ib_key_pose_at(poses, i + 1), ib_key_pose_at(poses, i), matched, error))
      return FALSE;
  for (guint i = first + 1; i < poses->list->len; i++) {
    gboolean comes_round = ib_key_pose_at(poses, i)->span.first == poses->art->keys->len;
    if (!match(poses, ib_key_pose_at(poses, comes_round ? 0 : i - 1), ib_key_pose_at(poses, i),
               matched, error))
      return FALSE;
  }
  /* Which way a figure faces depends on what each chain hangs from, so that is settled first. */
  join_all(poses);
  for (guint i = 0; i < matched->len; i++) {
    IbKeyPose *pose = matched->pdata[i];
    pose->girth = find_girth(poses, pose->known, pose);
  }
  return TRUE;
}

/* A cycle must come back to the pose that it starts in, though a later key may give that. */
static gboolean has_pose(const IbTrackArt *art, guint index, gconstpointer data G_GNUC_UNUSED) {
  return index == art->keys->len || ib_art_key(art, index)->bones;
}

static IbKeyPose *new_pose(const IbKeyArt *key, const IbPath *path, IbSpan span, GError **error) {
  IbSkeleton *drawn = ib_skeleton_new(path, error);
  if (!drawn)
    return NULL;
  IbKeyPose *pose = g_new(IbKeyPose, 1);
  *pose = (IbKeyPose){span, key, drawn, .pins = g_array_new(FALSE, FALSE, sizeof(IbPin))};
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
    const IbPath *path = k < art->keys->len ? key->bones : ib_key_pose_at(poses, 0)->drawn->path;
    IbKeyPose *pose = new_pose(key, path, goes_on ? span : (IbSpan){k, k}, error);
    if (!pose)
      return FALSE;
    g_ptr_array_add(poses->list, pose);
  }
  return TRUE;
}

/* The skeleton is that of the first art's key, or else of the next key that has bones. */
static IbKeyPose *find_rest(const IbPoses *poses, GError **error) {
  const IbTrackArt *art = poses->art;
  if (art->rest)
    return new_pose(art->rest, art->rest->bones, (IbSpan){0, 0}, error);
  guint first = 0;
  g_ptr_array_find(art->keys, ib_art_first_art(art), &first);
  for (guint i = 0; i < poses->list->len; i++)
    if (ib_key_pose_at(poses, i)->span.first >= first &&
        ib_key_pose_at(poses, i)->span.first < art->keys->len)
      return ib_key_pose_at(poses, i);
  return ib_key_pose_at(poses, 0);
}

IbPoses *ib_key_poses_read(const IbTrackArt *art, GError **error) {
  g_autoptr(IbPoses) poses = g_new(IbPoses, 1);
  *poses = (IbPoses){art, .list = g_ptr_array_new_with_free_func(free_pose)};
  if (!list_poses(poses, error))
    return NULL;
  poses->rest = find_rest(poses, error);
  if (!poses->rest || !match_all(poses, error))
    return NULL;
  return g_steal_pointer(&poses);
}

void ib_poses_free(IbPoses *poses) {
  if (poses->art->rest && poses->rest)
    free_pose(poses->rest);
  g_ptr_array_unref(poses->list);
  g_free(poses);
}

int ib_poses_find_bone(const IbPoses *poses, IbJoint joint) {
  for (guint i = 0; i <= poses->list->len; i++) {
    const IbKeyPose *pose = i < poses->list->len ? ib_key_pose_at(poses, i) : poses->rest;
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
