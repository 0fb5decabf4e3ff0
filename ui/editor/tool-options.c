/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/tool-options.h"

#include <glib/gi18n-lib.h>

#include "core/edit/bones.h"
#include "core/edit/strokes.h"
#include "core/model/limits.h"
#include "ui/editor/command.h"
#include "ui/editor/controls.h"
#include "ui/editor/piece-list.h"
#include "ui/editor/tool.h"
#include "ui/editor/transform-options.h"

#define MAX_DEPTH 99
#define MAX_RADIUS 2000

typedef struct {
  IbSession *session;
  gboolean is_updating;
  GtkWidget *pages[IB_OPTIONS_WEIGHTS + 1];
  GtkWidget *color, *width, *fills, *fill, *this_key_only;
  GtkWidget *depth, *radius, *weight;
} Options;

static const Babl *format_of(const Options *options) {
  return ib_session_scene(options->session)->image->format;
}

static IbColor color_of(const Options *options, GtkWidget *button) {
  GdkRGBA rgba;
  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(button), &rgba);
  return ib_color_from_rgba(&rgba, format_of(options));
}

/* Sets only the control's own member, which it returns: the others may show a selected stroke. */
static IbGives read_control(const Options *options, GtkWidget *control, IbStyle *style) {
  if (control == options->color) {
    style->color = color_of(options, control);
    return IB_GIVES_COLOR;
  }
  if (control == options->width) {
    style->pen.width = gtk_spin_button_get_value(GTK_SPIN_BUTTON(control));
    return IB_GIVES_WIDTH;
  }
  gboolean fills =
      control == options->fill || gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(options->fills));
  style->fill = fills ? color_of(options, options->fill) : (IbColor){0};
  return IB_GIVES_FILL;
}

static void on_style(GtkWidget *control, Options *options) {
  IbSession *session = options->session;
  if (options->is_updating)
    return;
  guint member = read_control(options, control, &session->brush);
  if (session->strokes->len == 0) {
    ib_session_notify(session, IB_CHANGED_OPTIONS);
    return;
  }
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  g_autoptr(GArray) chains = ib_session_stroke_chains(session, edit->prepared);
  ib_edit_restyle(edit, chains, &session->brush, member, !session->changes_one_key);
  ib_session_commit(session, edit, control == options->width ? control : NULL);
}

static void on_scope(GtkToggleButton *check, IbSession *session) {
  session->changes_one_key = gtk_toggle_button_get_active(check);
}

static void on_depth(GtkSpinButton *spin, Options *options) {
  IbSession *session = options->session;
  if (options->is_updating || session->bone < 0)
    return;
  g_autoptr(IbScene) scene = ib_scene_copy(ib_session_scene(session));
  ib_scene_set_depth(scene, ib_bone_head(session->prepared->skeleton, session->bone),
                     gtk_spin_button_get_value(spin));
  ib_session_change_track(session, scene, spin);
}

static void on_brush(Options *options) {
  options->session->dab_radius = gtk_spin_button_get_value(GTK_SPIN_BUTTON(options->radius));
  options->session->dab_weight = gtk_spin_button_get_value(GTK_SPIN_BUTTON(options->weight)) / 100;
}

/* The style of the first selected stroke that shows, or else that of the brush. */
static IbStyle find_style(const IbSession *session) {
  if (session->strokes->len == 0 || !session->prepared)
    return session->brush;
  g_autoptr(GArray) chains = ib_session_stroke_chains(session, session->prepared);
  g_autoptr(IbDrawing) drawing = ib_prepared_at(session->prepared, session->time);
  for (guint i = 0; i < drawing->strokes->len; i++)
    if (ib_ids_have(chains,
                    ib_prepared_drawn_chain(session->prepared, ib_drawing_stroke(drawing, i))))
      return ib_drawing_stroke(drawing, i)->style;
  return session->brush;
}

