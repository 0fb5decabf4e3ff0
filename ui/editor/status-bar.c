/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/status-bar.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/controls.h"
#include "ui/editor/tool.h"
#include "ui/labels.h"
#include "ui/notices.h"

/* Pixels. */
#define WARNINGS_WIDTH 520
#define WARNINGS_HEIGHT 360

/* Milliseconds for which matching goes on before it is shown. */
#define SPINNER_DELAY 300

static void update_hint(GtkWidget *label, IbChanges changes G_GNUC_UNUSED, IbSession *session) {
  gboolean has_message = session->message && !session->message_is_error;
  ib_label_show(label, has_message ? session->message : session->tool->hint(session));
}

static void update_warnings(GtkMenuButton *button, IbChanges changes, IbSession *session) {
  const IbPreparedScene *prepared = session->prepared;
  if (!(changes & IB_CHANGED_MATCHES) || (session->is_matching && prepared))
    return;
  const IbWarnings *warnings = prepared ? prepared->warnings : NULL;
  GtkWidget *notices = gtk_bin_get_child(GTK_BIN(gtk_menu_button_get_popover(button)));
  ib_notices_set(IB_NOTICES(notices), NULL, warnings);
  /* The hidden button keeps its space, or the canvas would move under the pointer. */
  gtk_widget_set_child_visible(GTK_WIDGET(button), warnings && warnings->len > 0);
}

static GtkWidget *new_warnings_button(IbSession *session) {
  GtkWidget *button = g_object_new(
      GTK_TYPE_MENU_BUTTON, "relief", GTK_RELIEF_NONE, "label", _("Warnings"), "always-show-image",
      TRUE, "image", gtk_image_new_from_icon_name("dialog-warning", GTK_ICON_SIZE_BUTTON), NULL);
  GtkWidget *popover = gtk_popover_new(button), *notices = ib_notices_new(WARNINGS_HEIGHT);
  g_object_set(notices, "width-request", WARNINGS_WIDTH, "margin", 8, NULL);
  gtk_container_add(GTK_CONTAINER(popover), notices);
  gtk_menu_button_set_popover(GTK_MENU_BUTTON(button), popover);

  ib_session_watch(session, G_CALLBACK(update_warnings), button);
  return ib_name_control(button, _("Warnings"), _("What may not come out as you mean it"));
}

/* Most edits are matched in a moment, and a label that flickered with each would distract. */
static gboolean show_matching(gpointer label) {
  g_object_steal_data(label, "delay");
  ib_label_show(label, _("Making in-betweens…"));
  return G_SOURCE_REMOVE;
}

static void cancel_delay(gpointer source) {
  g_source_remove(GPOINTER_TO_UINT(source));
}

static void update_matching(GtkWidget *label, IbChanges changes G_GNUC_UNUSED, IbSession *session) {
  if (session->prepared && !session->is_matching) {
    g_object_set_data(G_OBJECT(label), "delay", NULL);
    ib_label_show(label, "");
  } else if (!g_object_get_data(G_OBJECT(label), "delay")) {
    g_object_set_data_full(G_OBJECT(label), "delay",
                           GUINT_TO_POINTER(g_timeout_add(SPINNER_DELAY, show_matching, label)),
                           cancel_delay);
  }
}

GtkWidget *ib_status_bar_new(IbSession *session) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "margin-start", 8, NULL);
  GtkWidget *label = ib_line_label_new("");
  g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", FALSE, "wrap", TRUE,
               "lines", 2, NULL);
  /* There is always room for both lines, or the canvas would move under the pointer. */
  gtk_container_add(GTK_CONTAINER(box), gtk_label_new("\n"));
  g_object_bind_property(label, "label", label, "tooltip-text", G_BINDING_DEFAULT);
  gtk_box_pack_start(GTK_BOX(box), label, TRUE, TRUE, 0);
  GtkWidget *matching = g_object_new(GTK_TYPE_LABEL, "opacity", 0.7, "margin-start", 6, NULL);
  ib_session_watch(session, G_CALLBACK(update_matching), matching);
  gtk_container_add(GTK_CONTAINER(box), matching);
  gtk_container_add(GTK_CONTAINER(box), new_warnings_button(session));
  ib_session_watch(session, G_CALLBACK(update_hint), label);
  return box;
}

/* An error that prevents the animation from being shown cannot be dismissed. */
static void update_errors(GtkWidget *bar, IbChanges changes G_GNUC_UNUSED, IbSession *session) {
  const char *transient = session->message_is_error ? session->message : NULL;
  const GError *persistent = session->prepared ? session->prepared->error : NULL;
  if (transient || persistent)
    ib_notice_bar_show(bar, transient ? transient : persistent->message, transient != NULL);
  else
    gtk_widget_hide(bar);
}

GtkWidget *ib_error_bar_new(IbSession *session) {
  GtkWidget *bar = ib_notice_bar_new();
  g_signal_connect_swapped(bar, "response", G_CALLBACK(ib_session_clear_message), session);
  ib_session_watch(session, G_CALLBACK(update_errors), bar);
  return bar;
}
