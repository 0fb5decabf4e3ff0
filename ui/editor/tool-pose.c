/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/bones.h"
#include "core/edit/posing.h"
#include "ui/editor/overlay.h"

typedef enum {
  ROTATE,
  TRANSLATE,
  REACH,
} Gesture;

static const char *hint(const IbSession *session) {
  return !ib_scene_rest_key(ib_session_scene(session))
             ? _("There is nothing to pose yet. Draw a skeleton with the Bones tool.")
         : !ib_scene_moves(ib_session_scene(session))
             ? _("Click a later frame on the timeline, then drag a bone to turn it, a hand or foot "
                 "to "
                 "reach, or the yellow root to move.")
             : _("Drag a bone to turn it, a hand or foot to reach, the yellow root to move. K "
                 "makes the next key; P plays.");
}

/* The bone whose tail, or for a root whose head, is under the pointer; or -1. */
static int find_joint(const IbToolContext *context, const IbSkeleton *skeleton, const IbBone *bones,
                      Gesture *gesture) {
  int nearest = -1;
  float least = (IB_PICK_RADIUS + 2) * context->pixel;
  for (guint i = 0; i < 2 * skeleton->n; i++) {
    const IbBoneLink *link = &skeleton->links[i / 2];
    gboolean is_head = i % 2 == 0;
    float distance = ib_distance(context->at, is_head ? bones[i / 2].head : bones[i / 2].tail);
    if (distance >= least || (is_head && link->parent >= 0))
      continue;
    least = distance;
    nearest = (int)i / 2;
    *gesture = is_head ? TRANSLATE : link->children == 0 ? REACH : ROTATE;
  }
  return nearest;
}

static gboolean press(IbToolContext *context) {
  IbSession *session = context->session;
  const IbSkeleton *skeleton = context->edit->prepared->skeleton;
  const IbBone *bones = ib_edit_bones(context->edit->prepared, context->edit->drawing);
  Gesture *gesture = context->state;
  if (!bones) {
    ib_select_track_under(context);
    return FALSE;
  }
  *gesture = ROTATE;
  session->bone = find_joint(context, skeleton, bones, gesture);
  if (session->bone < 0)
    session->bone = ib_pick_bone(context, bones, skeleton->n);
  ib_session_select_stroke_chain(session, 0);
  if (session->bone < 0)
    ib_select_track_under(context);
  return session->bone >= 0;
}

/* Pinned hands and feet stay behind when the body moves. */
static void hold_pins(const IbEdit *edit, const IbBone *before, IbBone *bones) {
  const IbSkeleton *skeleton = edit->prepared->skeleton;
  for (guint i = 0; i < skeleton->n; i++)
    if (ib_scene_is_pinned(edit->scene, edit->time, ib_bone_tail(skeleton, i)))
      ib_pose_reach(skeleton, bones, i, before[i].tail);
}

static void drag(IbToolContext *context) {
  IbSession *session = context->session;
  const IbSkeleton *skeleton = context->edit->prepared->skeleton;
  const IbBone *before = ib_edit_bones(context->edit->prepared, context->edit->drawing);
  ib_tweak_clear(&session->tweak);
  session->tweak.bones =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(IbBone)), before, skeleton->n);
  IbBone *bones = (IbBone *)session->tweak.bones->data, bone = before[session->bone];
  IbPoint offset = ib_sub(context->at, context->start);

  switch (*(Gesture *)context->state) {
  case ROTATE:
    ib_pose_turn(
        skeleton, bones, session->bone,
        ib_angle_between(ib_sub(context->start, bone.head), ib_sub(context->at, bone.head)));
    break;
  case TRANSLATE:
    ib_pose_shift(skeleton, bones, session->bone, offset);
    hold_pins(context->edit, before, bones);
    break;
  case REACH:
    ib_pose_reach(skeleton, bones, session->bone, ib_add(bone.tail, offset));
    break;
  }
  ib_session_notify(session, IB_CHANGED_TWEAK);
}

static void release(IbToolContext *context) {
  IbSession *session = context->session;
  double time = session->time;
  if (!session->tweak.bones)
    return;
  if (!ib_edit_pose(context->edit, (IbBone *)session->tweak.bones->data)) {
    ib_session_drop_tweak(session);
    ib_session_inform(session,
                      _("The art was drawn in this pose. Make room after it for a new key."));
    return;
  }
  ib_session_commit(session, context->edit, NULL);
  if (session->time != time)
    ib_session_inform(session,
                      _("The art was drawn in the pose that you left, so this one is a new "
                        "key. Press P to play."));
}

static void draw(IbToolContext *context, cairo_t *cr) {
  ib_draw_skeleton(cr, context);
}

const IbTool ib_pose_tool = {
    .label = N_("Pose"),
    .tooltip = N_("Pose the skeleton at this time"),
    .icon = "gimp-tool-handle-transform",
    .accelerator = "o",
    .options = IB_OPTIONS_BONE,
    .state_size = sizeof(Gesture),
    .hint = hint,
    .press = press,
    .drag = drag,
    .release = release,
    .draw = draw,
};
