/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/track-list.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/controls.h"
#include "ui/editor/time-axis.h"
#include "ui/editor/track-settings.h"
#include "ui/labels.h"

typedef struct {
  IbSession *session;
  GtkWidget *box, *settings;
  GPtrArray *rows; /* Row, from the top; rows are reused for whichever track is there */
  gboolean is_updating;
  int active; /* the id of the track that was last scrolled to */
} List;

typedef struct {
  List *list;
  int track;
  GtkWidget *box, *shows, *locks, *name, *label, *more;
} Row;

/* The opacity of the icon of a switch that is off. */
#define FAINT 0.25

static void on_flag(GtkWidget *button, const Row *row) {
  IbSession *session = row->list->session;
  if (row->list->is_updating)
    return;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  IbTrack *track = ib_scene_find_track(scene, row->track);
  if (button == row->shows)
    track->is_hidden = !track->is_hidden;
  else
    track->is_locked = !track->is_locked;
  ib_session_change(session, scene, NULL);
}

static void select_range(const List *list, const Row *row) {
  gboolean is_within = FALSE;
  int active = ib_session_scene(list->session)->active->id;
  for (guint i = 0; i < list->rows->len; i++) {
    int track = ((Row *)list->rows->pdata[i])->track,
        ends = (track == active) + (track == row->track);
    if (is_within || ends > 0)
      ib_ids_add(list->session->tracks, track);
    is_within ^= ends == 1;
  }
}

static void on_name(GtkWidget *button G_GNUC_UNUSED, const Row *row) {
  IbSession *session = row->list->session;
  GdkModifierType modifiers = 0;
  if (row->list->is_updating)
    return;
  gtk_get_current_event_state(&modifiers);
  if (modifiers & ib_extend_mask())
    select_range(row->list, row);
  else if (modifiers & ib_primary_mask() && row->track != ib_session_scene(session)->active->id)
    ib_ids_toggle(session->tracks, row->track);
  else if (!(modifiers & ib_primary_mask()))
    ib_session_select_track(session, row->track);
  ib_session_notify(session, IB_CHANGED_SELECTION);
}

void ib_track_list_open_settings(GtkWidget *widget) {
  const List *list = g_object_get_data(G_OBJECT(widget), "list");
  for (guint i = 0; i < list->rows->len; i++) {
    const Row *row = list->rows->pdata[i];
    if (row->track == ib_session_scene(list->session)->active->id)
      gtk_popover_set_relative_to(GTK_POPOVER(list->settings), row->more);
  }
  gtk_popover_popup(GTK_POPOVER(list->settings));
}

static void on_more(GtkWidget *button G_GNUC_UNUSED, const Row *row) {
  const List *list = row->list;
  ib_session_select_track(list->session, row->track);
  ib_track_list_open_settings(list->box);
}

static gboolean on_name_press(GtkWidget *button, GdkEvent *event, const Row *row) {
  const List *list = row->list;
  gboolean is_handled = FALSE;
  if (gdk_event_triggers_context_menu(event)) {
    if (!ib_ids_have(list->session->tracks, row->track))
      ib_session_select_track(list->session, row->track);
    g_signal_emit_by_name(list->box, "popup-menu", &is_handled);
  } else if (event->type == GDK_2BUTTON_PRESS &&
             !(event->button.state & (ib_primary_mask() | ib_extend_mask()))) {
    on_more(button, row);
    is_handled = TRUE;
  }
  return is_handled;
}

static GtkWidget *add_button(Row *row, GType type, const char *icon, GCallback on_click) {
  GtkWidget *button = ib_small_button_new(type, icon);
  gtk_box_pack_start(GTK_BOX(row->box), button, !icon, TRUE, 0);
  g_signal_connect(button, "clicked", on_click, row);
  return button;
}

static void add_row(List *list) {
  Row *row = g_new0(Row, 1);
  row->list = list;
  row->box = g_object_new(GTK_TYPE_BOX, "height-request", IB_ROW_HEIGHT, NULL);
  row->shows = add_button(row, GTK_TYPE_BUTTON, "gimp-visible", G_CALLBACK(on_flag));
  row->locks = add_button(row, GTK_TYPE_BUTTON, "gimp-lock", G_CALLBACK(on_flag));
  row->name = add_button(row, GTK_TYPE_TOGGLE_BUTTON, NULL, G_CALLBACK(on_name));
  row->more = add_button(row, GTK_TYPE_BUTTON, "gimp-tool-options", G_CALLBACK(on_more));
  row->label = ib_line_label_new(NULL);
  gtk_container_add(GTK_CONTAINER(row->name), row->label);
  g_signal_connect(row->name, "button-press-event", G_CALLBACK(on_name_press), row);
  g_object_set_data_full(G_OBJECT(row->box), "row", row, g_free);
  gtk_container_add(GTK_CONTAINER(list->box), row->box);
  gtk_widget_show_all(row->box);
  g_ptr_array_add(list->rows, row);
}

