/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/bones.h"

#include "core/edit/keys.h"
#include "core/edit/numbering.h"
#include "core/edit/regroup.h"
#include "core/edit/shape.h"
#include "core/edit/tracks.h"
#include "core/names/names.h"

/* Pixels within which a joint counts as not having moved. */
#define SAME_POSITION 0.5f

static IbAffine carry_by_nearest(const IbSkeleton *skeleton, const IbBone *posed, IbPoint point) {
  const IbBone *rest = skeleton->bones;
  guint nearest = 0;
  for (guint i = 1; i < skeleton->n; i++)
    if (ib_segment_distance(point, rest[i].head, rest[i].tail) <
        ib_segment_distance(point, rest[nearest].head, rest[nearest].tail))
      nearest = i;
  IbPoint turn = ib_div(ib_bone_vector(&posed[nearest]), ib_bone_vector(&rest[nearest]));
  return ib_affine_of(ib_similarity_through(turn, rest[nearest].head, posed[nearest].head));
}

/* In a posed track, a key with any art of its own must have all of it. */
static void start_skeleton(IbEdit *edit, const IbCurve *chain) {
  for (guint k = 0; k < ib_scene_n_keys(edit->scene); k++) {
    IbKey *key = ib_scene_key(edit->scene, k);
    if (ib_key_has_art(key))
      ib_edit_complete_key(edit, key, NULL);
    ib_path_add_stroke(ib_key_bones(key) ? ib_key_bones(key) : ib_key_add_path(key, -1, "bones"),
                       chain);
  }
}

void ib_edit_add_chain(IbEdit *edit, const IbPoint *joints, guint n) {
  g_autoptr(IbLine) line = ib_line_new(joints, n, FALSE);
  g_autoptr(IbCurve) chain = ib_curve_from_line(line);
  const IbSkeleton *skeleton = edit->prepared->skeleton;
  if (edit->scene->active->kind == IB_TRACK_STILL)
    ib_scene_state_tracks(edit->scene);
  if (ib_scene_has_stand_in(edit->scene)) {
    ib_stroke_set_curve(ib_path_stroke(ib_track_first_bones(edit->scene->active), 0), chain);
    return;
  }
  if (!skeleton)
    start_skeleton(edit, chain);
  if (edit->scene->active->rest)
    ib_path_add_stroke(ib_key_bones(edit->scene->active->rest), chain);
  for (guint k = 0; skeleton && k < ib_scene_n_keys(edit->scene); k++) {
    const IbKey *key = ib_scene_key(edit->scene, k);
    if (!ib_key_bones(key))
      continue;
    g_autoptr(IbDrawing) drawing = ib_prepared_at(edit->prepared, key->time);
    g_autoptr(IbCurve) posed = ib_curve_new(chain->nodes, chain->n, FALSE);
    if (key != ib_scene_rest_key(edit->scene))
      ib_curve_transform(
          posed, carry_by_nearest(skeleton, ib_edit_bones(edit->prepared, drawing), joints[0]));
    ib_path_add_stroke(ib_key_bones(key), posed);
  }
}

/* Removes a chain's entries and renumbers later chains, in an array whose elements start with an
 * IbJointIndex. */
static void remove_chain_entries(GArray *entries, guint chain) {
  for (guint i = entries->len; i-- > 0;) {
    IbJointIndex *joint = (IbJointIndex *)(entries->data + i * g_array_get_element_size(entries));
    if (joint->chain == chain)
      g_array_remove_index(entries, i);
    else
      joint->chain -= joint->chain > chain;
  }
}

/* Does the same for what rides on the bones: pieces, and other tracks. A track that loses its bone
 * is carried by the whole figure. */
static void remove_chain_riders(IbScene *scene, guint chain) {
  GArray *pieces = scene->active->attachments;
  for (guint i = pieces->len; i-- > 0;) {
    IbJointIndex *bone = &g_array_index(pieces, IbAttachedPiece, i).bone;
    if (bone->chain == chain)
      g_array_remove_index(pieces, i);
    else
      bone->chain -= bone->chain > chain;
  }
  for (guint t = 0; t < scene->tracks->len; t++)
    for (guint i = 0; i < ib_scene_track(scene, t)->parents->len; i++) {
      IbParentKey *parent = &g_array_index(ib_scene_track(scene, t)->parents, IbParentKey, i);
      if (parent->track != scene->active->id || !parent->has_bone)
        continue;
      parent->has_bone = parent->bone.chain != chain;
      parent->bone.chain -= parent->bone.chain > chain;
    }
}

