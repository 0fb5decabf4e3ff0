/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/keys.h"
#include "core/edit/marks.h"
#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "ui/editor/command.h"
#include "ui/editor/tool.h"

/* Milliseconds. */
#define SECOND 1000

static gboolean has_key(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return ib_session_selected_key(editor->session) >= 0;
}

static gboolean has_marks(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return editor->session->keys->len > 0;
}

/* Whether the commands for keys mean transform keys. */
static gboolean means_transforms(const IbSession *session) {
  return session->tool->places || ib_session_scene(session)->active->kind != IB_TRACK_ART;
}

static void make_transform_key(IbSession *session, IbEdit *edit) {
  if (session->tool == &ib_camera_tool)
    ib_scene_use_camera(edit->scene);
  ib_edit_key_transform(edit);
  if (ib_session_commit(session, edit, NULL))
    ib_session_select_transform(session, session->time);
}

static void make_key(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  if (means_transforms(session)) {
    make_transform_key(session, edit);
    return;
  }
  if (!ib_edit_make_key(edit)) {
    ib_session_inform(session, _("There is no room for a key before the next. Insert time first."));
    return;
  }
  if (!ib_session_commit(session, edit, NULL))
    return;
  if (session->tool == &ib_redraw_tool)
    ib_session_select_stroke_chain(session, 0);
  /* After drawing one key and making a second, the user will want to change the figure rather than
   * add to it. */
  if (session->tool == &ib_draw_tool && ib_scene_n_keys(edit->scene) == 2 &&
      edit->drawing->strokes->len > 0)
    ib_window_pick_tool(editor, edit->prepared->skeleton ? &ib_pose_tool : &ib_redraw_tool);
}

static void update_key(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  g_autoptr(GError) error = NULL;
  int key = ib_session_selected_key(session);
  if (key == ib_scene_key_at(edit->scene, edit->time))
    ib_session_inform(session,
                      _("The canvas shows the selected key, and edits go straight into it."));
  else if (ib_edit_update_key(edit, key, &error))
    ib_session_commit(session, edit, NULL);
  else
    ib_session_show_error(session, error);
}

static void load_key(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  ib_session_show_key(editor->session, ib_session_selected_key(editor->session));
}

static void delete_keys(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  int key = session->keys->len == 1 ? ib_session_selected_key(session) : -1;
  g_autofree char *name = key < 0 ? NULL : ib_tags_strip(ib_scene_key(edit->scene, key)->name);
  ib_edit_remove_marks(edit, session->keys);
  if (!ib_scene_is_stated(edit->scene))
    edit->time = MIN(edit->time, ib_scene_last_key(edit->scene)->time);
  if (!ib_session_commit(session, edit, NULL))
    return;
  if (name)
    ib_session_inform(session, _("The selected key, “%s”, is deleted. Undo brings it back."), name);
  else
    ib_session_inform(session, _("The selected keys are deleted. Undo brings them back."));
}

static void copy_keys(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  g_clear_pointer(&session->copied_keys, g_array_unref);
  g_clear_pointer(&session->copied_from, ib_prepared_unref);
  session->copied_keys = g_array_copy(session->keys);
  session->copied_from = ib_prepared_ref(edit->prepared);
  ib_session_inform(session, _("The keys are copied. Go to another frame, and paste them."));
}

static gboolean can_paste(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return editor->session->copied_keys != NULL;
}

static void paste_keys(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  g_autoptr(GArray) copies = ib_edit_paste_marks(edit, session->copied_from, session->copied_keys);
  if (copies->len == 0) {
    ib_session_inform(session,
                      _("The keys cannot go here. Go to another frame, or copy them again."));
    return;
  }
  g_array_append_vals(g_array_set_size(session->keys, 0), copies->data, copies->len);
  ib_session_commit_marks(session, edit);
}

static void select_keys(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  const IbScene *scene = ib_session_scene(editor->session);
  for (guint t = 0; t < editor->session->tracks->len; t++) {
    g_autoptr(GArray) marks = ib_track_marks(
        scene, ib_scene_find_track(scene, g_array_index(editor->session->tracks, int, t)));
    for (guint i = 0; i < marks->len; i++)
      ib_ids_add(editor->session->keys, g_array_index(marks, IbMark, i).id);
  }
  ib_session_select_stroke_chain(editor->session, 0);
}

