/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/toolbars.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/busy-bar.h"
#include "ui/editor/command.h"
#include "ui/editor/controls.h"
#include "ui/editor/tool.h"
#include "ui/labels.h"

#define SPACING 8

/* The tools for strokes fill the first column. */
#define TOOLS_DOWN 6

/* Milliseconds between changes to the time and the frame number while playing. */
#define CLOCK_INTERVAL 120

static void update_save_button(GtkWidget *button, IbChanges changes G_GNUC_UNUSED) {
  const IbEditorWindow *editor = g_object_get_data(G_OBJECT(button), "editor-window");
  gtk_widget_set_sensitive(button, !ib_window_is_saved(editor));
}

GtkWidget *ib_top_bar_new(IbEditorWindow *editor) {
  GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), *menus = ib_menu_bar_new(editor);
  GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "spacing", SPACING, "margin", 4, NULL);
  GtkWidget *save = ib_command_button_new(editor, "save", _("Save"));
  GtkWidget *parts[] = {
      ib_command_row_new(editor, (const char *[]){"undo", "redo", NULL}),
      ib_command_row_new(editor, (const char *[]){"zoom-out", "zoom-fit", "zoom-in", NULL}),
      save,
      ib_command_button_new(editor, "make-frames", _("Make Frames")),
      ib_command_button_new(editor, "export", _("Export…")),
  };
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_container_add(GTK_CONTAINER(buttons), parts[i]);
  g_object_set_data(G_OBJECT(save), "editor-window", editor);
  ib_session_watch(editor->session, G_CALLBACK(update_save_button), save);
  gtk_widget_set_valign(menus, GTK_ALIGN_CENTER);
  gtk_container_add(GTK_CONTAINER(bar), menus);
  gtk_container_add(GTK_CONTAINER(bar), ib_busy_bar_new(editor));
  gtk_box_pack_end(GTK_BOX(bar), buttons, FALSE, FALSE, 0);
  return bar;
}

static void on_tool(GtkToggleButton *button, IbEditorWindow *editor) {
  const IbTool *tool = g_object_get_data(G_OBJECT(button), "tool");
  if (gtk_toggle_button_get_active(button) && editor->session->tool != tool)
    ib_window_pick_tool(editor, tool);
}

static void update_tool_button(GtkToggleButton *button, IbChanges changes G_GNUC_UNUSED,
                               IbSession *session) {
  if (session->tool == g_object_get_data(G_OBJECT(button), "tool"))
    gtk_toggle_button_set_active(button, TRUE);
}

GtkWidget *ib_toolbox_new(IbEditorWindow *editor) {
  GtkWidget *box = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "margin", 2, NULL);
  GtkWidget *button = NULL;
  for (const IbTool *const *each = ib_tools; *each; each++) {
    const IbTool *tool = *each;
    button = g_object_new(GTK_TYPE_RADIO_BUTTON, "group", button, "draw-indicator", FALSE, "relief",
                          GTK_RELIEF_NONE, "focus-on-click", FALSE, NULL);
    g_object_set(button, "label", _(tool->label), "always-show-image", TRUE, "image-position",
                 GTK_POS_TOP, "image",
                 gtk_image_new_from_icon_name(tool->icon, GTK_ICON_SIZE_LARGE_TOOLBAR), NULL);
    g_autofree char *tooltip = ib_tooltip_with_key(tool->tooltip, tool->accelerator);
    g_object_set_data(G_OBJECT(button), "tool", (gpointer)tool);
    ib_session_watch(editor->session, G_CALLBACK(update_tool_button), button);
    g_signal_connect(button, "toggled", G_CALLBACK(on_tool), editor);
    int index = (int)(each - ib_tools);
    gtk_style_context_add_class(gtk_widget_get_style_context(button), "inbetween-tool");
    gtk_grid_attach(GTK_GRID(box), ib_name_control(button, _(tool->label), tooltip),
                    index / TOOLS_DOWN, index % TOOLS_DOWN, 1, 1);
  }
  return box;
}

