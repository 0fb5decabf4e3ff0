/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/scene-json.h"
#include "core/model/limits.h"
#include "ui/editor/command.h"
#include "ui/editor/output-job.h"
#include "ui/editor/saving.h"

static GtkFileFilter *new_filter(const char *name, const char *const *patterns) {
  GtkFileFilter *filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, name);
  for (; *patterns; patterns++)
    gtk_file_filter_add_pattern(filter, *patterns);
  return filter;
}

static GtkFileFilter *new_text_filter(void) {
  return new_filter(_("Animations as text (*.json)"), (const char *[]){"*.json", NULL});
}

/* Offers a file to write, which need not exist. */
static void offer_file(GtkFileChooser *chooser, GFile *file) {
  g_autoptr(GFile) folder = g_file_get_parent(file);
  g_autofree char *base = g_file_get_basename(file), *name = g_filename_display_name(base);
  gtk_file_chooser_set_current_folder_file(chooser, folder, NULL);
  gtk_file_chooser_set_current_name(chooser, name);
}

/* `file` gives the starting point, which may be NULL, and gets the answer. Returns FALSE if the
 * user cancels. An export confirms overwriting by itself, as it may write two files. */
static gboolean choose_file(IbEditorWindow *editor, const char *title, gboolean writes,
                            GtkFileFilter *filter, GFile **file) {
  GtkWidget *dialog = gtk_file_chooser_dialog_new(
      title, editor->window, writes ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
      _("_Cancel"), GTK_RESPONSE_CANCEL, writes ? _("_Save") : _("_Open"), GTK_RESPONSE_ACCEPT,
      NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
  gtk_file_chooser_set_do_overwrite_confirmation(chooser, file != &editor->export_file);
  gtk_file_chooser_add_filter(chooser, filter);
  if (*file && writes)
    offer_file(chooser, *file);
  else if (*file)
    gtk_file_chooser_set_file(chooser, *file, NULL);
  else if (writes)
    gtk_file_chooser_set_current_name(chooser, _("animation.json"));
  g_autoptr(GFile) chosen = ib_window_run_dialog(editor, dialog) == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(chooser)
                                : NULL;
  gtk_widget_destroy(dialog);
  if (chosen)
    g_set_object(file, chosen);
  return chosen != NULL;
}

static void save(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  ib_window_save(editor);
}

static gboolean can_animate(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return ib_scene_moves(ib_session_scene(editor->session)) && !editor->is_busy;
}

static void make_frames(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  ib_window_make_frames(editor);
}

static gboolean ask_export(IbEditorWindow *editor) {
  GtkFileFilter *filter = new_filter(
      _("GIF, WebP, PNG, APNG, SVG, MP4 or WebM, by extension"),
      (const char *[]){"*.gif", "*.webp", "*.png", "*.apng", "*.svg", "*.mp4", "*.webm", NULL});
  if (!choose_file(editor, _("Export Animation"), TRUE, filter, &editor->export_file))
    return FALSE;
  editor->has_dialog = TRUE;
  gboolean is_confirmed =
      editor->host->ask_export(editor->host->data, editor->export_file, editor->window);
  editor->has_dialog = FALSE;
  return is_confirmed;
}

static void export_file(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  if (!editor->export_file)
    editor->export_file = editor->host->suggest_export(editor->host->data);
  if (ask_export(editor))
    ib_window_export(editor);
}

static char *scene_as_json(IbEditorWindow *editor) {
  g_autoptr(IbEdit) edit = ib_session_edit(editor->session);
  return ib_scene_to_json(edit->prepared);
}

static void copy_animation(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  g_autofree char *text = scene_as_json(editor);
  gtk_clipboard_set_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), text, -1);
  gtk_clipboard_set_can_store(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), NULL, 0);
  ib_session_inform(editor->session, _("The animation is on the clipboard, as text."));
}

static void paste_animation(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  g_autofree char *text = gtk_clipboard_wait_for_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD));
  ib_session_read_json(editor->session, text ? text : "", text ? strlen(text) : 0);
}

static void save_animation(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  if (!choose_file(editor, _("Save Animation to File"), TRUE, new_text_filter(),
                   &editor->text_file))
    return;
  g_autoptr(GError) error = NULL;
  g_autofree char *text = scene_as_json(editor), *name = g_file_get_parse_name(editor->text_file);
  if (g_file_replace_contents(editor->text_file, text, strlen(text), NULL, FALSE,
                              G_FILE_CREATE_NONE, NULL, NULL, &error))
    ib_session_inform(editor->session, _("Saved “%s”."), name);
  else
    ib_session_show_error(editor->session, error);
}

/* One byte past the limit is enough to refuse a file. */
static void load_animation(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  if (!choose_file(editor, _("Load Animation from File"), FALSE, new_text_filter(),
                   &editor->text_file))
    return;
  g_autoptr(GError) error = NULL;
  g_autoptr(GFileInputStream) stream = g_file_read(editor->text_file, NULL, &error);
  g_autofree char *text = g_malloc0(IB_MAX_DOCUMENT_SIZE + 2);
  gsize size = 0;
  if (stream && g_input_stream_read_all(G_INPUT_STREAM(stream), text, IB_MAX_DOCUMENT_SIZE + 1,
                                        &size, NULL, &error))
    ib_session_read_json(editor->session, text, size);
  else
    ib_session_show_error(editor->session, error);
}

static void close_window(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  gtk_window_close(editor->window);
}

static const IbCommand commands[] = {
    {"save", N_("_Save"), N_("Write the keys into the image, as layers and paths"), "<Primary>s",
     .run = save},
    {"make-frames", N_("_Make Frames"),
     N_("Save, then open a new image with a layer for each frame"), "<Primary>m",
     .run = make_frames, .can_run = can_animate},
    {"export", N_("_Export…"),
     N_("Save, then write an animated picture, a video or a sprite sheet"), "<Primary>e",
     .run = export_file, .can_run = can_animate},
    IB_SEPARATOR,
    {"copy-animation", N_("C_opy Animation"),
     N_("Copy all keys, strokes, poses and timing, as text"), "<Primary><Shift>c",
     .run = copy_animation},
    {"paste-animation", N_("_Paste Animation"), N_("Replace the keys with those on the clipboard"),
     "<Primary><Shift>v", .run = paste_animation},
    {"save-animation", N_("Save _Animation to File…"),
     N_("Write all keys, strokes, poses and timing to a text file"), "<Primary><Shift>s",
     .run = save_animation},
    {"load-animation", N_("_Load Animation from File…"),
     N_("Replace the keys with those in a file"), "<Primary>o", .run = load_animation},
    IB_SEPARATOR,
    {"close", N_("_Close"), N_("Close the editor"), "<Primary>w", .run = close_window},
    {0},
};

const IbMenu ib_file_menu = {N_("_File"), commands};
