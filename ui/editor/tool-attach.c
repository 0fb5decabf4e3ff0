/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/bones.h"
#include "core/edit/pieces.h"
#include "core/edit/placement.h"
#include "ui/editor/handles.h"
#include "ui/editor/overlay.h"

typedef struct {
  int track; /* 0 for none */
  int bone;  /* or -1 for the whole track */
} Target;

static const char *hint(const IbSession *session G_GNUC_UNUSED) {
  return _("Click the bone or the thing that carries the selected track from this frame on. Click "
           "an empty place to let go.");
}

/* The bones of a track that could carry the active one, as they are placed; else an empty array. */
static GArray *place_bones(const IbToolContext *context, const IbDrawing *drawing) {
  GArray *bones = g_array_new(FALSE, FALSE, sizeof(IbBone));
  gboolean can_carry =
      drawing->fade > 0 && drawing->track != ib_session_scene(context->session)->active->id;
  for (guint i = 0; can_carry && i < drawing->bones->len; i++) {
    IbBone bone = g_array_index(drawing->bones, IbBone, i);
    bone.head = ib_affine_apply(drawing->transform, bone.head);
    bone.tail = ib_affine_apply(drawing->transform, bone.tail);
    g_array_append_val(bones, bone);
  }
  return bones;
}

static Target find_bone(const IbToolContext *context) {
  const IbDrawList *list = context->content->list;
  for (guint i = list->drawings->len; i-- > 0;) {
    g_autoptr(GArray) bones = place_bones(context, ib_draw_list_drawing(list, i));
    int bone = ib_pick_bone(context, (IbBone *)bones->data, bones->len);
    if (bone >= 0)
      return (Target){ib_draw_list_drawing(list, i)->track, bone};
  }
  return (Target){0, -1};
}

static gboolean press(IbToolContext *context) {
  IbSession *session = context->session;
  IbEdit *edit = context->edit;
  Target target = find_bone(context);
  target.track = target.track ? target.track : ib_pick_track_under(context);
  const IbParentKey *old = ib_track_parent_at(edit->scene->active, edit->playhead);
  g_autoptr(GArray) pieces = ib_scene_pieces(edit->scene);
  if (target.track == edit->scene->active->id && pieces->len > 0)
    ib_session_inform(
        session, _("To put a piece of this figure on a bone, use Pieces… with the Pose tool."));
  if (target.track == edit->scene->active->id || (!target.track && !(old && old->track)))
    return FALSE;
  g_autoptr(IbPreparedScene) parent =
      target.bone >= 0 ? ib_prepared_select(edit->prepared, target.track) : NULL;
  gboolean has_bone = parent && parent->skeleton && target.bone < (int)parent->skeleton->n;
  IbJointIndex bone = has_bone ? ib_bone_head(parent->skeleton, target.bone) : (IbJointIndex){0};
  g_autoptr(GError) error = NULL;
  if (!ib_edit_set_parent(edit, target.track, has_bone ? &bone : NULL, &error)) {
    ib_session_show_error(session, error);
  } else if (ib_session_commit(session, edit, NULL)) {
    ib_session_select_transform(session, session->time);
    if (target.track)
      ib_session_inform(session, _("“%s” rides on “%s” from this frame on."),
                        edit->scene->active->name,
                        ib_scene_find_track(edit->scene, target.track)->name);
    else
      ib_session_inform(session, _("“%s” is let go at this frame."), edit->scene->active->name);
  }
  return FALSE;
}

static void draw(IbToolContext *context, cairo_t *cr) {
  const IbDrawList *list = context->content->list;
  Target under = context->is_inside ? find_bone(context) : (Target){0, -1};
  for (guint d = 0; d < list->drawings->len; d++) {
    const IbDrawing *drawing = ib_draw_list_drawing(list, d);
    g_autoptr(GArray) bones = place_bones(context, drawing);
    for (guint i = 0; i < bones->len; i++)
      ib_draw_bone(cr, context, g_array_index(bones, IbBone, i),
                   drawing->track == under.track && (int)i == under.bone ? ib_highlight_color
                                                                         : ib_accent_color);
  }
  IbHandles handles = ib_handles_find(context);
  if (!handles.is_shown)
    return;
  g_autoptr(IbLine) outline = ib_line_new(handles.corners, 4, TRUE);
  ib_cairo_line(cr, outline);
  if (context->is_inside) {
    cairo_move_to(cr, handles.pivot.x, handles.pivot.y);
    cairo_line_to(cr, context->at.x, context->at.y);
  }
  cairo_set_dash(cr, &(double){5 * context->pixel}, 1, 0);
  ib_cairo_stroke(cr, context, ib_highlight_color, 1.5);
}

const IbTool ib_attach_tool = {
    .label = N_("Attach"),
    .tooltip = N_("Have a bone or another track pick the selected track up, or let it go"),
    .icon = "gimp-attach",
    .accelerator = "j",
    .options = IB_OPTIONS_TRANSFORM,
    .places = TRUE,
    .shows_pointer = TRUE,
    .hint = hint,
    .press = press,
    .draw = draw,
};