void ib_edit_remove_chain(IbEdit *edit, guint bone) {
  IbScene *scene = edit->scene;
  guint chain = edit->prepared->skeleton->links[bone].chain;
  IbKey *rest = scene->active->rest;
  if ((scene->active->is_paths_only || rest) && ib_skeleton_chains(edit->prepared->skeleton) == 1)
    return;
  if (rest) {
    g_array_remove_index(ib_key_bones(rest)->strokes, chain);
    remove_chain_entries(rest->pins, chain);
  }
  for (guint k = 0; k < ib_scene_n_keys(scene); k++) {
    IbKey *key = ib_scene_key(scene, k);
    if (!ib_key_bones(key))
      continue;
    /* This puts its chains in the skeleton's order. */
    g_autoptr(IbDrawing) drawing = ib_prepared_at(edit->prepared, key->time);
    ib_edit_pose_key(edit, key, ib_edit_bones(edit->prepared, drawing));
    if (g_array_remove_index(ib_key_bones(key)->strokes, chain)->len == 0)
      g_ptr_array_remove(key->paths, ib_key_bones(key));
    remove_chain_entries(key->pins, chain);
  }
  remove_chain_entries(scene->active->depths, chain);
  remove_chain_entries(scene->active->dabs, chain);
  remove_chain_riders(scene, chain);
}

/* Whether the key has art that is bound in its pose. A key that only repeats earlier art does
 * not. */
static gboolean binds_art(const IbEdit *edit, guint index) {
  const IbKeyArt *key = ib_prepared_key(edit->prepared, ib_scene_key(edit->scene, index));
  const IbTrackArt *art = ib_prepared_art(edit->prepared);
  return ib_scene_key(edit->scene, index) == ib_scene_rest_key(edit->scene) ||
         (key && art->is_posed && key->shows == key && key->drawn_on == key);
}

/* A foot that is pinned where it stood in the previous key must not slide in the gap between
 * them. */
static void pin_arrivals(IbEdit *edit, const IbKey *key, const IbBone *bones) {
  const IbSkeleton *skeleton = edit->prepared->skeleton;
  int index = ib_scene_find_key(edit->scene, key->id);
  if (index == 0 || key->pins->len == 0)
    return;
  double before = ib_scene_key(edit->scene, index - 1)->time;
  g_autoptr(IbDrawing) drawing = ib_prepared_at(edit->prepared, before);
  const IbBone *earlier = ib_edit_bones(edit->prepared, drawing);
  for (guint i = 0; i < skeleton->n; i++)
    if (ib_scene_is_pinned(edit->scene, key->time, ib_bone_tail(skeleton, i)) &&
        ib_distance(earlier[i].tail, bones[i].tail) < SAME_POSITION)
      ib_scene_set_pin(edit->scene, before, ib_bone_tail(skeleton, i), TRUE);
}

/* Takes the first key off the timeline as the rest pose, and returns a key in its place that only
 * poses it. */
static IbKey *set_rest_aside(IbEdit *edit) {
  IbScene *scene = edit->scene;
  IbKey *rest = ib_scene_key(scene, 0);
  IbKeyPath *bones = ib_key_bones(rest);
  g_autofree char *usual =
      rest->layer ? ib_name_for_path(rest->name, "bones") : g_strdup(rest->name);
  g_autofree char *bare = ib_tags_strip(bones->name ? bones->name : usual);
  g_autofree char *tagged = g_strconcat(bare, " (rest)", NULL);
  IbKey *key = ib_scene_add_key(scene, NULL, rest->time);
  for (IbGapMember m = 0; m < IB_GAP_MEMBERS; m++) {
    key->gap[m] = rest->gap[m];
    rest->gap[m] = IB_UNSET;
  }
  key->curve = rest->curve;
  rest->curve = (IbTimingCurve){0};
  g_array_append_vals(key->pins, rest->pins->data, rest->pins->len);
  g_array_set_size(rest->pins, 0);
  bones->name = g_intern_string(tagged);
  rest->name = rest->layer ? rest->name : bones->name;
  scene->active->rest = ib_key_copy(rest);
  ib_track_remove_key(scene->active, 0);
  ib_scene_renumber_keys(scene);
  return key;
}

