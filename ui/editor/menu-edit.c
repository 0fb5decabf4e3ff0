/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/stroke-order.h"
#include "core/edit/strokes.h"
#include "core/edit/svg.h"
#include "ui/editor/command.h"
#include "ui/editor/controls.h"
#include "ui/editor/tool.h"

/* Clipboard types, in order of preference. Inkscape offers the first two. */
static const char *const svg_types[] = {"image/svg+xml", "image/x-inkscape-svg", "image/svg"};

/* What the clipboard holds in place of keys, which only this editor can paste. */
#define KEYS_TEXT "inbetween-keys"

static void step_history(IbEditorWindow *editor, int step) {
  ib_session_step_history(editor->session, step);
}

static gboolean can_step_history(const IbEditorWindow *editor, int step) {
  return ib_history_can_go(editor->session->history, step);
}

static gboolean has_strokes(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return editor->session->strokes->len > 0;
}

static void supply_svg(GtkClipboard *clipboard G_GNUC_UNUSED, GtkSelectionData *selection,
                       guint is_svg, gpointer svg) {
  if (is_svg)
    gtk_selection_data_set(selection, gtk_selection_data_get_target(selection), 8, svg,
                           (int)strlen(svg));
  else
    gtk_selection_data_set_text(selection, svg, -1);
}

static void free_svg(GtkClipboard *clipboard G_GNUC_UNUSED, gpointer svg) {
  g_free(svg);
}

/* Takes ownership of `svg`. */
static void set_clipboard_svg(char *svg) {
  g_autoptr(GtkTargetList) list = gtk_target_list_new(NULL, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(svg_types); i++)
    gtk_target_list_add(list, gdk_atom_intern_static_string(svg_types[i]), 0, TRUE);
  gtk_target_list_add_text_targets(list, FALSE);
  int n;
  GtkTargetEntry *targets = gtk_target_table_new_from_list(list, &n);
  GtkClipboard *clipboard = gtk_clipboard_get(GDK_SELECTION_CLIPBOARD);
  if (gtk_clipboard_set_with_data(clipboard, targets, n, supply_svg, free_svg, svg))
    gtk_clipboard_set_can_store(clipboard, NULL, 0);
  else
    g_free(svg);
  gtk_target_table_free(targets, n);
}

static char *get_clipboard_svg(void) {
  GtkClipboard *clipboard = gtk_clipboard_get(GDK_SELECTION_CLIPBOARD);
  for (gsize i = 0; i < G_N_ELEMENTS(svg_types); i++) {
    GdkAtom type = gdk_atom_intern_static_string(svg_types[i]);
    g_autoptr(GtkSelectionData) data = gtk_clipboard_wait_is_target_available(clipboard, type)
                                           ? gtk_clipboard_wait_for_contents(clipboard, type)
                                           : NULL;
    if (data && gtk_selection_data_get_length(data) > 0)
      return g_strndup((const char *)gtk_selection_data_get_data(data),
                       gtk_selection_data_get_length(data));
  }
  char *text = gtk_clipboard_wait_for_text(clipboard);
  return text ? text : g_strdup("");
}

static void remove_strokes(IbEditorWindow *editor, int only_later) {
  IbSession *session = editor->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  g_autoptr(GArray) chains = ib_session_stroke_chains(session, edit->prepared);
  (only_later ? ib_edit_end_strokes : ib_edit_remove_strokes)(edit, chains);
  g_array_set_size(session->strokes, 0);
  ib_session_commit(session, edit, NULL);
  if (only_later)
    ib_session_inform(session, _("This is now the last key that has them."));
}

static gboolean can_copy(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return has_strokes(editor, 0) || editor->session->keys->len > 0;
}

/* Paste gives the keys for as long as nothing else is put on the clipboard. */
static void copy_keys(IbEditorWindow *editor) {
  ib_window_run(editor, "copy-keys");
  gtk_clipboard_set_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), KEYS_TEXT, -1);
}

static void copy(IbEditorWindow *editor, int cuts) {
  if (!has_strokes(editor, 0)) {
    copy_keys(editor);
    return;
  }
  g_autoptr(IbEdit) edit = ib_session_edit(editor->session);
  g_autoptr(GArray) chains = ib_session_stroke_chains(editor->session, edit->prepared);
  g_autoptr(GArray) shapes = ib_edit_copy_shapes(edit, chains);
  if (shapes->len == 0) {
    ib_session_inform(editor->session, _("None of the selected strokes shows at this time."));
    return;
  }
  set_clipboard_svg(ib_shapes_to_svg(shapes, edit->scene->image));
  if (cuts)
    remove_strokes(editor, FALSE);
}

static void select_chains(IbEditorWindow *editor, const GArray *chains) {
  ib_session_select_stroke_chains(editor->session, chains);
  ib_window_pick_tool(editor, &ib_select_tool);
}

