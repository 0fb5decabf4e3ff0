/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/dialog-settings.h"

#include <glib/gi18n-lib.h>

#include "plugin/arguments.h"
#include "plugin/dialog-color.h"
#include "plugin/dialog-file.h"

typedef enum {
  CHOICE,
  CHECK,
  WHOLE_NUMBER,
  NUMBER,
  COUNT_OR_AUTOMATIC,
  COLOR,
  COLOR_OR_NONE,
} Control;

typedef struct {
  const char *name;
  Control control;
} Row;

static const Row common_rows[] = {
    {"inbetweens", COUNT_OR_AUTOMATIC},
    {"frame-rate", NUMBER},
    {"easing", CHOICE},
    {"loop", CHOICE},
    {"destination", CHOICE},
    {0},
};

static const Row file_rows[] = {
    {"repeat", CHECK},
    {"scale", NUMBER},
    {"max-size", WHOLE_NUMBER},
    {"lossy", WHOLE_NUMBER},
    {"colors", WHOLE_NUMBER},
    {"matte-color", COLOR_OR_NONE},
    {"dither", CHECK},
    {"lossless", CHECK},
    {"quality", WHOLE_NUMBER},
    {"packed", CHECK},
    {"columns", COUNT_OR_AUTOMATIC},
    {"padding", WHOLE_NUMBER},
    {0},
};

static const Row motion_rows[] = {
    {"motion", CHOICE},   {"turns", WHOLE_NUMBER}, {"pairing", CHOICE},
    {"skinning", CHOICE}, {"spline", CHECK},       {0},
};

static const Row style_rows[] = {
    {"draw", CHOICE},
    {"stroke-width", NUMBER},
    {"stroke-color", COLOR},
    {"fill-color", COLOR_OR_NONE},
    {"background-color", COLOR_OR_NONE},
    {"pixel-art", CHECK},
    {"detect-pixel-art", CHECK},
    {0},
};

static const Row advanced_rows[] = {
    {"keys", CHOICE},
    {"keep-paths", CHECK},
    {"strict", CHECK},
    {0},
};

static const struct {
  const char *label;
  const Row *rows;
} sections[] = {
    {N_("File options"), file_rows},
    {N_("_Motion"), motion_rows},
    {N_("St_yle"), style_rows},
    {N_("Ad_vanced"), advanced_rows},
};

/* The least value stands for automatic. */
static double automatic_value(GtkSpinButton *spin) {
  return gtk_adjustment_get_lower(gtk_spin_button_get_adjustment(spin));
}

static gboolean write_automatic(GtkSpinButton *spin) {
  if (gtk_spin_button_get_value(spin) > automatic_value(spin))
    return FALSE;
  gtk_entry_set_text(GTK_ENTRY(spin), _("Automatic"));
  return TRUE;
}

/* Any text that is not a number, or an empty field, means automatic. */
static int read_automatic(GtkSpinButton *spin, double *value) {
  const char *text = gtk_entry_get_text(GTK_ENTRY(spin));
  char *end;
  double number = g_strtod(text, &end);
  *value = end == text ? automatic_value(spin) : number;
  return TRUE;
}

static GtkWidget *new_number(GObject *config, const Row *row) {
  GtkWidget *spin =
      gimp_prop_spin_button_new(config, row->name, 1, 10, row->control == NUMBER ? 2 : 0);
  gtk_entry_set_activates_default(GTK_ENTRY(spin), TRUE);
  if (row->control != COUNT_OR_AUTOMATIC)
    return spin;

  gtk_spin_button_set_numeric(GTK_SPIN_BUTTON(spin), FALSE);
  gtk_entry_set_width_chars(GTK_ENTRY(spin), (int)g_utf8_strlen(_("Automatic"), -1));
  g_signal_connect(spin, "output", G_CALLBACK(write_automatic), NULL);
  g_signal_connect(spin, "input", G_CALLBACK(read_automatic), NULL);
  write_automatic(GTK_SPIN_BUTTON(spin));
  if (g_str_equal(row->name, "inbetweens"))
    gimp_help_set_help_data(
        spin,
        _("Frames between two keys. Automatic, one step below 0, fills the time "
          "between them at the frame rate: one second, unless the key's name "
          "gives a time such as “(300ms)”."),
        NULL);
  return spin;
}

static GtkWidget *new_color(GimpProcedureConfig *config, GParamSpec *spec, GtkWidget *check) {
  g_autofree char *title = gimp_strip_uline(g_param_spec_get_nick(spec));
  GtkWidget *button =
      ib_dialog_color_new(config, spec->name, title, check ? "white" : "black", check);
  gimp_help_set_help_data(button, g_param_spec_get_blurb(spec), NULL);
  return button;
}

static GParamSpec *find_setting(GimpProcedureConfig *config, const char *name) {
  return g_object_class_find_property(G_OBJECT_GET_CLASS(config), name);
}

static GtkWidget *new_label(const char *text, GtkWidget *control) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "use-underline", TRUE, "xalign", 0.0,
                      "mnemonic-widget", control, NULL);
}

/* Returns the control, and sets `label` unless the control has a label of its own. */
static GtkWidget *new_control(GimpProcedureConfig *config, const Row *row, GtkWidget **label) {
  GParamSpec *spec = find_setting(config, row->name);
  const char *text = g_param_spec_get_nick(spec);
  if (row->control == CHECK)
    return gimp_prop_check_button_new(G_OBJECT(config), row->name, text);
  if (row->control == COLOR_OR_NONE) {
    *label = gtk_check_button_new_with_mnemonic(text);
    return new_color(config, spec, *label);
  }

  GtkWidget *control = row->control == COLOR ? new_color(config, spec, NULL)
                       : row->control == CHOICE
                           ? gimp_prop_choice_combo_box_new(G_OBJECT(config), row->name)
                           : new_number(G_OBJECT(config), row);
  *label = new_label(text, control);
  return control;
}

