/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/bones.h"
#include "core/edit/regroup.h"
#include "ui/editor/overlay.h"

typedef struct {
  GArray *joints;      /* IbPoint: the chain so far; or NULL */
  gboolean is_dragged; /* its last bone was dragged out, so a press elsewhere starts another */
} State;

static const char *hint(const IbSession *session) {
  const IbScene *scene = ib_session_scene(session);
  return !ib_scene_rest_key(scene) || ib_scene_has_stand_in(scene)
             ? _("Click each joint of the spine, from the hips up. Click the last joint again to "
                 "end the chain.")
             : _("Start each limb on a joint, and click outwards. Click the last joint again to "
                 "end it. Then pick Pose.");
}

static gboolean is_near(const IbToolContext *context, IbPoint point) {
  return ib_distance(context->at, point) < IB_PICK_RADIUS * context->pixel;
}

static IbPoint last_joint(const State *state) {
  return g_array_index(state->joints, IbPoint, state->joints->len - 1);
}

static void finish(IbToolContext *context) {
  State *state = context->state;
  g_autoptr(GArray) joints = g_steal_pointer(&state->joints);
  if (!joints || joints->len < 2)
    return;
  g_autoptr(IbEdit) edit = ib_session_edit(context->session);
  ib_edit_add_chain(edit, (IbPoint *)joints->data, joints->len);
  ib_session_commit(context->session, edit, NULL);
}

/* A chain starts on the joint that is under the pointer. */
static void start_chain(IbToolContext *context) {
  g_autoptr(IbEdit) edit = ib_session_edit(context->session);
  const IbSkeleton *skeleton = ib_scene_has_stand_in(edit->scene) ? NULL : edit->prepared->skeleton;
  IbPoint start = context->at;
  for (guint i = 0; skeleton && i < skeleton->n; i++) {
    IbBone bone = skeleton->bones[i];
    start = is_near(context, bone.tail)   ? bone.tail
            : is_near(context, bone.head) ? bone.head
                                          : start;
  }
  ((State *)context->state)->joints =
      g_array_append_val(g_array_new(FALSE, FALSE, sizeof(IbPoint)), start);
}

static gboolean press(IbToolContext *context) {
  State *state = context->state;
  if (state->joints && state->is_dragged && !is_near(context, last_joint(state)))
    finish(context);
  if (!state->joints)
    start_chain(context);
  return TRUE;
}

static void release(IbToolContext *context) {
  State *state = context->state;
  state->is_dragged = context->has_moved;
  if (!is_near(context, last_joint(state)))
    g_array_append_val(state->joints, context->at);
  else if (state->joints->len > 1)
    finish(context);
}

static void draw(IbToolContext *context, cairo_t *cr) {
  const State *state = context->state;
  if (!ib_scene_has_stand_in(ib_session_scene(context->session)))
    ib_draw_skeleton(cr, context);
  if (!state->joints)
    return;
  const IbPoint *joints = (IbPoint *)state->joints->data;
  for (guint i = 1; i < state->joints->len; i++)
    ib_draw_bone(cr, context, (IbBone){joints[i - 1], joints[i], -1}, ib_highlight_color);
  if (context->is_inside && (context->is_down || !state->is_dragged))
    ib_draw_bone(cr, context, (IbBone){last_joint(state), context->at, -1},
                 (GdkRGBA){1, 1, 1, 0.6});
  for (guint i = 0; i < state->joints->len; i++)
    ib_draw_dot(cr, context, joints[i], 4, ib_highlight_color);
}

const IbTool ib_bones_tool = {
    .label = N_("Bones"),
    .tooltip = N_("Draw chains of bones over the figure, in its rest pose"),
    .icon = "gimp-tool-measure",
    .accelerator = "b",
    .options = IB_OPTIONS_BONE,
    .works_at_rest = TRUE,
    .shows_pointer = TRUE,
    .state_size = sizeof(State),
    .hint = hint,
    .press = press,
    .release = release,
    .finish = finish,
    .draw = draw,
};
