/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/dialog.h"

#include <glib/gi18n-lib.h>

#include "core/model/renaming.h"
#include "plugin/arguments.h"
#include "plugin/dialog-settings.h"
#include "plugin/dialog-size.h"
#include "ui/ui.h"

/* Pixels: about six lines of warnings. */
#define NOTICES_HEIGHT 110

/* Pixels. With a title bar and a desktop's panel, the dialog fits a screen of 1366 x 768. */
#define WIDTH 1220
#define HEIGHT 660
#define LIST_WIDTH 354

typedef struct {
  const IbDialogKind *kind;
  GimpProcedureConfig *config;
  IbSnapshot *original;
  IbPreviewer *previewer;
  GtkWidget *window, *list, *renaming, *renaming_note, *player, *notices, *skip, *skip_note;
  GtkWidget *pixel_art_note;
  GtkWidget *size; /* NULL unless it writes a file */
} Dialog;

static void on_setting(Dialog *dialog) {
  IbSettings settings = ib_settings_from_config(dialog->config, dialog->original->format);
  gboolean in_place = dialog->kind->is_in_place && dialog->kind->is_in_place(dialog->config);
  ib_previewer_set(dialog->previewer, &settings, in_place);
  ib_player_show_busy(IB_PLAYER(dialog->player));
}

static void on_correction(IbCorrection correction, gpointer data) {
  Dialog *dialog = data;
  ib_previewer_correct(dialog->previewer, correction);
  ib_player_show_busy(IB_PLAYER(dialog->player));
}

static void on_revert(Dialog *dialog) {
  ib_previewer_forget_corrections(dialog->previewer);
  ib_player_show_busy(IB_PLAYER(dialog->player));
}

static void on_skip(Dialog *dialog) {
  gtk_widget_hide(dialog->skip);
  gtk_widget_show(dialog->skip_note);
  ib_previewer_skip_document(dialog->previewer);
  ib_player_show_busy(IB_PLAYER(dialog->player));
}

static cairo_surface_t *get_frame(guint index, gpointer data) {
  return ib_previewer_frame(((Dialog *)data)->previewer, index);
}

static void show_classification(Dialog *dialog, const IbClassification *classes) {
  ib_item_list_set(IB_ITEM_LIST(dialog->list), classes);
  g_autoptr(GPtrArray) renamed = ib_snapshot_renamed(dialog->original, classes->snapshot);
  g_autofree char *note = g_strdup_printf(dngettext(GETTEXT_PACKAGE, "OK will rename %u item.",
                                                    "OK will rename %u items.", renamed->len),
                                          renamed->len);
  gtk_label_set_text(GTK_LABEL(dialog->renaming_note), note);
  gtk_widget_set_visible(dialog->renaming, renamed->len > 0);
}

static void show_error(Dialog *dialog, const IbAnimation *animation) {
  /* That message has the warnings in it already. */
  gboolean lacks_keys = g_error_matches(animation->error, IB_ERROR, IB_ERROR_TOO_FEW_KEYS);
  ib_player_show_message(IB_PLAYER(dialog->player),
                         lacks_keys ? _("Nothing to animate yet") : _("This cannot be animated"),
                         animation->error->message);
  ib_notices_set(IB_NOTICES(dialog->notices), NULL, lacks_keys ? NULL : animation->warnings);
}

/* The reason why OK is disabled for an animation that can be previewed; or NULL. */
static char *find_refusal(const Dialog *dialog, const IbAnimation *animation,
                          const IbTrialExport *trial) {
  g_autoptr(GError) error = NULL;
  if (dialog->kind->check && !dialog->kind->check(dialog->config, animation->plan, &error))
    return g_strdup(error->message);
  /* A trial may also fail for reasons of its own, such as a full folder for temporary files. */
  if (trial && g_error_matches(trial->error, IB_ERROR, IB_ERROR_LIMIT))
    return g_strdup(trial->error->message);
  return ib_animation_check(animation, NULL)
             ? NULL
             : g_strdup(_("To go on, deal with these, or turn off “Stop at any warning”."));
}

static void on_ready(const IbAnimation *animation, const IbTrialExport *trial, gpointer data) {
  Dialog *dialog = data;
  g_autofree char *refusal = animation->error ? NULL : find_refusal(dialog, animation, trial);
  if (dialog->size) {
    gtk_widget_set_visible(dialog->size, !animation->error);
    ib_dialog_size_show(dialog->size, trial);
  }
  gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog->window), GTK_RESPONSE_OK,
                                    !animation->error && !refusal);
  show_classification(dialog, animation->classes);
  gtk_widget_set_visible(dialog->skip,
                         g_error_matches(animation->error, IB_ERROR, IB_ERROR_DOCUMENT));
  gtk_widget_set_visible(dialog->pixel_art_note,
                         !animation->error && ib_plan_art(animation->plan)->is_detected_pixel_art);
  if (animation->error) {
    show_error(dialog, animation);
    return;
  }
  ib_player_load(IB_PLAYER(dialog->player), animation->plan);
  ib_notices_set(IB_NOTICES(dialog->notices), refusal, animation->warnings);
}

static GtkWidget *build_renaming(Dialog *dialog) {
  GtkWidget *revert = gtk_button_new_with_label(_("Revert"));
  gtk_widget_set_tooltip_text(revert, _("Take back the corrections made in this list"));
  g_signal_connect_swapped(revert, "clicked", G_CALLBACK(on_revert), dialog);
  dialog->renaming_note = ib_line_label_new(NULL);

  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_pack_start(GTK_BOX(row), dialog->renaming_note, TRUE, TRUE, 0);
  gtk_box_pack_start(GTK_BOX(row), revert, FALSE, FALSE, 0);
  return row;
}