static void name_button(GtkWidget *button, char *name, const char *tooltip) {
  if (g_strcmp0(atk_object_get_name(gtk_widget_get_accessible(button)), name) != 0)
    ib_name_control(button, name, tooltip);
  g_free(name);
}

static void update_row(Row *row, const IbTrack *track) {
  g_autofree char *label = ib_track_label(track);
  row->track = track->id;
  ib_label_show(row->label, label);
  name_button(row->name, g_strdup_printf(_("Track “%s”"), label),
              _("Click to select this track, or Ctrl+click to select several"));
  name_button(row->shows,
              g_strdup_printf(track->is_hidden ? _("Show “%s”") : _("Hide “%s”"), label),
              _("Show or hide this track while you edit. Frames always have it."));
  name_button(row->locks,
              g_strdup_printf(track->is_locked ? _("Unlock “%s”") : _("Lock “%s”"), label),
              _("A locked track cannot be changed, or clicked on the canvas"));
  name_button(row->more, g_strdup_printf(_("Settings of “%s”"), label),
              _("Its name, start, end, loop, step and parent"));
  gtk_widget_set_opacity(gtk_button_get_image(GTK_BUTTON(row->shows)),
                         track->is_hidden ? FAINT : 1);
  gtk_widget_set_opacity(gtk_button_get_image(GTK_BUTTON(row->locks)),
                         track->is_locked ? 1 : FAINT);
  gtk_widget_set_sensitive(row->shows, track->kind != IB_TRACK_CAMERA);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->name),
                               ib_ids_have(row->list->session->tracks, track->id));
}

static void scroll_to_active(List *list, const IbScene *scene) {
  GtkWidget *scrolled = gtk_widget_get_ancestor(list->box, GTK_TYPE_SCROLLED_WINDOW);
  double top = (double)(scene->tracks->len - 1 - ib_scene_track_index(scene, scene->active->id)) *
               IB_ROW_HEIGHT;
  if (!scrolled || list->active == scene->active->id || !gtk_widget_get_mapped(scrolled))
    return;
  list->active = scene->active->id;
  gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scrolled)), top,
                            top + IB_ROW_HEIGHT);
}

static void on_change(GtkWidget *box, IbChanges changes, IbSession *session) {
  List *list = g_object_get_data(G_OBJECT(box), "list");
  const IbScene *scene = ib_session_scene(session);
  if (!list || !(changes & (IB_CHANGED_SCENE | IB_CHANGED_SELECTION | IB_CHANGED_PREPARED)))
    return;
  list->is_updating = TRUE;
  while (list->rows->len < scene->tracks->len)
    add_row(list);
  while (list->rows->len > scene->tracks->len) {
    const Row *row = g_ptr_array_steal_index(list->rows, list->rows->len - 1);
    if (gtk_popover_get_relative_to(GTK_POPOVER(list->settings)) == row->more)
      gtk_popover_set_relative_to(GTK_POPOVER(list->settings), box);
    gtk_widget_destroy(row->box);
  }
  for (guint i = 0; i < list->rows->len; i++)
    update_row(list->rows->pdata[i], ib_scene_track(scene, scene->tracks->len - 1 - i));
  list->is_updating = FALSE;
  scroll_to_active(list, scene);
}

static void on_destroy(GtkWidget *box) {
  List *list = g_object_steal_data(G_OBJECT(box), "list");
  if (!list)
    return;
  gtk_widget_destroy(list->settings);
  g_object_unref(list->settings);
  g_ptr_array_unref(list->rows);
  g_free(list);
}

GtkWidget *ib_track_list_new(IbEditorWindow *editor) {
  List *list = g_new(List, 1);
  *list =
      (List){editor->session, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), .rows = g_ptr_array_new()};
  list->settings = g_object_ref_sink(ib_track_settings_new(editor->session, list->box));
  g_object_set_data(G_OBJECT(list->box), "list", list);
  g_signal_connect(list->box, "destroy", G_CALLBACK(on_destroy), NULL);
  ib_session_watch(editor->session, G_CALLBACK(on_change), list->box);
  return list->box;
}