static void update_style(Options *options) {
  IbStyle style = find_style(options->session);
  GdkRGBA color = ib_color_to_rgba(style.color, format_of(options)),
          fill = ib_color_to_rgba(style.fill, format_of(options));
  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(options->color), &color);
  if (ib_style_has_fill(&style))
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(options->fill), &fill);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(options->fills), ib_style_has_fill(&style));
  ib_spin_show(options->width, style.pen.width);
  gtk_widget_set_sensitive(options->this_key_only, options->session->strokes->len > 0);
}

static void update_depth(Options *options) {
  const IbSession *session = options->session;
  float depth = 0;
  if (session->prepared && session->bone >= 0)
    depth = ib_scene_depth(ib_session_scene(session),
                           ib_bone_head(session->prepared->skeleton, session->bone));
  ib_spin_show(options->depth, depth);
  gtk_widget_set_sensitive(options->depth, session->bone >= 0);
}

static void update_options(GtkWidget *stack, IbChanges changes G_GNUC_UNUSED, IbSession *session) {
  Options *options = g_object_get_data(G_OBJECT(stack), "options");
  gboolean is_stale = session->prepared && session->prepared->scene != ib_session_scene(session);
  gtk_stack_set_visible_child(GTK_STACK(stack), options->pages[session->tool->options]);
  if (is_stale || ib_session_is_moving(session))
    return;
  options->is_updating = TRUE;
  update_style(options);
  update_depth(options);
  options->is_updating = FALSE;
}

static GtkWidget *new_color_button(Options *options, const char *title, GdkRGBA color) {
  GtkWidget *button = g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "title", title, "rgba",
                                   &color, "focus-on-click", FALSE, NULL);
  g_signal_connect(button, "color-set", G_CALLBACK(on_style), options);
  return button;
}

static void on_eraser(GtkSpinButton *spin, IbSession *session) {
  session->eraser_radius = gtk_spin_button_get_value(spin);
}

static GtkWidget *new_eraser_page(IbSession *session, GtkSizeGroup *labels) {
  GtkWidget *grid = ib_section_new(_("Erase"), labels);
  GtkWidget *radius = ib_grid_add(grid, _("Radius"), _("The brush's radius, in pixels"),
                                  ib_spin_new(1, MAX_RADIUS, 1, 0));
  ib_spin_show(radius, session->eraser_radius);
  g_signal_connect(radius, "value-changed", G_CALLBACK(on_eraser), session);
  return grid;
}

