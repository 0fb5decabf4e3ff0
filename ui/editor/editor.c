/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/editor.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/advice.h"
#include "ui/editor/bars.h"
#include "ui/editor/command.h"
#include "ui/editor/making.h"
#include "ui/editor/panel.h"
#include "ui/editor/playback.h"
#include "ui/editor/rescue.h"
#include "ui/editor/saving.h"
#include "ui/editor/strip.h"
#include "ui/editor/timeline.h"
#include "ui/editor/tool.h"

/* Pixels: what a screen of 1366 x 768 has left beside a panel and a title bar. */
#define WIDTH 1200
#define HEIGHT 690

/* Milliseconds between looks at the image. */
#define WATCH_INTERVAL 1000

static gboolean on_easel_menu(GtkWidget *easel, IbDesk *desk) {
  static const char *const strokes[] = {
      "cut", "copy",       "paste",       "",  "end-strokes", "delete-strokes",
      "",    "select-all", "select-none", NULL};
  static const char *const bones[] = {"pin",        "delete-chain", "",     "copy-pose",
                                      "paste-pose", "mirror-pose",  "rest", NULL};
  ib_desk_pop_up(desk, easel, ib_tool_is_for_bones(desk->session->tool) ? bones : strokes);
  return TRUE;
}

static gboolean on_keys_menu(GtkWidget *over, IbDesk *desk) {
  static const char *const keys[] = {"make-key",     "update-key",    "delete-key",   "",
                                     "insert-frame", "insert-second", "remove-frame", NULL};
  ib_desk_pop_up(desk, over, keys);
  return TRUE;
}

/* Letters are commands even while a number is being typed. Enter leaves the number. */
static gboolean on_key(GtkWindow *window, GdkEventKey *event, IbDesk *desk) {
  GtkWidget *focus = gtk_window_get_focus(window);
  gboolean is_letter = g_unichar_isalpha(gdk_keyval_to_unicode(event->keyval));
  gboolean is_enter = event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter;
  if (GTK_IS_SPIN_BUTTON(focus) && is_enter) {
    gtk_spin_button_update(GTK_SPIN_BUTTON(focus));
    gtk_widget_grab_focus(GTK_WIDGET(desk->easel));
    return GDK_EVENT_STOP;
  }
  if (GTK_IS_ENTRY(focus) && (!is_letter || event->state & GDK_CONTROL_MASK) &&
      gtk_window_propagate_key_event(window, event))
    return GDK_EVENT_STOP;
  /* On a button that has the focus, Space presses it. */
  if (event->keyval == GDK_KEY_space && !GTK_IS_BUTTON(focus)) {
    ib_easel_set_panning(desk->easel, TRUE);
    return GDK_EVENT_STOP;
  }
  if (is_enter)
    ib_easel_finish(desk->easel);
  return ib_desk_press_key(desk, event);
}

/* A key is let go, or the window loses the focus. */
static gboolean on_let_go(GtkWidget *window G_GNUC_UNUSED, GdkEvent *event, IbDesk *desk) {
  if (event->type == GDK_FOCUS_CHANGE || event->key.keyval == GDK_KEY_space)
    ib_easel_set_panning(desk->easel, FALSE);
  return GDK_EVENT_PROPAGATE;
}

static gboolean on_delete(GtkWidget *window G_GNUC_UNUSED, GdkEvent *event G_GNUC_UNUSED,
                          IbDesk *desk) {
  if (!desk->is_asking && ib_desk_may_close(desk))
    gtk_main_quit();
  return GDK_EVENT_STOP;
}

static gboolean on_focus(GtkWidget *window G_GNUC_UNUSED, GdkEvent *event G_GNUC_UNUSED,
                         IbDesk *desk) {
  desk->owes_look = desk->is_making;
  if (!desk->is_asking && !desk->is_making)
    ib_desk_catch_up(desk, TRUE);
  return GDK_EVENT_PROPAGATE;
}

/* Asking GIMP would make a drag stutter. */
static gboolean watch_image(gpointer data) {
  IbDesk *desk = data;
  if (desk->is_asking || desk->is_making || desk->session->is_scrubbing ||
      ib_easel_is_held(desk->easel))
    return G_SOURCE_CONTINUE;
  if (desk->owes_save)
    ib_desk_save(desk);
  else
    ib_desk_catch_up(desk, desk->owes_look);
  desk->owes_look = FALSE;
  if (desk->owes_close)
    gtk_window_close(desk->window);
  return G_SOURCE_CONTINUE;
}