/* A later key that has art of its own must keep the pose that it was drawn in. */
static IbKey *find_key_to_pose(IbEdit *edit) {
  const IbScene *scene = edit->scene;
  int index = ib_scene_key_at(scene, edit->time);
  if (index < 0 || !binds_art(edit, index))
    return ib_edit_key_at(edit, edit->time);
  gboolean is_rest = index == 0 && ib_scene_rest_key(scene) == ib_scene_key(scene, 0);
  return is_rest ? set_rest_aside(edit) : ib_edit_make_key(edit);
}

gboolean ib_edit_pose(IbEdit *edit, const IbBone *bones) {
  IbKey *key = find_key_to_pose(edit);
  if (!key)
    return FALSE;
  ib_edit_pose_key(edit, key, bones);
  pin_arrivals(edit, key, bones);
  return TRUE;
}

void ib_edit_clear_poses(IbEdit *edit) {
  IbScene *scene = edit->scene;
  g_autoptr(GArray) poses = ib_ids_new();
  for (guint k = 0; k < ib_scene_n_keys(scene); k++) {
    IbKey *key = ib_scene_key(scene, k);
    if (binds_art(edit, k))
      continue;
    ib_edit_pose_key(edit, key, edit->prepared->skeleton->bones);
    /* A rest pose that is on no frame needs one key to show it. */
    if (!key->picture.pixels && (k > 0 || !scene->active->rest))
      ib_ids_add(poses, key->id);
  }
  /* A cut-out figure's first pose is its rest pose, and it keeps two. */
  ib_edit_remove_keys(edit, poses);
  edit->time = ib_scene_rest_time(scene);
}

IbJointIndex ib_bone_head(const IbSkeleton *skeleton, guint bone) {
  return (IbJointIndex){skeleton->links[bone].chain, skeleton->links[bone].anchor};
}

IbJointIndex ib_bone_tail(const IbSkeleton *skeleton, guint bone) {
  guint chain = skeleton->links[bone].chain;
  if (bone + 1 < skeleton->first_bone[chain + 1])
    return ib_bone_head(skeleton, bone + 1);
  return (IbJointIndex){chain, ((IbCurve *)skeleton->path->curves->pdata[chain])->n - 1};
}

static gboolean is_same(IbJointIndex a, IbJointIndex b) {
  return a.chain == b.chain && a.anchor == b.anchor;
}

/* The pins of the last pose at or before the time. */
static GArray *pins_at(const IbScene *scene, double time) {
  int k = MAX(ib_scene_key_before(scene, time), 0);
  while (k > 0 && !ib_key_bones(ib_scene_key(scene, k)))
    k--;
  return ib_scene_key(scene, k)->pins;
}

gboolean ib_scene_is_pinned(const IbScene *scene, double time, IbJointIndex joint) {
  const GArray *pins = pins_at(scene, time);
  for (guint i = 0; i < pins->len; i++)
    if (is_same(g_array_index(pins, IbJointIndex, i), joint))
      return TRUE;
  return FALSE;
}

void ib_scene_set_pin(IbScene *scene, double time, IbJointIndex joint, gboolean is_pinned) {
  GArray *pins = pins_at(scene, time);
  for (guint i = pins->len; i-- > 0;)
    if (is_same(g_array_index(pins, IbJointIndex, i), joint))
      g_array_remove_index(pins, i);
  if (is_pinned)
    g_array_append_val(pins, joint);
}

float ib_scene_depth(const IbScene *scene, IbJointIndex bone) {
  for (guint i = scene->active->depths->len; i-- > 0;)
    if (is_same(g_array_index(scene->active->depths, IbBoneValue, i).bone, bone))
      return g_array_index(scene->active->depths, IbBoneValue, i).value;
  return 0;
}

void ib_scene_set_depth(IbScene *scene, IbJointIndex bone, float depth) {
  for (guint i = scene->active->depths->len; i-- > 0;)
    if (is_same(g_array_index(scene->active->depths, IbBoneValue, i).bone, bone))
      g_array_remove_index(scene->active->depths, i);
  IbBoneValue entry = {.bone = bone, .value = depth};
  if (depth != 0)
    g_array_append_val(scene->active->depths, entry);
}
