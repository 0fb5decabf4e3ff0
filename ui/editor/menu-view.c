/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "ui/editor/command.h"
#include "ui/editor/shortcuts.h"
#include "ui/editor/tool.h"

#define ZOOM_STEP 1.5

static gboolean can_play(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return editor->session->is_playing || ib_scene_moves(ib_session_scene(editor->session));
}

static gboolean is_playing(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return editor->session->is_playing;
}

static void play(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  editor->session->is_playing = !editor->session->is_playing;
  ib_session_notify(editor->session, IB_CHANGED_OPTIONS);
}

static void stop(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  ib_session_go_to(editor->session, 0);
}

static void step(IbEditorWindow *editor, int frames) {
  IbSession *session = editor->session;
  ib_worker_wait(session->planner);
  ib_session_go_to(session, ib_prepared_step(session->prepared, session->time, frames));
  int key = ib_scene_key_at(ib_session_scene(session), session->time);
  if (session->tool->places)
    ib_session_select_transform(session, session->time);
  else if (key >= 0)
    ib_session_select_key(session, key);
}

static void zoom(IbEditorWindow *editor, int steps) {
  ib_canvas_view_set_zoom(editor->canvas_view,
                          ib_canvas_view_get_zoom(editor->canvas_view) * pow(ZOOM_STEP, steps));
}

static void set_zoom(IbEditorWindow *editor, int factor) {
  ib_canvas_view_set_zoom(editor->canvas_view, factor);
}

/* Only a tool that places tracks shows what lies outside the frame. */
static void fit(IbEditorWindow *editor, int takes_all) {
  if (takes_all && !editor->session->tool->places)
    ib_window_pick_tool(editor, &ib_move_tool);
  ib_canvas_view_fit(editor->canvas_view, takes_all);
}

/* These two take the offset of a boolean in the session. */
static gboolean is_shown(const IbEditorWindow *editor, int field) {
  return G_STRUCT_MEMBER(gboolean, editor->session, field);
}

static void toggle(IbEditorWindow *editor, int field) {
  IbSession *session = editor->session;
  G_STRUCT_MEMBER(gboolean, session, field) = !is_shown(editor, field);
  ib_session_notify(session, IB_CHANGED_OPTIONS);
  if (session->shows_trail && field == G_STRUCT_OFFSET(IbSession, shows_trail) &&
      session->strokes->len == 0 && session->bone < 0)
    ib_session_inform(session, _("Select a stroke or a bone to see its trail."));
}

static void show_shortcuts(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  ib_show_shortcuts(editor->window);
}

static void show_help(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  editor->host->show_help(editor->host->data);
}

static const IbCommand commands[] = {
    {"play", N_("_Play"), N_("Play, or pause"), "p", "media-playback-start", play,
     .can_run = can_play, is_playing},
    {"stop", N_("_Stop"), N_("Stop, and go back to the start"), "Home", "go-first", stop,
     .argument = 0},
    {"previous-frame", N_("Step _Back"), N_("Go to the frame before"), "Left", "go-previous", step,
     .argument = -1},
    {"next-frame", N_("Step For_ward"), N_("Go to the frame after"), "Right", "go-next", step,
     .argument = 1},
    IB_SEPARATOR,
    {"onion-skins", N_("O_nion Skins"),
     N_("Show the key before in red, and the key after in green"), "<Shift>o", .run = toggle,
     G_STRUCT_OFFSET(IbSession, shows_onion_skins), .is_on = is_shown},
    {"trail", N_("_Trail"), N_("Show where the selected stroke or joint is on each frame"), "t",
     .run = toggle, G_STRUCT_OFFSET(IbSession, shows_trail), .is_on = is_shown},
    {"thumbnails", N_("T_humbnails"), N_("Show a picture of each key of the selected track"),
     "<Shift>t", .run = toggle, G_STRUCT_OFFSET(IbSession, shows_thumbnails), .is_on = is_shown},
    IB_SEPARATOR,
    {"zoom-in", N_("Zoom _In"), N_("Make the canvas larger"), "plus", "zoom-in", zoom,
     .argument = 1},
    {"zoom-out", N_("Zoom _Out"), N_("Make the canvas smaller"), "minus", "zoom-out", zoom,
     .argument = -1},
    {"zoom-fit", N_("_Fit in Window"), N_("Show the whole canvas"), "f", "zoom-fit-best", fit,
     .argument = FALSE},
    {"zoom-all", N_("Fit _Everything"), N_("Show what lies outside the picture too, to move it"),
     "<Shift>f", .run = fit, .argument = TRUE},
    {"zoom-actual", N_("_Actual Size"), N_("Show the canvas at 100 percent"), "1", .run = set_zoom,
     .argument = 1},
    IB_SEPARATOR,
    {"shortcuts", N_("_Keyboard Shortcuts"), N_("List the keys and what they do"), "<Shift>F1",
     .run = show_shortcuts},
    {"manual", N_("_Manual"), N_("Open the manual in your browser"), "F1", .run = show_help},
    {0},
};

const IbMenu ib_view_menu = {N_("_View"), commands};