static GtkWidget *build_item_column(Dialog *dialog) {
  dialog->list = ib_item_list_new(on_correction, dialog);
  dialog->renaming = build_renaming(dialog);
  GtkWidget *heading = ib_heading_new(_("Layers _and paths"));
  g_object_set(heading, "use-underline", TRUE, "mnemonic-widget", dialog->list, NULL);
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "shadow-type",
                   GTK_SHADOW_IN, "overlay-scrolling", FALSE, "vexpand", TRUE, NULL);
  gtk_container_add(GTK_CONTAINER(scroller), dialog->list);

  GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   6, "width-request", LIST_WIDTH, "margin-end", 4, NULL);
  gtk_container_add(GTK_CONTAINER(column), heading);
  gtk_container_add(GTK_CONTAINER(column), scroller);
  gtk_container_add(GTK_CONTAINER(column), dialog->renaming);
  return column;
}

static void build_skip_controls(Dialog *dialog) {
  /* Translators: a button. The document is what an animation holds beyond layers and paths. */
  dialog->skip = gtk_button_new_with_label(_("Keep the Document and Go On Without It"));
  g_object_set(dialog->skip, "halign", GTK_ALIGN_START, "no-show-all", TRUE, NULL);
  g_signal_connect_swapped(dialog->skip, "clicked", G_CALLBACK(on_skip), dialog);
  ib_player_add_to_message(IB_PLAYER(dialog->player), dialog->skip);

  dialog->skip_note = ib_paragraph_new(_("The animation document is not used, so its timing, "
                                         "styles and pairs are missing. It stays in the image."));
  gtk_widget_set_no_show_all(dialog->skip_note, TRUE);
}

static GtkWidget *build_preview_column(Dialog *dialog) {
  dialog->player = ib_player_new(dialog->original->canvas, get_frame, dialog);
  dialog->notices = ib_notices_new(NOTICES_HEIGHT);
  build_skip_controls(dialog);
  dialog->pixel_art_note =
      ib_paragraph_new(_("The keys look like pixel art, so the frames keep to whole pixels and "
                         "gain no new colors. For smooth frames, turn off “Detect pixel art” under "
                         "Style."));
  gtk_widget_set_no_show_all(dialog->pixel_art_note, TRUE);
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
  gtk_widget_set_margin_start(column, 8);
  gtk_container_add(GTK_CONTAINER(column), dialog->player);
  if (dialog->kind->writes_file) {
    dialog->size = ib_dialog_size_new(dialog->config, dialog->previewer);
    gtk_container_add(GTK_CONTAINER(column), dialog->size);
  }
  gtk_container_add(GTK_CONTAINER(column), dialog->skip_note);
  gtk_container_add(GTK_CONTAINER(column), dialog->pixel_art_note);
  gtk_container_add(GTK_CONTAINER(column), dialog->notices);
  return column;
}

static void build(Dialog *dialog) {
  dialog->window = gimp_procedure_dialog_new(gimp_procedure_config_get_procedure(dialog->config),
                                             dialog->config, _(dialog->kind->title));
  if (dialog->kind->ok_label)
    gimp_procedure_dialog_set_ok_label(GIMP_PROCEDURE_DIALOG(dialog->window),
                                       _(dialog->kind->ok_label));
  gtk_window_set_default_size(GTK_WINDOW(dialog->window), WIDTH, HEIGHT);
  GtkWidget *panes = g_object_new(GTK_TYPE_PANED, "wide-handle", TRUE, NULL);
  gtk_paned_pack1(GTK_PANED(panes), build_item_column(dialog), FALSE, FALSE);
  gtk_paned_pack2(GTK_PANED(panes), build_preview_column(dialog), TRUE, FALSE);

  GtkWidget *columns = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_container_add(GTK_CONTAINER(columns), panes);
  gtk_container_add(GTK_CONTAINER(columns), ib_dialog_settings_new(dialog->config));
  gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(dialog->window))),
                    columns);
  gtk_widget_show_all(columns);
  gtk_widget_hide(dialog->renaming);
}

static gboolean run_until_confirmed(const Dialog *dialog) {
  while (gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(dialog->window)))
    if (!dialog->kind->confirm || dialog->kind->confirm(dialog->config, GTK_WINDOW(dialog->window)))
      return TRUE;
  return FALSE;
}

IbSnapshot *ib_dialog_run(const IbDialogKind *kind, GimpProcedureConfig *config,
                          IbSnapshot *snapshot) {
  gimp_ui_init("inbetween");
  Dialog dialog = {.kind = kind, .config = config, .original = snapshot};
  dialog.previewer = ib_previewer_new(snapshot, on_ready, &dialog);
  build(&dialog);
  gulong watch = g_signal_connect_swapped(config, "notify", G_CALLBACK(on_setting), &dialog);
  on_setting(&dialog);

  gboolean accepted = run_until_confirmed(&dialog);
  g_signal_handler_disconnect(config, watch);
  gtk_widget_destroy(dialog.window);
  /* No main loop runs from here on, and the window must not stay while the frames are drawn. */
  gdk_display_flush(gdk_display_get_default());

  g_autoptr(IbSnapshot) corrected = ib_previewer_finish(dialog.previewer);
  return accepted ? g_steal_pointer(&corrected) : NULL;
}
