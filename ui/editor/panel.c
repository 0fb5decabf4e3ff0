/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/panel.h"

#include <glib/gi18n-lib.h>

#include "core/edit/keys.h"
#include "core/model/limits.h"
#include "ui/editor/controls.h"
#include "ui/editor/tool-options.h"

typedef struct {
  IbSession *session;
  gboolean is_updating;
  int key; /* the id of the key whose gap shows: the playhead's, except while playing */
  GtkWidget *heading, *duration;
  GtkWidget *gap[IB_GAP_MEMBERS];
  GtkWidget *frame_rate, *loop, *spline;
} Panel;

static guint shown_key(const Panel *panel) {
  return MAX(ib_scene_find_key(ib_session_scene(panel->session), panel->key), 0);
}

static double value_of(GtkWidget *control) {
  return GTK_IS_SPIN_BUTTON(control) ? gtk_spin_button_get_value(GTK_SPIN_BUTTON(control))
                                     : gtk_combo_box_get_active(GTK_COMBO_BOX(control));
}

/* The playhead stays in its gap, so that the panel goes on showing that one. */
static void set_duration(const Panel *panel, IbScene *scene, double duration) {
  IbSession *session = panel->session;
  guint index = shown_key(panel);
  double start = ib_scene_key(scene, index)->time;
  ib_scene_set_duration(scene, index, duration);
  if (session->time > start + duration - IB_LEAST_GAP)
    session->time = start;
}

static void on_edit(GtkWidget *control, Panel *panel) {
  IbSession *session = panel->session;
  if (panel->is_updating)
    return;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  IbKey *key = ib_scene_key(scene, shown_key(panel));
  for (int member = 0; member < IB_GAP_MEMBERS; member++)
    if (control == panel->gap[member])
      key->gap[member] = (int)value_of(control);
  if (control == panel->gap[IB_GAP_EASING])
    key->curve = (IbTimingCurve){0};
  if (control == panel->duration)
    set_duration(panel, scene, value_of(control));
  else if (control == panel->frame_rate)
    scene->settings.frame_rate = value_of(control);
  else if (control == panel->loop)
    scene->settings.loop = (IbLoop)value_of(control);
  else if (control == panel->spline)
    scene->settings.spline = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(control));
  ib_session_change(session, scene, GTK_IS_SPIN_BUTTON(control) ? control : NULL);
}

static void update_gap(Panel *panel, const IbScene *scene) {
  guint index = shown_key(panel);
  const IbKey *key = ib_scene_key(scene, index);
  gboolean has_gap =
      key != ib_scene_last_key(scene) || ib_scene_loop(scene, scene->active) == IB_LOOP_CYCLE;
  g_autofree char *name = ib_tags_strip(key->name);
  g_autofree char *heading =
      g_strdup_printf(has_gap ? _("Gap after “%s”") : _("Hold on “%s”"), name);
  ib_label_show(panel->heading, heading);
  ib_spin_show(panel->duration, round(ib_scene_duration(scene, index)));
  gtk_combo_box_set_active(GTK_COMBO_BOX(panel->gap[IB_GAP_EASING]),
                           ib_scene_gap(scene, scene->active, key, IB_GAP_EASING));
  ib_spin_show(panel->gap[IB_GAP_INBETWEENS],
               ib_scene_gap(scene, scene->active, key, IB_GAP_INBETWEENS));
  ib_spin_show(panel->gap[IB_GAP_TURNS], ib_scene_gap(scene, scene->active, key, IB_GAP_TURNS));
  for (int member = 0; member < IB_GAP_MEMBERS; member++)
    gtk_widget_set_sensitive(panel->gap[member], has_gap);
}

static void update_panel(GtkWidget *widget, IbChanges changes, IbSession *session) {
  Panel *panel = g_object_get_data(G_OBJECT(widget), "panel");
  const IbScene *scene = ib_session_scene(session);
  int key = session->is_playing
                ? panel->key
                : ib_scene_key(scene, MAX(ib_scene_key_before(scene, session->time), 0))->id;
  if (key == panel->key && !(changes & IB_CHANGED_SCENE))
    return;
  panel->key = key;
  panel->is_updating = TRUE;
  update_gap(panel, scene);
  ib_spin_show(panel->frame_rate, scene->settings.frame_rate);
  gtk_combo_box_set_active(GTK_COMBO_BOX(panel->loop), (int)scene->settings.loop);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(panel->spline), scene->settings.spline);
  panel->is_updating = FALSE;
}

