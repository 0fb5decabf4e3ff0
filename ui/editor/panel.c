/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/panel.h"

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"
#include "ui/editor/controls.h"
#include "ui/editor/gap-section.h"
#include "ui/editor/tool-options.h"

#define MAX_SPEED 8

typedef struct {
  IbSession *session;
  gboolean is_updating;
  GtkWidget *frame_rate, *length, *loop, *spline;
} Panel;

static void on_edit(GtkWidget *control, Panel *panel) {
  IbSession *session = panel->session;
  if (panel->is_updating)
    return;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  if (control == panel->frame_rate)
    scene->settings.frame_rate = gtk_spin_button_get_value(GTK_SPIN_BUTTON(control));
  else if (control == panel->length)
    scene->duration =
        MIN(floor(gtk_spin_button_get_value(GTK_SPIN_BUTTON(control)) * ib_scene_frame_time(scene)),
            IB_MAX_TIME);
  else if (control == panel->loop)
    scene->settings.loop = (IbLoop)gtk_combo_box_get_active(GTK_COMBO_BOX(control));
  else
    scene->settings.spline = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(control));
  ib_session_change(session, scene, GTK_IS_SPIN_BUTTON(control) ? control : NULL);
}

static void update_panel(GtkWidget *widget, IbChanges changes, IbSession *session) {
  Panel *panel = g_object_get_data(G_OBJECT(widget), "panel");
  const IbScene *scene = ib_session_scene(session);
  if (!(changes & IB_CHANGED_SCENE))
    return;
  panel->is_updating = TRUE;
  ib_spin_show(panel->frame_rate, scene->settings.frame_rate);
  ib_spin_show(panel->length, ceil(scene->duration / ib_scene_frame_time(scene)));
  gtk_combo_box_set_active(GTK_COMBO_BOX(panel->loop), (int)scene->settings.loop);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(panel->spline), scene->settings.spline);
  panel->is_updating = FALSE;
}

static GtkWidget *add(Panel *panel, GtkWidget *grid, const char *label, const char *tooltip,
                      GtkWidget *control) {
  return ib_grid_add(grid, label, tooltip, ib_control_watch(control, G_CALLBACK(on_edit), panel));
}

static GtkWidget *new_animation_section(Panel *panel, GtkSizeGroup *labels) {
  static const IbChoice loops[] = {
      {"once", N_("Once")}, {"cycle", N_("Cycle")}, {"ping-pong", N_("Ping-pong")}, {0}};
  GtkWidget *grid = ib_section_new(_("Animation"), labels);
  panel->frame_rate =
      add(panel, grid, _("Frame rate"), _("Frames a second"), ib_spin_new(0.1, 1000, 1, 2));
  panel->length = add(panel, grid, _("Length"),
                      _("Frames in all. Auto lasts until every track has played once."),
                      ib_automatic_spin_new(0, IB_MAX_FRAMES));
  panel->loop = add(panel, grid, _("Loop"), _("What follows the last key"), ib_combo_new(loops));
  panel->spline =
      ib_grid_add_check(grid, _("Smooth through keys"),
                        _("Pass through keys without a sudden change of speed or direction"));
  g_signal_connect(panel->spline, "toggled", G_CALLBACK(on_edit), panel);
  return grid;
}

static void on_speed(GtkSpinButton *spin, IbSession *session) {
  session->speed = gtk_spin_button_get_value(spin);
}

static void on_draft(GtkComboBox *combo, IbSession *session) {
  session->draft = (int)g_ascii_strtoll(gtk_combo_box_get_active_id(combo), NULL, 10);
}

static GtkWidget *new_playing_section(IbSession *session, GtkSizeGroup *labels) {
  static const IbChoice drafts[] = {
      {"0", N_("Automatic")}, {"1", N_("Full")}, {"2", N_("Half")}, {"4", N_("Quarter")}, {0}};
  GtkWidget *grid = ib_section_new(_("Preview"), labels);
  GtkWidget *speed = ib_spin_new(-MAX_SPEED, MAX_SPEED, 0.25, 2), *draft = ib_combo_new(drafts);
  ib_spin_show(speed, session->speed);
  gtk_combo_box_set_active(GTK_COMBO_BOX(draft), 0);
  g_signal_connect(speed, "value-changed", G_CALLBACK(on_speed), session);
  g_signal_connect(draft, "changed", G_CALLBACK(on_draft), session);
  ib_grid_add(grid, _("Speed"), _("How fast it plays; below 0 is backwards"), speed);
  ib_grid_add(grid, _("Draft"),
              _("The size at which frames are drawn while they move. Smaller is faster. At rest "
                "they are always exact."),
              draft);
  return grid;
}

/* The sections that every tool has stay at the foot, so that they do not move as tools change. */
GtkWidget *ib_panel_new(IbEditorWindow *editor) {
  Panel *panel = g_new0(Panel, 1);
  panel->session = editor->session;
  g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                                "margin", 8, NULL);
  gtk_box_pack_start(GTK_BOX(box), ib_tool_options_new(editor, labels), TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(box), ib_gap_section_new(editor->session, labels));
  gtk_container_add(GTK_CONTAINER(box), new_animation_section(panel, labels));
  gtk_container_add(GTK_CONTAINER(box), new_playing_section(editor->session, labels));

  GtkWidget *scrolled = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "hexpand", FALSE, NULL);
  gtk_container_add(GTK_CONTAINER(scrolled), box);
  g_object_set_data_full(G_OBJECT(scrolled), "panel", panel, g_free);
  ib_session_watch(editor->session, G_CALLBACK(update_panel), scrolled);
  return scrolled;
}
