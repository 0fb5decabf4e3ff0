/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/bones.h"
#include "core/edit/posing.h"
#include "ui/editor/command.h"
#include "ui/editor/tool.h"

static const IbSkeleton *skeleton_of(const IbEditorWindow *editor) {
  return editor->session->prepared ? editor->session->prepared->skeleton : NULL;
}

/* Asks the scene, as the prepared scene may not have the first chain yet. */
static gboolean has_skeleton(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return ib_scene_rest_key(ib_session_scene(editor->session)) != NULL;
}

static gboolean has_bone(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return skeleton_of(editor) && editor->session->bone >= 0;
}

/* A new array of IbBone. NULL if the bones cannot be read, which the prepared scene's error
 * reports. */
static GArray *pose_of(const IbEdit *edit) {
  const IbSkeleton *skeleton = edit->prepared->skeleton;
  return skeleton ? g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(IbBone)),
                                        ib_edit_bones(edit->prepared, edit->drawing), skeleton->n)
                  : NULL;
}

static void copy_pose(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  g_clear_pointer(&session->copied_pose, g_array_unref);
  session->copied_pose = pose_of(edit);
  ib_session_inform(session, _("The pose is copied. Go to another time, and paste it."));
}

static gboolean can_paste(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  const GArray *pose = editor->session->copied_pose;
  return pose && skeleton_of(editor) && pose->len == skeleton_of(editor)->n;
}

enum {
  PASTE,
  MIRROR,
  SWAP,
};

static void change_pose(IbEditorWindow *editor, int change) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  g_autoptr(GArray) pose = pose_of(edit);
  if (!pose || (change == PASTE && !can_paste(editor, 0)))
    return;
  IbBone *bones = (IbBone *)pose->data;
  if (change != PASTE)
    (change == MIRROR ? ib_pose_mirror : ib_pose_swap)(edit->prepared->skeleton, bones);
  else
    ib_pose_adopt(edit->prepared->skeleton, bones, (IbBone *)session->copied_pose->data);
  if (ib_edit_pose(edit, bones))
    ib_session_commit(session, edit, NULL);
  else
    ib_session_inform(session,
                      _("The art was drawn in this pose. Make room after it for a new key."));
}

static void clear_poses(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  g_autoptr(IbEdit) edit = ib_session_edit(editor->session);
  if (!edit->prepared->skeleton)
    return;
  ib_edit_clear_poses(edit);
  if (ib_session_commit(editor->session, edit, NULL))
    ib_session_inform(editor->session, _("The poses are cleared. Undo brings them back."));
}

static gboolean is_pinned(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  const IbSession *session = editor->session;
  return has_bone(editor, 0) &&
         ib_scene_is_pinned(ib_session_scene(session), ib_session_key_time(session),
                            ib_bone_tail(skeleton_of(editor), session->bone));
}

static void pin(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  ib_scene_set_pin(scene, ib_session_key_time(session),
                   ib_bone_tail(skeleton_of(editor), session->bone), !is_pinned(editor, 0));
  ib_session_change_track(session, scene, NULL);
}

static void delete_chain(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  if (session->bone < 0)
    return;
  ib_edit_remove_chain(edit, session->bone);
  session->bone = -1;
  ib_session_commit(session, edit, NULL);
}

static gboolean has_weights(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return ib_session_scene(editor->session)->active->dabs->len > 0;
}

static void reset_weights(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(editor->session));
  g_array_set_size(scene->active->dabs, 0);
  ib_session_change_track(editor->session, scene, NULL);
}

static gboolean is_at_rest(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return editor->session->tool->works_at_rest;
}

static void toggle_rest(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  ib_window_pick_tool(editor, !is_at_rest(editor, 0)    ? &ib_bones_tool
                              : has_skeleton(editor, 0) ? &ib_pose_tool
                                                        : &ib_move_tool);
}

static const IbCommand commands[] = {
    {"rest-mode", N_("R_est Pose"),
     N_("Show the figure as it was drawn, to work on its bones and weights"), "<Shift>r",
     .run = toggle_rest, .is_on = is_at_rest},
    IB_SEPARATOR,
    {"copy-pose", N_("_Copy Pose"), N_("Remember the pose that shows"), "c", "edit-copy", copy_pose,
     .can_run = has_skeleton},
    {"paste-pose", N_("_Paste Pose"), N_("Take the copied pose at this time, on the spot"), "v",
     "edit-paste", change_pose, PASTE, .can_run = can_paste},
    {"mirror-pose", N_("_Mirror Pose"), N_("Swap left and right in this pose"), "m",
     "object-flip-horizontal", change_pose, MIRROR, .can_run = has_skeleton},
    {"swap-limbs", N_("_Swap Limbs"),
     N_("Have the arms change places, and the legs, as for the other half of a stride"), "<Shift>m",
     .run = change_pose, SWAP, .can_run = has_skeleton},
    {"rest", N_("_Reset Poses"), N_("Return to the rest pose, and clear all other poses"), "r",
     "gimp-reset", clear_poses, .can_run = has_skeleton},
    IB_SEPARATOR,
    {"pin", N_("Pi_n Joint"), N_("Hold the end of the selected bone in place until the next key"),
     "n", .run = pin, .can_run = has_bone, is_pinned},
    {"delete-chain", N_("_Delete Chain"), N_("Take the selected bone's chain out of every pose"),
     .run = delete_chain, .can_run = has_bone},
    {"reset-weights", N_("Reset _Weights"),
     N_("Forget the painted weights, and use automatic ones"), .run = reset_weights,
     .can_run = has_weights},
    {0},
};

const IbMenu ib_pose_menu = {N_("_Pose"), commands};