static void update_play_button(GtkButton *button, IbChanges changes, IbSession *session) {
  if (changes & IB_CHANGED_OPTIONS)
    g_object_set(gtk_button_get_image(button), "icon-name",
                 session->is_playing ? "media-playback-pause" : "media-playback-start", NULL);
}

/* Limits a label's updates during playback, as each one lays the window out again and is sent to
 * any screen reader. */
static gboolean is_throttled(GtkWidget *label, IbChanges changes, const IbSession *session) {
  int tick = (int)(g_get_monotonic_time() / 1000 / CLOCK_INTERVAL);
  int last = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(label), "tick"));
  g_object_set_data(G_OBJECT(label), "tick", GINT_TO_POINTER(tick));
  return session->is_playing && changes == IB_CHANGED_TIME && tick == last;
}

static void update_time_label(GtkWidget *label, IbChanges changes, IbSession *session) {
  if (is_throttled(label, changes, session))
    return;
  g_autofree char *text = g_strdup_printf(_("%.2f s"), session->time / 1000);
  ib_label_show(label, text);
}

static void update_frame_label(GtkWidget *label, IbChanges changes, IbSession *session) {
  if (is_throttled(label, changes, session))
    return;
  const IbPreparedScene *prepared = session->prepared;
  gboolean has_frame =
      prepared && ib_prepared_moves(prepared) && session->time < ib_prepared_end(prepared) + 1;
  g_autofree char *text =
      has_frame
          ? g_strdup_printf(_("Frame %u of %u"), ib_prepared_frame(prepared, session->time) + 1,
                            ib_plan_timing(prepared->plan)->frames->len)
          : g_strdup("");
  ib_label_show(label, text);
}

GtkWidget *ib_play_bar_new(IbEditorWindow *editor) {
  GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", SPACING, "margin", 4, NULL);
  GtkWidget *playing = ib_command_row_new(editor, (const char *[]){"stop", "previous-frame", NULL});
  GtkWidget *play = ib_command_button_new(editor, "play", NULL);
  GtkWidget *time = g_object_new(GTK_TYPE_LABEL, "width-chars", 7, "xalign", 1.0, NULL);
  GtkWidget *frame = ib_line_label_new(NULL);
  GtkWidget *shown = ib_linked_box_new(), *keys = ib_linked_box_new();
  gtk_widget_set_size_request(play, 60, -1);
  gtk_container_add(GTK_CONTAINER(playing), play);
  gtk_container_add(GTK_CONTAINER(playing), ib_command_button_new(editor, "next-frame", NULL));
  gtk_container_add(GTK_CONTAINER(shown),
                    ib_command_button_new(editor, "onion-skins", _("Onion Skins")));
  gtk_container_add(GTK_CONTAINER(shown), ib_command_button_new(editor, "trail", _("Trail")));
  gtk_container_add(GTK_CONTAINER(keys), ib_command_button_new(editor, "make-key", _("New Key")));
  gtk_container_add(GTK_CONTAINER(keys), ib_command_button_new(editor, "update-key", _("Update")));
  gtk_container_add(GTK_CONTAINER(keys), ib_command_button_new(editor, "delete-key", _("Delete")));
  ib_session_watch(editor->session, G_CALLBACK(update_play_button), play);
  ib_session_watch(editor->session, G_CALLBACK(update_time_label), time);
  ib_session_watch(editor->session, G_CALLBACK(update_frame_label), frame);

  gtk_container_add(GTK_CONTAINER(bar), playing);
  gtk_container_add(GTK_CONTAINER(bar), time);
  gtk_box_pack_start(GTK_BOX(bar), frame, TRUE, TRUE, 0);
  gtk_box_pack_start(GTK_BOX(bar), keys, FALSE, FALSE, SPACING);
  gtk_container_add(GTK_CONTAINER(bar), shown);
  return bar;
}
