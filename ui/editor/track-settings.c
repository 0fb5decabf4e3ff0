/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/track-settings.h"

#include <glib/gi18n-lib.h>

#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "core/model/limits.h"
#include "ui/editor/controls.h"

typedef struct {
  IbSession *session;
  gboolean is_updating;
  int track; /* the id of the one that shows */
  GtkWidget *name, *start, *end, *loop, *step, *parent;
} Settings;

static void rename_track(Settings *self) {
  IbSession *session = self->session;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  g_autofree char *label = ib_track_label(scene->active);
  g_autoptr(GError) error = NULL;
  const char *name = gtk_entry_get_text(GTK_ENTRY(self->name));
  if (scene->active->id != self->track || g_str_equal(name, label))
    return;
  if (ib_scene_rename_track(scene, name, &error))
    ib_session_change_track(session, scene, NULL);
  else
    ib_session_show_error(session, error);
}

static void on_name(GtkWidget *entry) {
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(entry, GTK_TYPE_POPOVER)));
}

static void on_playback(GtkWidget *control, Settings *self) {
  if (self->is_updating)
    return;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(self->session));
  int loop = gtk_combo_box_get_active(GTK_COMBO_BOX(self->loop)) - 1;
  double frames =
      GTK_IS_SPIN_BUTTON(control) ? gtk_spin_button_get_value(GTK_SPIN_BUTTON(control)) : 0;
  if (control == self->start)
    ib_scene_set_start(scene, round((frames - 1) * ib_scene_frame_time(scene)));
  else if (control == self->end)
    ib_scene_set_end(scene, frames > 0 ? floor(frames * ib_scene_frame_time(scene)) : -1);
  else
    ib_scene_set_playback(scene, loop < 0 ? IB_UNSET : loop,
                          gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->step)));
  ib_session_change_track(self->session, scene, GTK_IS_SPIN_BUTTON(control) ? control : NULL);
}

static int parent_of(const IbSession *session) {
  const IbParentKey *key = ib_track_parent_at(ib_session_scene(session)->active, session->time);
  return key ? key->track : 0;
}

static void show_parent(Settings *self) {
  g_autofree char *id = g_strdup_printf("%d", parent_of(self->session));
  gboolean was_updating = self->is_updating;
  self->is_updating = TRUE;
  gtk_combo_box_set_active_id(GTK_COMBO_BOX(self->parent), id);
  self->is_updating = was_updating;
}

static void on_parent(GtkComboBox *combo, Settings *self) {
  if (self->is_updating)
    return;
  g_autoptr(IbEdit) edit = ib_session_edit(self->session);
  g_autoptr(GError) error = NULL;
  if (ib_edit_set_parent(edit, (int)g_ascii_strtoll(gtk_combo_box_get_active_id(combo), NULL, 10),
                         NULL, &error))
    ib_session_commit(self->session, edit, NULL);
  else
    ib_session_show_error(self->session, error);
  show_parent(self);
}

static void on_change(GtkWidget *popover, IbChanges changes, IbSession *session) {
  Settings *self = g_object_get_data(G_OBJECT(popover), "settings");
  const IbScene *scene = ib_session_scene(session);
  const IbPlayback *playback = &scene->active->playback;
  if (!(changes & IB_CHANGED_SCENE) || !gtk_widget_get_visible(popover))
    return;
  if (scene->active->id != self->track)
    gtk_widget_hide(popover);
  double frame = ib_scene_frame_time(scene);
  self->is_updating = TRUE;
  ib_spin_show(self->start,
               playback->has_start ? round(ib_scene_key(scene, 0)->time / frame) + 1 : 1);
  ib_spin_show(self->end, playback->end < 0 ? 0 : round(playback->end / frame));
  ib_spin_show(self->step, playback->step);
  gtk_combo_box_set_active(GTK_COMBO_BOX(self->loop),
                           playback->loop == IB_UNSET ? 0 : playback->loop + 1);
  show_parent(self);
  self->is_updating = FALSE;
}