/* The time of the key after (1) or before (-1) the playhead, or negative if there is none. */
static double neighbor(const IbSession *session, int step) {
  const IbScene *scene = ib_session_scene(session);
  if (means_transforms(session))
    return step > 0 ? ib_track_mark_after(scene->active, session->time)
                    : ib_track_mark_before(scene->active, session->time - IB_LEAST_GAP);
  int before = ib_scene_key_before(scene, session->time);
  int index = step > 0 ? before + 1 : before - (ib_scene_key_at(scene, session->time) >= 0);
  return index >= 0 && index < (int)ib_scene_n_keys(scene) ? ib_scene_key(scene, index)->time : -1;
}

static gboolean has_neighbor(const IbEditorWindow *editor, int step) {
  return editor->session->is_playing || neighbor(editor->session, step) >= 0;
}

static void go_to_neighbor(IbEditorWindow *editor, int step) {
  IbSession *session = editor->session;
  double time = neighbor(session, step);
  if (time >= 0 && means_transforms(session)) {
    ib_session_go_to(session, time);
    ib_session_select_transform(session, time);
  } else if (time >= 0) {
    ib_session_show_key(session, ib_scene_key_at(ib_session_scene(session), time));
  }
}

static gboolean has_keys_ahead(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  const IbScene *scene = ib_session_scene(editor->session);
  double time = editor->session->time;
  return (!ib_track_is_picture(scene->active) && time < ib_scene_last_key(scene)->time + 1) ||
         ib_track_mark_after(scene->active, time - IB_LEAST_GAP) >= 0;
}

/* Inserts that many frames, which may be negative. 0 inserts a second. */
static void insert_time(IbEditorWindow *editor, int frames) {
  IbSession *session = editor->session;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  ib_scene_delay_marks(scene, session->time,
                       frames ? frames * round(ib_scene_frame_time(scene)) : SECOND);
  ib_session_change_track(session, scene, NULL);
}

static const IbCommand commands[] = {
    {"make-key", N_("_New Key"),
     N_("Make a key of what is on the canvas: at the playhead, or after the key that is there"),
     "k", .run = make_key},
    {"update-key", N_("_Update Key"), N_("Put what is on the canvas into the selected key"), "u",
     .run = update_key, .can_run = has_key},
    {"load-key", N_("_Load Key"), N_("Show the selected key on the canvas"), "equal",
     .run = load_key, .can_run = has_key},
    {"delete-key", N_("_Delete Key"), N_("Remove the selected keys"), .run = delete_keys,
     .can_run = has_marks},
    {"copy-keys", N_("_Copy Keys"), N_("Remember the selected keys"), .run = copy_keys,
     .can_run = has_marks},
    {"paste-keys", N_("Pas_te Keys"), N_("Put the copied keys at the playhead"), .run = paste_keys,
     .can_run = can_paste},
    IB_SEPARATOR,
    {"previous-key", N_("_Previous Key"), N_("Go to the key before"), "Page_Up",
     .run = go_to_neighbor, -1, .can_run = has_neighbor},
    {"next-key", N_("Ne_xt Key"), N_("Go to the key after"), "Page_Down", .run = go_to_neighbor, 1,
     .can_run = has_neighbor},
    {"select-keys", N_("Select _All Keys"),
     N_("Select every key of the selected tracks, to move them together"), "<Primary><Shift>a",
     .run = select_keys},
    IB_SEPARATOR,
    {"insert-frame", N_("_Insert a Frame"), N_("Delay all keys from the playhead on by a frame"),
     "i", .run = insert_time, 1, .can_run = has_keys_ahead},
    {"insert-second", N_("Insert a _Second"), N_("Delay all keys from the playhead on by a second"),
     "<Shift>i", .run = insert_time, 0, .can_run = has_keys_ahead},
    {"remove-frame", N_("_Remove a Frame"),
     N_("Bring all keys from the playhead on a frame sooner"), "<Primary>i", .run = insert_time, -1,
     .can_run = has_keys_ahead},
    {0},
};

const IbMenu ib_key_menu = {N_("_Key"), commands};
