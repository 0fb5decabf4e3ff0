/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/editor.h"

#include <glib/gi18n-lib.h>

#include "core/edit/tracks.h"
#include "ui/editor/command.h"
#include "ui/editor/controls.h"
#include "ui/editor/key-strip.h"
#include "ui/editor/output-job.h"
#include "ui/editor/panel.h"
#include "ui/editor/playback.h"
#include "ui/editor/recovery.h"
#include "ui/editor/saving.h"
#include "ui/editor/status-bar.h"
#include "ui/editor/timeline.h"
#include "ui/editor/tool.h"
#include "ui/editor/toolbars.h"

/* Pixels: what a screen of 1366 x 768 has left beside a panel and a title bar. */
#define WIDTH 1200
#define HEIGHT 690

/* Pixels: the least height of the play bar, the timeline and the thumbnails together. */
#define LOWER_HEIGHT 236

/* Milliseconds between checks for changes to the image. */
#define POLL_INTERVAL 1000

static gboolean on_canvas_menu(GtkWidget *canvas_view, IbEditorWindow *editor) {
  static const char *const strokes[] = {
      "cut",         "copy",           "paste", "",           "raise-strokes", "lower-strokes",
      "end-strokes", "delete-strokes", "",      "select-all", "select-none",   NULL};
  static const char *const bones[] = {"pin",        "delete-chain", "",     "copy-pose",
                                      "paste-pose", "mirror-pose",  "rest", NULL};
  static const char *const places[] = {"make-key",       "",           "flip-across", "flip-down",
                                       "orient",         "straighten", "let-go",      "",
                                       "track-settings", NULL};
  const IbTool *tool = editor->session->tool;
  ib_window_pop_up(editor, canvas_view,
                   tool->places                 ? places
                   : ib_tool_is_for_bones(tool) ? bones
                                                : strokes);
  return TRUE;
}

static gboolean on_keys_menu(GtkWidget *over, IbEditorWindow *editor) {
  static const char *const keys[] = {"make-key",     "update-key", "delete-key",   "copy-keys",
                                     "paste-keys",   "",           "insert-frame", "insert-second",
                                     "remove-frame", NULL};
  ib_window_pop_up(editor, over, keys);
  return TRUE;
}

static gboolean on_tracks_menu(GtkWidget *over, IbEditorWindow *editor) {
  static const char *const tracks[] = {"track-settings", "add-track", "raise-track", "lower-track",
                                       "delete-track",   "",          "make-figure", "join-tracks",
                                       "split-track",    NULL};
  ib_window_pop_up(editor, over, tracks);
  return TRUE;
}

/* Letters are commands even while a number is being typed. Enter leaves the number. */
static gboolean on_key(GtkWindow *window, GdkEventKey *event, IbEditorWindow *editor) {
  GtkWidget *focus = gtk_window_get_focus(window);
  gboolean is_letter = g_unichar_isalpha(gdk_keyval_to_unicode(event->keyval));
  gboolean is_enter = event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter;
  GtkWidget *popover = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;
  if (popover && event->keyval == GDK_KEY_Escape) {
    gtk_widget_hide(popover);
    gtk_widget_grab_focus(GTK_WIDGET(editor->canvas_view));
    return GDK_EVENT_STOP;
  }
  if (popover && gtk_window_propagate_key_event(window, event))
    return GDK_EVENT_STOP;
  if (GTK_IS_SPIN_BUTTON(focus) && is_enter) {
    gtk_spin_button_update(GTK_SPIN_BUTTON(focus));
    if (!popover)
      gtk_widget_grab_focus(GTK_WIDGET(editor->canvas_view));
    return GDK_EVENT_STOP;
  }
  if (GTK_IS_ENTRY(focus) && (!is_letter || event->state & ib_primary_mask()) &&
      gtk_window_propagate_key_event(window, event))
    return GDK_EVENT_STOP;
  /* On a button that has the focus, Space presses it. */
  if (event->keyval == GDK_KEY_space && !GTK_IS_BUTTON(focus)) {
    ib_canvas_view_set_panning(editor->canvas_view, TRUE);
    return GDK_EVENT_STOP;
  }
  if (is_enter)
    ib_canvas_view_finish(editor->canvas_view);
  return ib_window_press_key(editor, event);
}

