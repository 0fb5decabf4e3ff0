/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/gap-section.h"

#include <glib/gi18n-lib.h>

#include "core/edit/keys.h"
#include "core/edit/marks.h"
#include "core/edit/placement.h"
#include "core/model/limits.h"
#include "ui/editor/controls.h"
#include "ui/editor/curve-editor.h"
#include "ui/editor/tool.h"

/* The entry after the easings in their list. */
#define CUSTOM (IB_EASING_HOLD + 1)

typedef struct {
  IbSession *session;
  gboolean is_updating;
  gboolean is_transform;
  int key;     /* the id of the drawing key that the gap leaves */
  double time; /* or else the time of that transform key; negative if there is none */
  GtkWidget *heading, *duration, *curve, *curve_button;
  GtkWidget *gap[IB_GAP_MEMBERS];
} Section;

static guint shown_key(const Section *self) {
  return MAX(ib_scene_find_key(ib_session_scene(self->session), self->key), 0);
}

/* A new set of the marks whose gaps are timed together: the selection if that has the gap's own. */
static GArray *list_timed(const Section *self) {
  const IbScene *scene = ib_session_scene(self->session);
  g_autoptr(GArray) marks = ib_track_marks(scene, scene->active);
  GArray *ids = ib_ids_new();
  for (guint i = 0; i < marks->len; i++) {
    IbMark mark = g_array_index(marks, IbMark, i);
    if (self->is_transform ? !mark.is_drawing && mark.time == self->time : mark.id == self->key)
      ib_ids_add(ids, mark.id);
  }
  const GArray *selected = self->session->keys;
  if (ids->len > 0 && ib_ids_have(selected, g_array_index(ids, int, 0)))
    g_array_append_vals(g_array_set_size(ids, 0), selected->data, selected->len);
  return ids;
}

/* The playhead stays in its gap, so that the panel goes on showing that one. */
static void on_duration(GtkSpinButton *spin, Section *self) {
  IbSession *session = self->session;
  if (self->is_updating)
    return;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  g_autoptr(GArray) ids = list_timed(self);
  g_autoptr(GArray) own = ib_ids_new();
  const IbTransformKey *entry = ib_track_transform_before(scene->active, self->time);
  ib_ids_add(own, !self->is_transform ? self->key
                  : entry && entry->time == self->time
                      ? entry->id
                      : ib_track_parent_at(scene->active, self->time)->id);
  double duration = gtk_spin_button_get_value(spin),
         offset = session->time - ib_scene_first_mark(scene, own);
  ib_scene_set_gaps(scene, ids, duration);
  if (!session->is_playing)
    session->time =
        MAX(ib_scene_first_mark(scene, own) + (offset > duration - IB_LEAST_GAP ? 0 : offset), 0);
  ib_session_change_track(session, scene, spin);
}

static void set_spacing(Section *self, IbEasing easing, IbTimingCurve curve) {
  g_autoptr(IbEdit) edit = self->is_transform ? ib_session_edit_playing(self->session) : NULL;
  g_autoptr(IbScene) scene =
      edit ? ib_scene_ref(edit->scene) : ib_scene_copy(ib_session_scene(self->session));
  if (edit) {
    ib_edit_set_spacing(edit, self->time, easing, curve);
  } else {
    ib_scene_key(scene, shown_key(self))->gap[IB_GAP_EASING] = (int)easing;
    ib_scene_key(scene, shown_key(self))->curve = curve;
  }
  ib_session_change_track(self->session, scene, NULL);
}

static void on_curve(Section *self) {
  set_spacing(self, IB_EASING_LINEAR, ib_curve_editor_get(IB_CURVE_EDITOR(self->curve)));
}

static void on_easing(GtkComboBox *combo, Section *self) {
  if (self->is_updating)
    return;
  if (gtk_combo_box_get_active(combo) != CUSTOM) {
    set_spacing(self, (IbEasing)gtk_combo_box_get_active(combo), (IbTimingCurve){0});
    return;
  }
  on_curve(self);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->curve_button), TRUE);
}

static void on_number(GtkWidget *spin, Section *self) {
  if (self->is_updating)
    return;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(self->session));
  ib_scene_key(scene, shown_key(self))
      ->gap[spin == self->gap[IB_GAP_TURNS] ? IB_GAP_TURNS : IB_GAP_INBETWEENS] =
      gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(spin));
  ib_session_change_track(self->session, scene, spin);
}

static void show_spacing(Section *self, double duration, IbEasing easing, IbTimingCurve curve,
                         gboolean has_gap) {
  int frames = (int)lround(duration / ib_scene_frame_time(ib_session_scene(self->session)));
  ib_spin_show(self->duration, round(duration));
  gtk_combo_box_set_active(GTK_COMBO_BOX(self->gap[IB_GAP_EASING]),
                           curve.is_given ? CUSTOM : (int)easing);
  ib_curve_editor_set(IB_CURVE_EDITOR(self->curve), easing, curve, frames);
  gtk_widget_set_sensitive(gtk_widget_get_parent(self->curve_button), has_gap);
}

