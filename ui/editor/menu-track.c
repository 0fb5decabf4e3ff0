/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/placement.h"
#include "core/edit/regroup.h"
#include "core/edit/track-order.h"
#include "core/edit/tracks.h"
#include "ui/editor/command.h"
#include "ui/editor/tool.h"
#include "ui/editor/track-list.h"

static const IbTrack *active_of(const IbEditorWindow *editor) {
  return ib_session_scene(editor->session)->active;
}

static void add_track(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(editor->session));
  ib_scene_add_track(scene);
  ib_scene_add_key(scene, NULL, ib_scene_wait(scene));
  g_array_set_size(editor->session->keys, 0);
  ib_session_change(editor->session, scene, NULL);
  ib_window_pick_tool(editor, &ib_draw_tool);
}

static void open_settings(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  ib_track_list_open_settings(editor->track_list);
}

/* -1 is the track behind, and 1 the one in front. */
static void select_neighbor(IbEditorWindow *editor, int step) {
  const IbScene *scene = ib_session_scene(editor->session);
  int index = (int)ib_scene_track_index(scene, scene->active->id) + step;
  if (index >= 0 && index < (int)scene->tracks->len)
    ib_session_select_track(editor->session, ib_scene_track(scene, index)->id);
}

static gboolean can_restack(const IbEditorWindow *editor, int step) {
  return ib_scene_can_restack(ib_session_scene(editor->session), step);
}

static void restack(IbEditorWindow *editor, int step) {
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(editor->session));
  ib_scene_restack_track(scene, step);
  ib_session_change_track(editor->session, scene, NULL);
}

static gboolean can_delete(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return !active_of(editor)->is_locked;
}

static void delete_track(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  g_autofree char *label = ib_track_label(scene->active);
  ib_scene_delete_track(scene);
  g_array_set_size(session->strokes, 0);
  ib_session_change(session, scene, NULL);
  ib_session_inform(session,
                    _("“%s” is deleted, and Save will remove its layers and paths from the image. "
                      "Undo brings it back."),
                    label);
}

/* A new set of the selected tracks. If there is only one, it stands for all the loose layers that
 * are not locked, apart from a backdrop. */
static GArray *list_tracks(const IbSession *session) {
  const IbScene *scene = ib_session_scene(session);
  if (session->tracks->len > 1)
    return g_array_copy(session->tracks);
  GArray *tracks = ib_ids_new();
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    if (ib_track_is_loose(track) && !track->is_locked && !ib_track_is_backdrop(scene, track))
      ib_ids_add(tracks, track->id);
  }
  return tracks;
}

static void regroup(IbEditorWindow *editor, int makes_figure) {
  IbSession *session = editor->session;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  g_autoptr(GArray) tracks = list_tracks(session);
  g_autoptr(GError) error = NULL;
  if (!(makes_figure ? ib_scene_make_figure : ib_scene_join_tracks)(scene, tracks, &error)) {
    ib_session_show_error(session, error);
    return;
  }
  ib_session_change(session, scene, NULL);
  if (makes_figure)
    ib_window_pick_tool(editor, &ib_bones_tool);
}

static gboolean can_split(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return active_of(editor)->keys->len > 1 && ib_track_is_loose(active_of(editor));
}

static void split(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(editor->session));
  ib_scene_split_track(scene);
  ib_session_change(editor->session, scene, NULL);
  ib_window_pick_tool(editor, &ib_move_tool);
}

static gboolean can_flip(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return editor->session->tool != &ib_camera_tool && active_of(editor)->kind != IB_TRACK_CAMERA;
}

static void flip(IbEditorWindow *editor, int axis) {
  g_autoptr(IbEdit) edit = ib_session_edit(editor->session);
  ib_edit_flip(edit, (IbChannel)axis);
  if (ib_session_commit(editor->session, edit, NULL))
    ib_session_select_transform(editor->session, editor->session->time);
}

static double find_stretch(const IbSession *session) {
  return ib_session_lacks_camera(session)
             ? -1
             : ib_track_stretch_at(ib_session_scene(session)->active, session->time);
}