/* Called when a key is released, or the window loses the focus. */
static gboolean stop_panning(GtkWidget *window G_GNUC_UNUSED, GdkEvent *event,
                             IbEditorWindow *editor) {
  if (event->type == GDK_FOCUS_CHANGE || event->key.keyval == GDK_KEY_space)
    ib_canvas_view_set_panning(editor->canvas_view, FALSE);
  return GDK_EVENT_PROPAGATE;
}

static gboolean on_delete(GtkWidget *window G_GNUC_UNUSED, GdkEvent *event G_GNUC_UNUSED,
                          IbEditorWindow *editor) {
  if (!editor->has_dialog && ib_window_may_close(editor))
    gtk_main_quit();
  return GDK_EVENT_STOP;
}

static gboolean on_focus(GtkWidget *window G_GNUC_UNUSED, GdkEvent *event G_GNUC_UNUSED,
                         IbEditorWindow *editor) {
  editor->sync_pending = editor->is_busy;
  if (!editor->has_dialog && !editor->is_busy)
    ib_window_sync(editor, TRUE);
  return GDK_EVENT_PROPAGATE;
}

/* Runs a pending save or close, or looks for changes. Calling GIMP would make a drag stutter, so it
 * waits for one to end. */
/* A button that a key has pressed is clicked a moment later, by a timer. That must not happen while
 * another thread reads the image, as both would then talk to GIMP. */
static gboolean is_pressing_button(GtkWindow *window) {
  GdkSeat *seat = gdk_display_get_default_seat(gtk_widget_get_display(GTK_WIDGET(window)));
  GdkDevice *keyboard = gdk_seat_get_keyboard(seat);
  return keyboard &&
         gtk_window_group_get_current_device_grab(gtk_window_get_group(window), keyboard);
}

static gboolean poll_image(gpointer data) {
  IbEditorWindow *editor = data;
  if (editor->has_dialog || editor->is_busy || editor->waiting_text ||
      is_pressing_button(editor->window) || editor->session->is_scrubbing ||
      ib_canvas_view_is_dragging(editor->canvas_view))
    return G_SOURCE_CONTINUE;
  if (editor->save_pending)
    ib_window_save(editor);
  else
    ib_window_sync(editor, editor->sync_pending);
  editor->sync_pending = FALSE;
  if (editor->close_pending)
    gtk_window_close(editor->window);
  return G_SOURCE_CONTINUE;
}

/* The message bars lie over the canvas view, so that the canvas never moves under the pointer. */
static GtkWidget *new_canvas_column(IbEditorWindow *editor) {
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *overlay = gtk_overlay_new();
  GtkWidget *bars = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_START, NULL);
  editor->canvas_view = IB_CANVAS_VIEW(ib_canvas_view_new(editor->session));
  editor->conflict_bar = ib_conflict_bar_new(editor);
  editor->outcome_bar = ib_outcome_bar_new();
  g_signal_connect(editor->canvas_view, "popup-menu", G_CALLBACK(on_canvas_menu), editor);
  gtk_style_context_add_class(gtk_widget_get_style_context(bars), GTK_STYLE_CLASS_BACKGROUND);
  gtk_container_add(GTK_CONTAINER(bars), editor->conflict_bar);
  gtk_container_add(GTK_CONTAINER(bars),
                    ib_recovery_bar_new(editor->session, editor->host->recovery_folder));
  gtk_container_add(GTK_CONTAINER(bars), editor->outcome_bar);
  gtk_container_add(GTK_CONTAINER(bars), ib_error_bar_new(editor->session));
  gtk_container_add(GTK_CONTAINER(overlay), GTK_WIDGET(editor->canvas_view));
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), bars);
  gtk_container_add(GTK_CONTAINER(column), ib_status_bar_new(editor->session));
  gtk_container_add(GTK_CONTAINER(column), overlay);
  return column;
}

static GtkWidget *new_box(GtkOrientation orientation, GtkWidget *const *parts) {
  GtkWidget *box = gtk_box_new(orientation, 0);
  for (; *parts; parts++)
    gtk_container_add(GTK_CONTAINER(box), *parts);
  return box;
}

#define ROW(...) new_box(GTK_ORIENTATION_HORIZONTAL, (GtkWidget *[]){__VA_ARGS__, NULL})
#define COLUMN(...) new_box(GTK_ORIENTATION_VERTICAL, (GtkWidget *[]){__VA_ARGS__, NULL})