static GtkWidget *new_stroke_page(IbEditorWindow *editor, Options *options, GtkSizeGroup *labels) {
  GtkWidget *grid = ib_section_new(_("Stroke"), labels);
  options->color =
      ib_grid_add(grid, _("Color"), _("The color of new strokes, and of selected ones"),
                  new_color_button(options, _("Stroke Color"), (GdkRGBA){.alpha = 1}));
  options->width =
      ib_grid_add(grid, _("Width"), _("The width in pixels of new strokes, and of selected ones"),
                  ib_spin_new(0, IB_MAX_STROKE_WIDTH, 1, 1));
  options->fills = ib_name_control(gtk_check_button_new_with_label(_("Fill")), _("Fill"),
                                   _("Fill strokes that end where they began"));
  options->fill =
      ib_name_control(new_color_button(options, _("Fill Color"), (GdkRGBA){1, 0.8, 0.3, 1}),
                      _("Fill Color"), _("The color inside closed strokes"));
  gtk_grid_attach_next_to(GTK_GRID(grid), options->fills, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to(GTK_GRID(grid), options->fill, options->fills, GTK_POS_RIGHT, 1, 1);
  options->this_key_only = ib_grid_add_check(grid, _("Change in this key only"),
                                             _("Let the selected strokes' color, width and depth "
                                               "change through time, and not everywhere"));
  ib_grid_add_wide(grid, ib_command_row_new(editor, (const char *[]){"gimp-colors", "raise-strokes",
                                                                     "lower-strokes", NULL}));
  g_signal_connect(options->width, "value-changed", G_CALLBACK(on_style), options);
  g_signal_connect(options->this_key_only, "toggled", G_CALLBACK(on_scope), editor->session);
  g_signal_connect(options->fills, "toggled", G_CALLBACK(on_style), options);
  return grid;
}

static GtkWidget *new_pairs_page(GtkSizeGroup *labels) {
  GtkWidget *grid = ib_section_new(_("Pairs"), labels);
  GtkWidget *legend = g_object_new(
      GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 1, "hexpand", TRUE, "label",
      _("Solid: this key.\nDashed: the next key.\nArrows: the way each runs.\nBlack: no partner."),
      NULL);
  ib_grid_add_wide(grid, legend);
  return grid;
}

static GtkWidget *new_bone_page(IbEditorWindow *editor, Options *options, GtkSizeGroup *labels) {
  GtkWidget *grid = ib_section_new(_("Bone"), labels), *row = ib_linked_box_new();
  options->depth = ib_grid_add(
      grid, _("Depth"), _("Where paint overlaps, that of the bone of greater depth is in front"),
      ib_spin_new(-MAX_DEPTH, MAX_DEPTH, 1, 0));
  g_signal_connect(options->depth, "value-changed", G_CALLBACK(on_depth), options);
  gtk_box_pack_start(GTK_BOX(row), ib_command_button_new(editor, "pin", _("Pin Joint")), TRUE, TRUE,
                     0);
  gtk_box_pack_start(GTK_BOX(row), ib_piece_list_new(editor->session), TRUE, TRUE, 0);
  ib_grid_add_wide(grid, row);
  ib_grid_add_wide(grid, ib_command_row_new(editor, (const char *[]){"copy-pose", "paste-pose",
                                                                     "mirror-pose", "rest", NULL}));
  return grid;
}

static GtkWidget *new_weights_page(IbEditorWindow *editor, Options *options, GtkSizeGroup *labels) {
  GtkWidget *grid = ib_section_new(_("Weights"), labels);
  options->radius = ib_grid_add(grid, _("Radius"), _("The brush's radius, in pixels"),
                                ib_spin_new(1, MAX_RADIUS, 2, 0));
  options->weight =
      ib_grid_add(grid, _("Share (%)"), _("How much of what you paint the selected bone moves"),
                  ib_spin_new(0, 100, 10, 0));
  ib_spin_show(options->radius, editor->session->dab_radius);
  ib_spin_show(options->weight, 100 * editor->session->dab_weight);
  g_signal_connect_swapped(options->radius, "value-changed", G_CALLBACK(on_brush), options);
  g_signal_connect_swapped(options->weight, "value-changed", G_CALLBACK(on_brush), options);
  ib_grid_add_wide(grid, ib_command_button_new(editor, "reset-weights", _("Reset to Automatic")));
  return grid;
}

GtkWidget *ib_tool_options_new(IbEditorWindow *editor, GtkSizeGroup *labels) {
  Options *options = g_new0(Options, 1);
  options->session = editor->session;
  options->pages[IB_OPTIONS_PAIRS] = new_pairs_page(labels);
  options->pages[IB_OPTIONS_STROKE] = new_stroke_page(editor, options, labels);
  options->pages[IB_OPTIONS_ERASER] = new_eraser_page(editor->session, labels);
  options->pages[IB_OPTIONS_TRANSFORM] = ib_transform_options_new(editor, labels);
  options->pages[IB_OPTIONS_BONE] = new_bone_page(editor, options, labels);
  options->pages[IB_OPTIONS_WEIGHTS] = new_weights_page(editor, options, labels);
  GtkWidget *stack = g_object_new(GTK_TYPE_STACK, "vhomogeneous", FALSE, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(options->pages); i++)
    gtk_container_add(GTK_CONTAINER(stack), options->pages[i]);
  gtk_widget_show_all(stack);
  g_object_set_data_full(G_OBJECT(stack), "options", options, g_free);
  ib_session_watch(editor->session, G_CALLBACK(update_options), stack);
  return stack;
}