static void on_show(GtkWidget *popover, Settings *self) {
  const IbScene *scene = ib_session_scene(self->session);
  GtkComboBoxText *parents = GTK_COMBO_BOX_TEXT(self->parent);
  g_autofree char *name = ib_track_label(scene->active);
  self->track = scene->active->id;
  self->is_updating = TRUE;
  gtk_entry_set_text(GTK_ENTRY(self->name), name);
  gtk_combo_box_text_remove_all(parents);
  gtk_combo_box_text_append(parents, "0", C_("parent", "None"));
  for (guint t = scene->tracks->len; t-- > 0;) {
    const IbTrack *track = ib_scene_track(scene, t);
    g_autofree char *id = g_strdup_printf("%d", track->id), *label = ib_track_label(track);
    if (track != scene->active && track->kind != IB_TRACK_CAMERA)
      gtk_combo_box_text_append(parents, id, label);
  }
  /* Only drawings repeat, and not transforms. */
  gtk_widget_set_sensitive(self->loop, !ib_track_is_picture(scene->active));
  on_change(popover, IB_CHANGED_SCENE, self->session);
  gtk_widget_grab_focus(self->name);
}

static GtkWidget *add_playback(Settings *self, GtkWidget *grid, const char *label,
                               const char *tooltip, GtkWidget *control) {
  return ib_grid_add(grid, label, tooltip,
                     ib_control_watch(control, G_CALLBACK(on_playback), self));
}

GtkWidget *ib_track_settings_new(IbSession *session, GtkWidget *relative_to) {
  static const IbChoice loops[] = {
      {"default", N_("As the animation")}, {"once", N_("Once")},       {"cycle", N_("Cycle")},
      {"ping-pong", N_("Ping-pong")},      {"advance", N_("Walk on")}, {0}};
  Settings *self = g_new0(Settings, 1);
  GtkWidget *popover = gtk_popover_new(relative_to);
  GtkWidget *grid =
      g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 8, "margin", 8, NULL);
  self->session = session;
  self->name =
      ib_grid_add(grid, _("Name"), _("What the track is called. Its layers keep their names."),
                  gtk_entry_new());
  self->start = add_playback(self, grid, _("First frame"),
                             _("The frame on which it appears, and its first key falls"),
                             ib_spin_new(1, IB_MAX_FRAMES, 1, 0));
  self->end = add_playback(self, grid, _("Last frame"),
                           _("The last frame that shows it. Auto lets it stay."),
                           ib_automatic_spin_new(0, IB_MAX_FRAMES));
  self->loop = add_playback(
      self, grid, _("Repeat"),
      _("What follows its last drawing. With Walk on, each lap starts where the last ended."),
      ib_combo_new(loops));
  self->step = add_playback(self, grid, _("Step"),
                            _("How many frames each of its drawings is held for: 2 is “on twos”"),
                            ib_spin_new(1, IB_MAX_STEP, 1, 0));
  self->parent = ib_grid_add(
      grid, _("Parent"),
      _("The track that carries it from the playhead on. The Attach tool can pick a bone."),
      ib_combo_new((IbChoice[]){{0}}));
  gtk_container_add(GTK_CONTAINER(popover), grid);
  gtk_widget_show_all(grid);
  gtk_popover_set_position(GTK_POPOVER(popover), GTK_POS_TOP);
  g_object_set_data_full(G_OBJECT(popover), "settings", self, g_free);
  g_signal_connect(self->name, "activate", G_CALLBACK(on_name), NULL);
  g_signal_connect(self->parent, "changed", G_CALLBACK(on_parent), self);
  g_signal_connect_after(popover, "show", G_CALLBACK(on_show), self);
  g_signal_connect_swapped(popover, "closed", G_CALLBACK(rename_track), self);
  ib_session_watch(session, G_CALLBACK(on_change), popover);
  return popover;
}
