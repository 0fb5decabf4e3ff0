/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/timeline.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/command.h"
#include "ui/editor/lanes.h"
#include "ui/editor/ruler.h"
#include "ui/editor/track-list.h"

/* Pixels. */
#define HEADS_WIDTH 180

static void on_change(GtkWidget *timeline, IbChanges changes) {
  IbTimeAxis *axis = g_object_get_data(G_OBJECT(timeline), "axis");
  if (axis->lanes && changes != IB_CHANGED_TWEAK)
    ib_axis_update(axis, changes);
}

static gboolean pass_menu_on(GtkWidget *timeline) {
  gboolean is_handled = FALSE;
  g_signal_emit_by_name(timeline, "popup-menu", &is_handled);
  return is_handled;
}

/* The rest pose is a mode, so its switch stands before the first frame. */
static GtkWidget *new_top_row(IbEditorWindow *editor, GtkWidget *ruler) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *rest = ib_command_button_new(editor, "rest-mode", _("Rest Pose"));
  gtk_style_context_add_class(gtk_widget_get_style_context(rest), "inbetween-small");
  g_object_set(rest, "width-request", HEADS_WIDTH - 4, "margin", 2, NULL);
  g_object_set(gtk_bin_get_child(GTK_BIN(rest)), "ellipsize", PANGO_ELLIPSIZE_END,
               "max-width-chars", 1, NULL);
  gtk_container_add(GTK_CONTAINER(row), rest);
  gtk_container_add(GTK_CONTAINER(row), ruler);
  return row;
}

GtkWidget *ib_timeline_new(IbEditorWindow *editor) {
  IbTimeAxis *axis = g_new(IbTimeAxis, 1);
  *axis = (IbTimeAxis){editor->session, .zoom = 1, .dragged_time = -1};
  axis->ruler = ib_ruler_new(axis);
  axis->lanes = ib_lanes_new(axis);
  editor->track_list = ib_track_list_new(editor);
  g_object_set(editor->track_list, "width-request", HEADS_WIDTH, "hexpand", FALSE, NULL);

  GtkWidget *timeline = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
            *rows = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *scrolled =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                   "min-content-height", 2 * IB_ROW_HEIGHT, NULL);
  gtk_container_add(GTK_CONTAINER(rows), editor->track_list);
  gtk_container_add(GTK_CONTAINER(rows), axis->lanes);
  gtk_container_add(GTK_CONTAINER(scrolled), rows);
  gtk_viewport_set_shadow_type(GTK_VIEWPORT(gtk_widget_get_parent(rows)), GTK_SHADOW_NONE);
  gtk_container_add(GTK_CONTAINER(timeline), new_top_row(editor, axis->ruler));
  gtk_box_pack_start(GTK_BOX(timeline), scrolled, TRUE, TRUE, 0);

  g_object_set_data_full(G_OBJECT(timeline), "axis", axis, g_free);
  g_signal_connect(axis->lanes, "destroy", G_CALLBACK(gtk_widget_destroyed),
                   (gpointer)&axis->lanes);
  g_signal_connect_swapped(axis->lanes, "popup-menu", G_CALLBACK(pass_menu_on), timeline);
  ib_session_watch(editor->session, G_CALLBACK(on_change), timeline);
  return timeline;
}