static GtkWidget *new_contents(IbEditorWindow *editor) {
  GtkWidget *canvas = new_canvas_column(editor), *timeline = ib_timeline_new(editor);
  GtkWidget *key_strip = ib_key_strip_new(editor->session);
  g_signal_connect(timeline, "popup-menu", G_CALLBACK(on_keys_menu), editor);
  g_signal_connect(key_strip, "popup-menu", G_CALLBACK(on_keys_menu), editor);
  g_signal_connect(editor->track_list, "popup-menu", G_CALLBACK(on_tracks_menu), editor);
  GtkWidget *paned = g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *lower = COLUMN(ib_play_bar_new(editor), timeline, key_strip);
  gtk_widget_set_size_request(lower, -1, LOWER_HEIGHT);
  gtk_paned_pack1(GTK_PANED(paned), ROW(ib_toolbox_new(editor), canvas), TRUE, FALSE);
  gtk_paned_pack2(GTK_PANED(paned), lower, FALSE, FALSE);
  return COLUMN(ib_top_bar_new(editor), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL),
                ROW(paned, gtk_separator_new(GTK_ORIENTATION_VERTICAL), ib_panel_new(editor)));
}

static void on_change(GtkWidget *window, IbChanges changes) {
  if (changes & (IB_CHANGED_SCENE | IB_CHANGED_TIME | IB_CHANGED_OPTIONS))
    ib_window_follow_session(g_object_get_data(G_OBJECT(window), "editor-window"));
}

/* In a scene, paint with no strokes or bones is there to be moved. */
static const IbTool *choose_first_tool(const IbScene *scene) {
  const IbKey *first = ib_scene_key(scene, 0);
  gboolean is_paint = first->picture.pixels && first->paths->len == 0 && !ib_scene_rest_key(scene);
  if (scene->active->kind != IB_TRACK_ART || (is_paint && scene->active->name))
    return scene->active->kind == IB_TRACK_CAMERA ? &ib_camera_tool : &ib_move_tool;
  return ib_scene_rest_key(scene) ? &ib_pose_tool : &ib_draw_tool;
}

/* GIMP's themes paint every box, even the one inside a pressed button. */
static void override_theme(void) {
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
  gtk_css_provider_load_from_data(
      provider,
      "button box { background: none; }"
      "button.inbetween-small { min-height: 0; min-width: 0; margin: 0; border-width: 0;"
      "                         padding: 0 4px; }"
      "button.inbetween-small:checked { background: rgba(255, 128, 13, 0.35); }"
      "button.inbetween-tool { padding: 4px; }",
      -1, NULL);
  gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(provider),
                                            GTK_STYLE_PROVIDER_PRIORITY_USER);
}

void ib_editor_run(IbScene *scene, const IbHost *host) {
  g_autoptr(IbSession) session = ib_session_new(scene, choose_first_tool(scene));
  IbEditorWindow editor = {.host = host, .session = session};
  editor.window = g_object_new(GTK_TYPE_WINDOW, "title", _("Animation Editor"), "role",
                               "inbetween-editor", "default-width", WIDTH, "default-height", HEIGHT,
                               "window-position", GTK_WIN_POS_CENTER, NULL);
  GtkWidget *window = GTK_WIDGET(editor.window);
  override_theme();
  gtk_container_add(GTK_CONTAINER(window), new_contents(&editor));
  ib_playback_attach(window, session);
  g_object_set_data(G_OBJECT(window), "editor-window", &editor);
  ib_session_watch(session, G_CALLBACK(on_change), window);
  g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), &editor);
  g_signal_connect(window, "key-release-event", G_CALLBACK(stop_panning), &editor);
  g_signal_connect(window, "focus-out-event", G_CALLBACK(stop_panning), &editor);
  g_signal_connect(window, "delete-event", G_CALLBACK(on_delete), &editor);
  g_signal_connect(window, "focus-in-event", G_CALLBACK(on_focus), &editor);
  gtk_widget_grab_focus(GTK_WIDGET(editor.canvas_view));
  gtk_widget_show_all(window);

  guint poll_source = g_timeout_add(POLL_INTERVAL, poll_image, &editor);
  gtk_main();
  g_source_remove(poll_source);
  g_signal_handlers_disconnect_by_data(session, window);
  gtk_widget_destroy(window);
  g_clear_object(&editor.export_file);
  g_clear_object(&editor.text_file);
}