static void paste(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  g_autofree char *svg = get_clipboard_svg();
  if (g_str_equal(svg, KEYS_TEXT)) {
    ib_window_run(editor, "paste-keys");
    return;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(IbEdit) edit = ib_session_edit(editor->session);
  g_autoptr(GArray) shapes = ib_shapes_from_svg(svg, strlen(svg), edit->scene->image, &error);
  if (!shapes || !ib_prepared_check_strokes(edit->prepared, &error)) {
    ib_session_show_error(editor->session, error);
    return;
  }
  g_autoptr(GArray) chains = ib_edit_add_shapes(edit, (IbShape *)shapes->data, shapes->len);
  ib_session_commit(editor->session, edit, NULL);
  select_chains(editor, chains);
}

static void select_all(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  g_autoptr(IbEdit) edit = ib_session_edit(editor->session);
  g_autoptr(GArray) chains = ib_ids_new();
  for (guint i = 0; i < edit->drawing->strokes->len; i++) {
    int chain = ib_prepared_drawn_chain(edit->prepared, ib_drawing_stroke(edit->drawing, i));
    if (chain)
      ib_ids_add(chains, chain);
  }
  select_chains(editor, chains);
}

static void select_none(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  editor->session->shows_bone_numbers = FALSE;
  ib_session_select_bone(editor->session, -1);
}

static void remove_selected(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  gboolean means_strokes = editor->session->tool == &ib_select_tool && has_strokes(editor, 0);
  ib_window_run(editor, means_strokes ? "delete-strokes" : "delete-key");
}

static void raise_strokes(IbEditorWindow *editor, int step) {
  g_autoptr(IbEdit) edit = ib_session_edit(editor->session);
  g_autoptr(GArray) chains = ib_session_stroke_chains(editor->session, edit->prepared);
  if (ib_edit_raise_strokes(edit, chains, step, !editor->session->changes_one_key))
    ib_session_commit(editor->session, edit, NULL);
}

static gboolean is_idle(const IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  return !editor->is_busy;
}

/* The background colour is a fill only for a brush that fills. */
static void take_colors(IbEditorWindow *editor, int argument G_GNUC_UNUSED) {
  IbSession *session = editor->session;
  const Babl *format = ib_session_scene(session)->image->format;
  GdkRGBA foreground, background;
  editor->host->read_colors(editor->host->data, &foreground, &background);
  gboolean fills = ib_style_has_fill(&session->brush);
  session->brush.color = ib_color_from_rgba(&foreground, format);
  if (fills)
    session->brush.fill = ib_color_from_rgba(&background, format);
  ib_session_notify(session, IB_CHANGED_OPTIONS);
  if (!has_strokes(editor, 0))
    return;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  g_autoptr(GArray) chains = ib_session_stroke_chains(session, edit->prepared);
  ib_edit_restyle(edit, chains, &session->brush, IB_GIVES_COLOR | (fills ? IB_GIVES_FILL : 0),
                  !session->changes_one_key);
  ib_session_commit(session, edit, NULL);
}

static const IbCommand commands[] = {
    {"undo", N_("_Undo"), N_("Undo the last edit"), "<Primary>z", "edit-undo", step_history, -1,
     .can_run = can_step_history},
    {"redo", N_("_Redo"), N_("Make the edit that was undone again"), "<Primary>y", "edit-redo",
     step_history, 1, .can_run = can_step_history},
    IB_SEPARATOR,
    {"cut", N_("Cu_t"), N_("Move the selected strokes to the clipboard, as SVG"), "<Primary>x",
     .run = copy, TRUE, .can_run = has_strokes},
    {"copy", N_("_Copy"), N_("Copy the selected strokes as SVG, or else the selected keys"),
     "<Primary>c", .run = copy, FALSE, .can_run = can_copy},
    {"paste", N_("_Paste"), N_("Add the SVG paths or the keys on the clipboard, from this time on"),
     "<Primary>v", .run = paste},
    {"delete", N_("_Delete"),
     N_("Delete the strokes that the Select tool has, or else the selected keys"), "Delete",
     .run = remove_selected},
    IB_SEPARATOR,
    {"end-strokes", N_("_End Strokes Here"), N_("Keep the selected strokes until this time only"),
     "<Shift>Delete", .run = remove_strokes, TRUE, .can_run = has_strokes},
    {"delete-strokes", N_("Delete _Strokes"), N_("Take the selected strokes out of every key"),
     .run = remove_strokes, FALSE, .can_run = has_strokes},
    {"raise-strokes", N_("Ra_ise Strokes"), N_("Bring the selected strokes in front of the next"),
     "<Primary>Up", "go-up", raise_strokes, 1, .can_run = has_strokes},
    {"lower-strokes", N_("Lo_wer Strokes"), N_("Send the selected strokes behind the next"),
     "<Primary>Down", "go-down", raise_strokes, -1, .can_run = has_strokes},
    {"gimp-colors", N_("Take _GIMP's Colors"),
     N_("Draw with GIMP's foreground color, and fill with its background color"), "x",
     "gimp-default-colors", take_colors, .can_run = is_idle},
    IB_SEPARATOR,
    {"select-all", N_("Select _All"), N_("Select all the strokes that show"), "<Primary>a",
     .run = select_all},
    {"select-none", N_("Select _None"), N_("Select no stroke and no bone, and end a chain"),
     "Escape", .run = select_none},
    {0},
};

const IbMenu ib_edit_menu = {N_("_Edit"), commands};
