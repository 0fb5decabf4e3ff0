/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/keys.h"
#include "ui/editor/command.h"
#include "ui/editor/tool.h"

/* Milliseconds. */
#define SECOND 1000

static gboolean has_key(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return ib_session_selected_key(editor->session) >= 0;
}

static void make_key(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  if (!ib_edit_make_key(edit)) {
    ib_session_inform(session, _("There is no room for a key before the next. Insert time first."));
    return;
  }
  ib_session_commit(session, edit, NULL);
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
  g_autoptr(IbEdit) edit = ib_session_edit(editor->session);
  gboolean is_one = editor->session->keys->len == 1;
  g_autofree char *name =
      ib_tags_strip(ib_scene_key(edit->scene, ib_session_selected_key(editor->session))->name);
  ib_edit_remove_keys(edit, editor->session->keys);
  edit->time = MIN(edit->time, ib_scene_last_key(edit->scene)->time);
  ib_session_commit(editor->session, edit, NULL);
  if (is_one)
    ib_session_inform(editor->session,
                      _("The selected key, “%s”, is deleted. Undo brings it back."), name);
  else
    ib_session_inform(editor->session, _("The selected keys are deleted. Undo brings them back."));
}

static void select_keys(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  const IbScene *scene = ib_session_scene(editor->session);
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    ib_ids_add(editor->session->keys, ib_scene_key(scene, k)->id);
  ib_session_select_stroke_chain(editor->session, 0);
}

/* The index of the key after (1) or before (-1) the playhead, or -1 if there is none. */
static int neighbor(const IbSession *session, int step) {
  const IbScene *scene = ib_session_scene(session);
  int before = ib_scene_key_before(scene, session->time);
  int index = step > 0 ? before + 1 : before - (ib_scene_key_at(scene, session->time) >= 0);
  return index < (int)ib_scene_n_keys(scene) ? index : -1;
}

static gboolean has_neighbor(const IbEditorWindow *editor, int step) {
  return editor->session->is_playing || neighbor(editor->session, step) >= 0;
}

static void go_to_neighbor(IbEditorWindow *editor, int step) {
  if (neighbor(editor->session, step) >= 0)
    ib_session_show_key(editor->session, neighbor(editor->session, step));
}

static gboolean has_keys_ahead(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return editor->session->time < ib_scene_last_key(ib_session_scene(editor->session))->time + 1;
}

/* Inserts that many frames, which may be negative. 0 inserts a second. */
static void insert_time(IbEditorWindow *editor, int frames) {
  IbSession *session = editor->session;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  ib_scene_insert_time(scene, session->time,
                       frames ? frames * round(ib_scene_frame_time(scene)) : SECOND);
  ib_session_change(session, scene, NULL);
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
     .can_run = has_key},
    IB_SEPARATOR,
    {"previous-key", N_("_Previous Key"), N_("Go to the key before"), "Page_Up",
     .run = go_to_neighbor, -1, .can_run = has_neighbor},
    {"next-key", N_("Ne_xt Key"), N_("Go to the key after"), "Page_Down", .run = go_to_neighbor, 1,
     .can_run = has_neighbor},
    {"select-keys", N_("Select _All Keys"), N_("Select every key, to move them together"),
     "<Primary><Shift>a", .run = select_keys},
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