static void show_drawing_gap(Section *self, const IbScene *scene) {
  guint index = shown_key(self);
  const IbKey *key = ib_scene_key(scene, index);
  g_autoptr(GArray) timed = list_timed(self);
  gboolean has_gap = timed->len > 0 && (key != ib_scene_last_key(scene) ||
                                        ib_scene_loop(scene, scene->active) == IB_LOOP_CYCLE);
  g_autofree char *name = ib_tags_strip(key->name);
  g_autofree char *heading =
      g_strdup_printf(has_gap ? _("Gap after “%s”") : _("Hold on “%s”"), name);
  ib_label_show(self->heading, heading);
  show_spacing(self, ib_scene_duration(scene, index),
               (IbEasing)ib_scene_gap(scene, scene->active, key, IB_GAP_EASING), key->curve,
               has_gap);
  gtk_widget_set_sensitive(self->duration, timed->len > 0);
  for (IbGapMember member = IB_GAP_INBETWEENS; member < IB_GAP_MEMBERS; member++) {
    ib_spin_show(self->gap[member], ib_scene_gap(scene, scene->active, key, member));
    gtk_widget_set_sensitive(self->gap[member], has_gap);
  }
}

static void show_transform_gap(Section *self, const IbScene *scene) {
  double end = self->time < 0 ? -1 : ib_track_mark_after(scene->active, self->time),
         frame = ib_scene_frame_time(scene);
  const IbTransformKey *key = end < 0 ? NULL : ib_track_transform_before(scene->active, self->time);
  g_autofree char *heading =
      end < 0 ? g_strdup(_("No move here"))
              : g_strdup_printf(_("Move of frames %d to %d"), (int)lround(self->time / frame) + 1,
                                (int)lround(end / frame) + 1);
  ib_label_show(self->heading, heading);
  show_spacing(self, end - self->time, key ? key->easing : IB_EASING_LINEAR,
               key ? key->curve : (IbTimingCurve){0}, end >= 0);
  gtk_widget_set_sensitive(self->duration, end >= 0);
}

static void on_change(GtkWidget *grid, IbChanges changes, IbSession *session) {
  Section *self = g_object_get_data(G_OBJECT(grid), "section");
  const IbScene *scene = ib_session_scene(session);
  Section old = *self;
  self->is_transform = session->tool->places;
  if (session->is_playing && ib_scene_find_key(scene, self->key) >= 0) {
    self->time = ib_track_mark_before(scene->active, self->time);
  } else {
    self->key =
        ib_scene_key(scene, MAX(ib_scene_key_before(scene, ib_session_key_time(session)), 0))->id;
    self->time = ib_track_stretch_at(scene->active, session->time);
  }
  if (ib_session_lacks_camera(session))
    self->time = -1;
  if (self->key == old.key && self->time == old.time && self->is_transform == old.is_transform &&
      !(changes & IB_CHANGED_SCENE))
    return;
  self->is_updating = TRUE;
  (self->is_transform ? show_transform_gap : show_drawing_gap)(self, scene);
  for (IbGapMember member = IB_GAP_INBETWEENS; member < IB_GAP_MEMBERS; member++)
    gtk_widget_set_visible(self->gap[member], !self->is_transform);
  self->is_updating = FALSE;
}

static GtkWidget *new_easing_row(Section *self) {
  GtkWidget *row = ib_linked_box_new(),
            *combo = self->gap[IB_GAP_EASING] = ib_combo_new(ib_easing_choices);
  gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), "custom", _("Custom"));
  self->curve = ib_curve_editor_new();
  self->curve_button = gtk_menu_button_new();
  gtk_button_set_image(GTK_BUTTON(self->curve_button),
                       gtk_image_new_from_icon_name("gimp-curve-smooth", GTK_ICON_SIZE_BUTTON));
  ib_button_set_popover(self->curve_button, self->curve);
  gtk_box_pack_start(
      GTK_BOX(row), ib_name_control(combo, _("Easing"), _("How the frames of this gap are spaced")),
      TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(row), ib_name_control(self->curve_button, _("Edit Curve"),
                                                        _("Shape the spacing as a curve")));
  g_signal_connect(combo, "changed", G_CALLBACK(on_easing), self);
  g_signal_connect_swapped(self->curve, "changed", G_CALLBACK(on_curve), self);
  return row;
}

GtkWidget *ib_gap_section_new(IbSession *session, GtkSizeGroup *labels) {
  Section *self = g_new0(Section, 1);
  GtkWidget *grid = ib_section_new(NULL, labels);
  self->session = session;
  self->heading = gtk_grid_get_child_at(GTK_GRID(grid), 0, 0);
  self->duration = ib_grid_add(grid, _("Time (ms)"),
                               _("Milliseconds from this key to the next, or how long the last is "
                                 "held. It is set for all the selected keys."),
                               ib_spin_new(IB_LEAST_GAP, IB_MAX_DURATION, 40, 0));
  ib_name_control(ib_grid_add(grid, _("Easing"), NULL, new_easing_row(self)), "", NULL);
  self->gap[IB_GAP_INBETWEENS] =
      ib_grid_add(grid, _("In-betweens"),
                  _("Frames between this key and the next. Auto fills the time at the frame rate."),
                  ib_automatic_spin_new(-1, IB_MAX_INBETWEENS));
  self->gap[IB_GAP_TURNS] =
      ib_grid_add(grid, _("Turns"), _("Whole turns added in this gap; positive is clockwise"),
                  ib_spin_new(-IB_MAX_TURNS, IB_MAX_TURNS, 1, 0));
  g_signal_connect(self->duration, "value-changed", G_CALLBACK(on_duration), self);
  g_signal_connect(self->gap[IB_GAP_INBETWEENS], "value-changed", G_CALLBACK(on_number), self);
  g_signal_connect(self->gap[IB_GAP_TURNS], "value-changed", G_CALLBACK(on_number), self);
  gtk_widget_show_all(grid);
  gtk_widget_set_no_show_all(grid, TRUE);
  g_object_set_data_full(G_OBJECT(grid), "section", self, g_free);
  ib_session_watch(session, G_CALLBACK(on_change), grid);
  return grid;
}