/* A widget is named after its setting. */
static void show_if_it_applies(GtkWidget *widget, GParamSpec *changed G_GNUC_UNUSED,
                               GimpProcedureConfig *config) {
  gtk_widget_set_visible(widget, ib_export_option_applies(config, gtk_widget_get_name(widget)));
}

static void bind_to_format(GimpProcedureConfig *config, const char *name, GtkWidget *widget) {
  gtk_widget_set_name(widget, name);
  gtk_widget_show_all(widget);
  gtk_widget_set_no_show_all(widget, TRUE);
  g_signal_connect_object(config, "notify::file", G_CALLBACK(show_if_it_applies), widget,
                          G_CONNECT_SWAPPED);
  show_if_it_applies(widget, NULL, config);
}

/* The size groups that line up the columns of all the grids. */
typedef struct {
  GtkSizeGroup *labels, *controls;
} Columns;

static void add_row(GtkGrid *grid, GtkWidget *label, GtkWidget *control, const Columns *columns) {
  if (!label) {
    gtk_grid_attach_next_to(grid, control, NULL, GTK_POS_BOTTOM, 2, 1);
    return;
  }
  gtk_grid_attach_next_to(grid, label, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to(grid, control, label, GTK_POS_RIGHT, 1, 1);
  gtk_size_group_add_widget(columns->labels, label);
  gtk_size_group_add_widget(columns->controls, control);
}

static GtkGrid *new_bare_grid(void) {
  return g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 8, NULL);
}

static GtkWidget *new_grid(GimpProcedureConfig *config, const Row *rows, const Columns *columns) {
  GtkGrid *grid = new_bare_grid();
  for (const Row *row = rows; row->name; row++) {
    if (!find_setting(config, row->name))
      continue;
    GtkWidget *label = NULL, *control = new_control(config, row, &label);
    add_row(grid, label, control, columns);
    if (rows == file_rows)
      bind_to_format(config, row->name, control);
    if (rows == file_rows && label)
      bind_to_format(config, row->name, label);
  }
  return GTK_WIDGET(grid);
}

GtkWidget *ib_dialog_file_options_new(GimpProcedureConfig *config) {
  g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  g_autoptr(GtkSizeGroup) controls = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  return new_grid(config, file_rows, &(Columns){labels, controls});
}

static GtkWidget *new_file_grid(GimpProcedureConfig *config, const Columns *columns) {
  IbFileControls file = ib_dialog_file_new(config);
  GtkGrid *grid = new_bare_grid();
  add_row(grid, new_label(_("O_utput file"), file.name), file.name, columns);
  add_row(grid, new_label(_("Folder"), file.folder), file.folder, columns);
  add_row(grid, new_label(_("Format"), file.format), file.format, columns);
  return GTK_WIDGET(grid);
}

static void close_if_other(GtkWidget *sibling, gpointer opened) {
  if (sibling != opened && GTK_IS_EXPANDER(sibling))
    gtk_expander_set_expanded(GTK_EXPANDER(sibling), FALSE);
}

/* Only one expander is open at a time, as a small screen has no room for more. */
static void on_expanded(GtkWidget *expander) {
  if (gtk_expander_get_expanded(GTK_EXPANDER(expander)))
    gtk_container_foreach(GTK_CONTAINER(gtk_widget_get_parent(expander)), close_if_other, expander);
}

static GtkWidget *new_expander(const char *label, GtkWidget *contents) {
  GtkWidget *expander = gtk_expander_new_with_mnemonic(label);
  gimp_label_set_attributes(GTK_LABEL(gtk_expander_get_label_widget(GTK_EXPANDER(expander))),
                            PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
  gtk_widget_set_margin_top(contents, 6);
  gtk_widget_show_all(contents);
  gtk_container_add(GTK_CONTAINER(expander), contents);
  /* Otherwise mnemonics would reach hidden controls, until the expander had been opened and
   * closed. */
  g_object_bind_property(expander, "expanded", contents, "visible", G_BINDING_SYNC_CREATE);
  gtk_widget_set_no_show_all(contents, TRUE);
  g_signal_connect(expander, "notify::expanded", G_CALLBACK(on_expanded), NULL);
  return expander;
}

GtkWidget *ib_dialog_settings_new(GimpProcedureConfig *config) {
  g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  g_autoptr(GtkSizeGroup) controls = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
  Columns columns = {labels, controls};
  if (find_setting(config, "file"))
    gtk_container_add(GTK_CONTAINER(column), new_file_grid(config, &columns));
  gtk_container_add(GTK_CONTAINER(column), new_grid(config, common_rows, &columns));
  for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
    if (!find_setting(config, sections[i].rows[0].name))
      continue;
    GtkWidget *expander =
        new_expander(_(sections[i].label), new_grid(config, sections[i].rows, &columns));
    gtk_container_add(GTK_CONTAINER(column), expander);
    gtk_expander_set_expanded(GTK_EXPANDER(expander), sections[i].rows == file_rows);
  }

  /* It scrolls where a large font would push the dialog off a small screen. */
  gtk_widget_set_margin_end(column, 6);
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL);
  gtk_container_add(GTK_CONTAINER(scroller), column);
  GtkWidget *viewport = gtk_widget_get_parent(column);
  gtk_viewport_set_shadow_type(GTK_VIEWPORT(viewport), GTK_SHADOW_NONE);
  return scroller;
}