static gboolean has_stretch(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return find_stretch(editor->session) >= 0;
}

/* The entry that has that stretch's route, or NULL. */
static const IbTransformKey *find_route(const IbEditorWindow *editor) {
  const IbTransformKey *key =
      ib_track_transform_before(active_of(editor), find_stretch(editor->session));
  return has_stretch(editor, 0) && key && key->route ? key : NULL;
}

static gboolean has_route(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return find_route(editor) != NULL;
}

static gboolean orients(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return find_route(editor) && find_route(editor)->orients;
}

static void change_route(IbEditorWindow *editor, int straightens) {
  g_autoptr(IbEdit) edit = ib_session_edit(editor->session);
  if (straightens)
    ib_edit_straighten(edit, find_stretch(editor->session));
  else
    ib_edit_set_orient(edit, find_stretch(editor->session), !orients(editor, 0));
  ib_session_commit(editor->session, edit, NULL);
}

static gboolean is_carried(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  const IbParentKey *key = ib_track_parent_at(active_of(editor), editor->session->time);
  return key && key->track;
}

static void let_go(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  ib_edit_set_parent(edit, 0, NULL, NULL);
  if (!ib_session_commit(session, edit, NULL))
    return;
  ib_session_select_transform(session, session->time);
  ib_session_inform(session, _("“%s” is let go at this frame."), edit->scene->active->name);
}

static const IbCommand commands[] = {
    {"add-track", N_("_New Track"), N_("Add an empty track in front, to draw on"), "<Primary>n",
     .run = add_track},
    {"track-settings", N_("Track _Settings…"), N_("Its name, start, end, loop, step and parent"),
     "F2", .run = open_settings},
    {"track-above", N_("Select Track _Above"), N_("Select the track in front"), "<Primary>Page_Up",
     .run = select_neighbor, 1},
    {"track-below", N_("Select Track _Below"), N_("Select the track behind"), "<Primary>Page_Down",
     .run = select_neighbor, -1},
    {"raise-track", N_("Rais_e Track"), N_("Move the track in front of the next one"),
     "<Primary><Shift>Page_Up", .run = restack, 1, .can_run = can_restack},
    {"lower-track", N_("Lo_wer Track"), N_("Move the track behind the next one"),
     "<Primary><Shift>Page_Down", .run = restack, -1, .can_run = can_restack},
    {"delete-track", N_("_Delete Track"), N_("Remove the track, with its layers and paths"),
     .run = delete_track, .can_run = can_delete},
    IB_SEPARATOR,
    {"make-figure", N_("Make _Figure"),
     N_("Make the selected layers, or else all loose ones, the pieces of one figure"), "<Primary>g",
     .run = regroup, TRUE},
    {"join-tracks", N_("_Join as Keys"),
     N_("Make the selected layers, or else all loose ones, the keys of one track"), .run = regroup,
     FALSE},
    {"split-track", N_("Split _Into Tracks"), N_("Make each key of this track a track of its own"),
     .run = split, .can_run = can_split},
    IB_SEPARATOR,
    {"flip-across", N_("Flip _Horizontally"),
     N_("Turn the track to face the other way, from this frame on"), "h", "object-flip-horizontal",
     flip, IB_CHANNEL_SCALE_X, .can_run = can_flip},
    {"flip-down", N_("Flip _Vertically"), N_("Turn the track upside down, from this frame on"),
     NULL, "object-flip-vertical", flip, IB_CHANNEL_SCALE_Y, .can_run = can_flip},
    {"orient", N_("_Turn With Route"),
     N_("Point the right side of the track along its route. Angle turns it from there."), NULL,
     "object-rotate-right", change_route, FALSE, has_stretch, orients},
    {"straighten", N_("Straighten _Route"),
     N_("Go straight from one transform key to the next again"), NULL, "gimp-reset", change_route,
     TRUE, .can_run = has_route},
    {"let-go", N_("_Let Go"), N_("Have its parent let go of the track at this frame"), "<Shift>j",
     .run = let_go, .can_run = is_carried},
    {0},
};

const IbMenu ib_track_menu = {N_("_Track"), commands};