static gboolean show_automatic(GtkSpinButton *spin) {
  if (gtk_spin_button_get_value(spin) >= 0)
    return FALSE;
  gtk_entry_set_text(GTK_ENTRY(spin), C_("in-betweens", "Auto"));
  return TRUE;
}

static int read_automatic(GtkSpinButton *spin, double *value) {
  if (g_ascii_isdigit(*gtk_entry_get_text(GTK_ENTRY(spin))))
    return FALSE;
  *value = -1;
  return TRUE;
}

static GtkWidget *add(Panel *panel, GtkWidget *grid, const char *label, const char *tooltip,
                      GtkWidget *control) {
  g_signal_connect(control, GTK_IS_SPIN_BUTTON(control) ? "value-changed" : "changed",
                   G_CALLBACK(on_edit), panel);
  return ib_grid_add(grid, label, tooltip, control);
}

static GtkWidget *new_gap_section(Panel *panel, GtkSizeGroup *labels) {
  GtkWidget *grid = ib_section_new(NULL, labels), *count = ib_spin_new(-1, IB_MAX_INBETWEENS, 1, 0);
  g_object_set(count, "numeric", FALSE, NULL);
  g_signal_connect(count, "output", G_CALLBACK(show_automatic), NULL);
  g_signal_connect(count, "input", G_CALLBACK(read_automatic), NULL);
  panel->heading = gtk_grid_get_child_at(GTK_GRID(grid), 0, 0);
  panel->duration =
      add(panel, grid, _("Time (ms)"),
          _("Milliseconds from this key to the next. For the last key, how long it is held."),
          ib_spin_new(IB_LEAST_GAP, IB_MAX_DURATION, 40, 0));
  panel->gap[IB_GAP_EASING] =
      add(panel, grid, _("Easing"), _("How the frames of this gap are spaced"),
          ib_combo_new(ib_easing_choices));
  panel->gap[IB_GAP_INBETWEENS] =
      add(panel, grid, _("In-betweens"),
          _("Frames between this key and the next. Auto fills the time at the frame rate."), count);
  panel->gap[IB_GAP_TURNS] =
      add(panel, grid, _("Turns"), _("Whole turns added in this gap; positive is clockwise"),
          ib_spin_new(-IB_MAX_TURNS, IB_MAX_TURNS, 1, 0));
  return grid;
}

static GtkWidget *new_animation_section(Panel *panel, GtkSizeGroup *labels) {
  static const IbChoice loops[] = {
      {"once", N_("Once")}, {"cycle", N_("Cycle")}, {"ping-pong", N_("Ping-pong")}, {0}};
  GtkWidget *grid = ib_section_new(_("Animation"), labels);
  panel->frame_rate =
      add(panel, grid, _("Frame rate"), _("Frames a second"), ib_spin_new(0.1, 1000, 1, 2));
  panel->loop = add(panel, grid, _("Loop"), _("What follows the last key"), ib_combo_new(loops));
  panel->spline =
      ib_grid_add_check(grid, _("Smooth through keys"),
                        _("Pass through keys without a sudden change of speed or direction"));
  g_signal_connect(panel->spline, "toggled", G_CALLBACK(on_edit), panel);
  return grid;
}

GtkWidget *ib_panel_new(IbEditorWindow *editor) {
  Panel *panel = g_new0(Panel, 1);
  panel->session = editor->session;
  g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                10, "margin", 8, NULL);
  gtk_container_add(GTK_CONTAINER(box), ib_tool_options_new(editor, labels));
  gtk_container_add(GTK_CONTAINER(box), new_gap_section(panel, labels));
  gtk_container_add(GTK_CONTAINER(box), new_animation_section(panel, labels));

  GtkWidget *scrolled = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "hexpand", FALSE, NULL);
  gtk_container_add(GTK_CONTAINER(scrolled), box);
  g_object_set_data_full(G_OBJECT(scrolled), "panel", panel, g_free);
  ib_session_watch(editor->session, G_CALLBACK(update_panel), scrolled);
  return scrolled;
}