/* Bars lie over the easel, so that the canvas never moves under the pointer. */
static GtkWidget *new_stage(IbDesk *desk) {
  GtkWidget *stage = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *overlay = gtk_overlay_new();
  GtkWidget *bars = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_START, NULL);
  desk->easel = IB_EASEL(ib_easel_new(desk->session));
  desk->conflict = ib_conflict_bar_new(desk);
  desk->outcome = ib_outcome_bar_new();
  g_signal_connect(desk->easel, "popup-menu", G_CALLBACK(on_easel_menu), desk);
  gtk_style_context_add_class(gtk_widget_get_style_context(bars), GTK_STYLE_CLASS_BACKGROUND);
  gtk_container_add(GTK_CONTAINER(bars), desk->conflict);
  gtk_container_add(GTK_CONTAINER(bars),
                    ib_rescue_bar_new(desk->session, desk->host->rescue_folder));
  gtk_container_add(GTK_CONTAINER(bars), desk->outcome);
  gtk_container_add(GTK_CONTAINER(bars), ib_error_bar_new(desk->session));
  gtk_container_add(GTK_CONTAINER(overlay), GTK_WIDGET(desk->easel));
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), bars);
  gtk_container_add(GTK_CONTAINER(stage), ib_advice_new(desk->session));
  gtk_container_add(GTK_CONTAINER(stage), overlay);
  return stage;
}

static GtkWidget *new_contents(IbDesk *desk) {
  GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *middle = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *timeline = ib_timeline_new(desk->session);
  GtkWidget *strip = ib_strip_new(desk->session);
  g_signal_connect(timeline, "popup-menu", G_CALLBACK(on_keys_menu), desk);
  g_signal_connect(strip, "popup-menu", G_CALLBACK(on_keys_menu), desk);
  gtk_container_add(GTK_CONTAINER(middle), ib_toolbox_new(desk));
  gtk_container_add(GTK_CONTAINER(middle), new_stage(desk));
  gtk_container_add(GTK_CONTAINER(middle), ib_panel_new(desk));
  GtkWidget *parts[] = {
      ib_top_bar_new(desk),
      gtk_separator_new(GTK_ORIENTATION_HORIZONTAL),
      middle,
      gtk_separator_new(GTK_ORIENTATION_HORIZONTAL),
      ib_play_bar_new(desk),
      timeline,
      strip,
  };
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_container_add(GTK_CONTAINER(rows), parts[i]);
  return rows;
}

/* GIMP's themes paint every box, even the one inside a pressed button. */
static void mend_theme(void) {
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
  gtk_css_provider_load_from_data(provider, "button box { background: none; }", -1, NULL);
  gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(provider),
                                            GTK_STYLE_PROVIDER_PRIORITY_USER);
}

void ib_editor_run(IbWork *work, const IbHost *host) {
  g_autoptr(IbSession) session =
      ib_session_new(work, ib_work_rest_key(work) >= 0 ? &ib_pose_tool : &ib_draw_tool);
  IbDesk desk = {.host = host, .session = session};
  desk.window = g_object_new(GTK_TYPE_WINDOW, "title", _("Animation Editor"), "role",
                             "inbetween-editor", "default-width", WIDTH, "default-height", HEIGHT,
                             "window-position", GTK_WIN_POS_CENTER, NULL);
  GtkWidget *window = GTK_WIDGET(desk.window);
  mend_theme();
  gtk_container_add(GTK_CONTAINER(window), new_contents(&desk));
  ib_playback_attach(window, session);
  g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), &desk);
  g_signal_connect(window, "key-release-event", G_CALLBACK(on_let_go), &desk);
  g_signal_connect(window, "focus-out-event", G_CALLBACK(on_let_go), &desk);
  g_signal_connect(window, "delete-event", G_CALLBACK(on_delete), &desk);
  g_signal_connect(window, "focus-in-event", G_CALLBACK(on_focus), &desk);
  gtk_widget_grab_focus(GTK_WIDGET(desk.easel));
  gtk_widget_show_all(window);

  guint watch = g_timeout_add(WATCH_INTERVAL, watch_image, &desk);
  gtk_main();
  g_source_remove(watch);
  gtk_widget_destroy(window);
  g_clear_object(&desk.export_file);
  g_clear_object(&desk.text_file);
}
