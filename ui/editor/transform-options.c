/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/transform-options.h"

#include <glib/gi18n-lib.h>

#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "core/model/limits.h"
#include "ui/editor/command.h"
#include "ui/editor/controls.h"
#include "ui/editor/tool.h"

typedef struct {
  IbSession *session;
  gboolean is_updating;
  GtkWidget *heading;
  GtkWidget *spins[IB_CHANNELS]; /* that of the first scale stands for both */
} Options;

static double size_of(const double values[IB_CHANNELS]) {
  return MAX(fabs(values[IB_CHANNEL_SCALE_X]), fabs(values[IB_CHANNEL_SCALE_Y]));
}

/* A camera that is yet to be made has the defaults. */
static IbTransformState shown_state(const IbSession *session) {
  IbTransformState state = ib_prepared_transform(session->prepared, session->time);
  for (IbChannel c = 0; ib_session_lacks_camera(session) && c < IB_CHANNELS; c++)
    state.values[c] = ib_channel_default(c);
  return state;
}

/* A new size keeps any flip or stretch. */
static void on_number(GtkWidget *spin, Options *options) {
  IbSession *session = options->session;
  if (options->is_updating)
    return;
  double value = gtk_spin_button_get_value(GTK_SPIN_BUTTON(spin));
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  IbTransformState state = shown_state(session);
  if (ib_session_lacks_camera(session))
    ib_scene_use_camera(edit->scene);
  IbChannel channel = 0;
  while (options->spins[channel] != spin)
    channel++;
  double size = size_of(state.values);
  for (IbChannel c = IB_CHANNEL_SCALE_X; channel == IB_CHANNEL_SCALE_X && c <= IB_CHANNEL_SCALE_Y;
       c++)
    state.values[c] = (size > 0 ? state.values[c] / size : 1) * value / 100;
  if (channel != IB_CHANNEL_SCALE_X)
    state.values[channel] = channel == IB_CHANNEL_OPACITY ? value / 100 : value;
  ib_edit_set_transform(edit, state.values, 1u << channel);
  if (ib_session_commit(session, edit, spin))
    ib_session_select_transform(session, session->time);
}

static void on_change(GtkWidget *grid, IbChanges changes G_GNUC_UNUSED, IbSession *session) {
  Options *options = g_object_get_data(G_OBJECT(grid), "options");
  const IbScene *scene = ib_session_scene(session);
  if (!session->tool->places || !session->prepared || session->prepared->scene != scene ||
      ib_session_is_moving(session))
    return;
  IbTransformState state = shown_state(session);
  gboolean is_camera = session->tool == &ib_camera_tool || scene->active->kind == IB_TRACK_CAMERA;
  g_autofree char *label = ib_track_label(scene->active);
  ib_label_show(options->heading, ib_session_lacks_camera(session) ? _("Camera") : label);
  options->is_updating = TRUE;
  for (IbChannel c = IB_CHANNEL_X; c <= IB_CHANNEL_ANGLE; c++)
    ib_spin_show(options->spins[c], round(state.values[c]) + 0.0);
  gtk_spin_button_set_range(GTK_SPIN_BUTTON(options->spins[IB_CHANNEL_SCALE_X]), is_camera,
                            100 * IB_MAX_SCALE);
  ib_spin_show(options->spins[IB_CHANNEL_SCALE_X], round(100 * size_of(state.values)));
  ib_spin_show(options->spins[IB_CHANNEL_OPACITY], round(100 * state.values[IB_CHANNEL_OPACITY]));
  gtk_widget_set_sensitive(options->spins[IB_CHANNEL_OPACITY], !is_camera);
  options->is_updating = FALSE;
}

GtkWidget *ib_transform_options_new(IbEditorWindow *editor, GtkSizeGroup *labels) {
  static const char *const commands[] = {"flip-across", "flip-down", "orient", "straighten", NULL};
  Options *options = g_new0(Options, 1);
  GtkWidget *grid = ib_section_new(NULL, labels), **spins = options->spins;
  options->session = editor->session;
  options->heading = gtk_grid_get_child_at(GTK_GRID(grid), 0, 0);
  spins[IB_CHANNEL_X] = ib_grid_add(grid, _("X"), _("Pixels to the right of where it is drawn"),
                                    ib_spin_new(-IB_MAX_COORDINATE, IB_MAX_COORDINATE, 1, 0));
  spins[IB_CHANNEL_Y] = ib_grid_add(grid, _("Y"), _("Pixels down from where it is drawn"),
                                    ib_spin_new(-IB_MAX_COORDINATE, IB_MAX_COORDINATE, 1, 0));
  spins[IB_CHANNEL_ANGLE] = ib_grid_add(grid, _("Angle"), _("Degrees clockwise; 720 is two turns"),
                                        ib_spin_new(-IB_MAX_ANGLE, IB_MAX_ANGLE, 1, 0));
  spins[IB_CHANNEL_SCALE_X] = ib_grid_add(grid, _("Size (%)"), _("How large it is at this time"),
                                          ib_spin_new(0, 100 * IB_MAX_SCALE, 1, 0));
  spins[IB_CHANNEL_OPACITY] = ib_grid_add(
      grid, _("Opacity (%)"), _("How much of it shows at this time"), ib_spin_new(0, 100, 1, 0));
  for (IbChannel c = 0; c < IB_CHANNELS; c++)
    if (spins[c])
      g_signal_connect(spins[c], "value-changed", G_CALLBACK(on_number), options);
  ib_grid_add_wide(grid, ib_command_row_new(editor, commands));
  g_object_set_data_full(G_OBJECT(grid), "options", options, g_free);
  ib_session_watch(editor->session, G_CALLBACK(on_change), grid);
  return grid;
}
